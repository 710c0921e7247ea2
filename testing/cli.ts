import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { packageRoot } from '#runtime/base/package.ts';
import { tempFolder } from './studio.ts';

/** Starts the command line from source, with settings of its own and no key. */
export function startCli(args: string[], env: NodeJS.ProcessEnv = {}) {
  const { PATH, NODE_COMPILE_CACHE } = process.env;
  return spawn(process.execPath, [join(packageRoot, 'cli', 'main.ts'), ...args], {
    env: { PATH, NODE_COMPILE_CACHE, BUNDLE_STUDIO_HOME: tempFolder(), ...env },
  });
}

export async function runCli(args: string[], env: NodeJS.ProcessEnv = {}) {
  const child = startCli(args, env);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code: child.exitCode, stdout, stderr, json: (): unknown => JSON.parse(stdout) };
}
