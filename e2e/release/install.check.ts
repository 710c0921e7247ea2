import { exec, spawn } from 'node:child_process';
import { existsSync, globSync, mkdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { chromium } from '@playwright/test';
import { packageRoot } from '#runtime/base/package.ts';
import { writeFiles } from '#testing/workspace.ts';
import { findChromium } from '../../scripts/test-hosts.ts';
import { apiOfServer } from '../support/engine-client.ts';
import { expect, type StudioDriver, test } from '../support/fixture.ts';
import { QUIET } from '../support/hosts.ts';
import { ADDRESS, printed, stop } from '../support/processes.ts';
import { useEveryPart } from './journey.ts';

/** A user's terminal in an empty folder: the system's own Node, and nothing that `npm run` has set. */
function terminalFor(studio: StudioDriver) {
  const cwd = join(studio.home, '..', 'project');
  mkdirSync(cwd);
  const ownPath = (process.env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const fromNpmRun = /^(path|node|npm_(?!config_registry).*)$/i;
  const env = {
    ...Object.fromEntries(Object.entries(studio.env).filter(([name]) => !fromNpmRun.test(name))),
    PATH: ownPath.join(delimiter),
  };
  const run = async (command: string) => (await promisify(exec)(command, { cwd, env, maxBuffer: 1e8 })).stdout.trim();
  return { cwd, env, run };
}

type Terminal = ReturnType<typeof terminalFor>;

async function installGlobally({ cwd, run }: Terminal, source: string) {
  await run(`npm install --global --prefix "${cwd}" ${source}`);
  const modules = await run(`npm root --global --prefix "${cwd}"`);
  return { bin: process.platform === 'win32' ? cwd : join(cwd, 'bin'), installed: join(modules, 'bundle-studio') };
}

async function gitUrl(run: Terminal['run']): Promise<string> {
  return `"git+${pathToFileURL(packageRoot).href}#${await run(`git -C "${packageRoot}" rev-parse HEAD`)}"`;
}

/** Each gives the folder of the `bin` and that of the installed package. */
const INSTALLS: Record<string, (terminal: Terminal) => Promise<{ bin: string; installed: string }>> = {
  async 'a tarball, globally'(terminal) {
    await terminal.run(`npm pack "${packageRoot}"`);
    return installGlobally(terminal, `./${globSync('*.tgz', { cwd: terminal.cwd })[0]}`);
  },
  async 'a git URL, into a project'({ cwd, run }) {
    writeFiles(cwd, { 'package.json': '{}' });
    await run(`npm install ${await gitUrl(run)}`);
    expect(await run(`npx node -p "typeof require('bundle-studio').loadRelease"`)).toBe('function');
    return { bin: join(cwd, 'node_modules', '.bin'), installed: join(cwd, 'node_modules', 'bundle-studio') };
  },
};

for (const [source, install] of Object.entries(INSTALLS)) {
  test(`installed from ${source}: init, eval, the window and the served studio work`, async ({ studio }) => {
    const terminal = terminalFor(studio);
    const { cwd, env, run } = terminal;
    console.log(`Node ${await run('node --version')}, npm ${await run('npm --version')}`);
    const { bin, installed } = await install(terminal);
    expect(globSync('**/@node-llama-cpp/*-{cuda,cuda-ext,vulkan}', { cwd })).toEqual([]);

    const command = `"${join(bin, 'bundle-studio')}"`;
    await run(`${command} init "${studio.root}"`);
    // The verdict decides the exit code, and a dry run never passes.
    const report = await run(
      `${command} eval embedded --plan baseline --model dry-run --json -w "${studio.root}"`,
    ).catch(({ stdout }: { stdout: string }) => stdout);
    expect(JSON.parse(report)).toMatchObject({
      suites: expect.arrayContaining([expect.objectContaining({ errors: 0 })]),
    });

    // With no shell in between, so that a signal reaches the launcher.
    const start = (...args: string[]) =>
      spawn('node', [join(installed, 'out', 'main', 'launcher.js'), ...args], { cwd, env });

    // The history is begun only after the window's page has asked the engine for the workspace.
    await run(`${command} init shown`);
    const desktop = start('shown');
    try {
      await expect.poll(() => existsSync(join(cwd, 'shown', '.studio', 'history.db'))).toBe(true);
    } finally {
      await stop(desktop);
    }

    const server = start('serve', studio.root);
    const browser = await chromium.launch({ executablePath: findChromium(), args: QUIET });
    try {
      const [address, page] = await Promise.all([printed(server.stdout, ADDRESS), browser.newPage()]);
      await page.goto(address);
      await useEveryPart(studio, page, apiOfServer(address));
    } finally {
      await browser.close();
      await stop(server);
    }
  });
}
