import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { writeWorkspace } from '#testing/workspace.ts';
import { expect, test } from './support/fixture.ts';
import { CLI } from './support/hosts.ts';
import { ADDRESS, printed, stop } from './support/processes.ts';

const AS_NODE_20 = ['--import', 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"20.0.0"})'];

test(
  'on an old Node and without Electron, the bin serves the studio until it is killed',
  { tag: '@browser' },
  async ({ studio }) => {
    writeWorkspace(studio.root, {});
    const env = { ...studio.env, ELECTRON_OVERRIDE_DIST_PATH: join(studio.home, 'no electron') };
    const launcher = spawn(process.execPath, [...AS_NODE_20, CLI, studio.root], { env });
    const [address] = await Promise.all([
      printed(launcher.stdout, ADDRESS),
      printed(launcher.stderr, /so the studio is served to your browser/),
    ]);
    expect(await (await fetch(address)).text()).toContain('Bundle Studio');

    // The server runs on the pinned Node, in a second process that holds the same pipe.
    const serverEnded = once(launcher.stdout, 'close');
    await stop(launcher, 'SIGKILL');
    await serverEnded;
  },
);
