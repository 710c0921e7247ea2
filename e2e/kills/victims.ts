import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { isProcessRunning } from '#runtime/base/processes.ts';
import type { Api } from '#shared/api/contract.ts';
import { writeFiles } from '#testing/workspace.ts';
import { apiOfServer, apiOfWindow, enginePid } from '../support/engine-client.ts';
import { CLI } from '../support/hosts.ts';
import { ADDRESS, printed, stop } from '../support/processes.ts';
import { keepApproving, keepEvaluating, keepSaving, noteTrials } from './work.ts';
import type { Moment, World } from './world.ts';

export interface Victim {
  /** Each goes on until the kill, and then fails. */
  start(): Promise<unknown>[];
  /** Resolves once the process is gone. */
  kill(): Promise<void>;
}

const allWork = (api: Api, world: World) => [keepSaving, keepApproving, keepEvaluating].map((work) => work(api, world));

async function desktop(world: World, target: 'app' | 'engine'): Promise<Victim> {
  const api = await apiOfWindow(await world.studio.start(world.studio.root));
  const { electron } = world.studio.running;
  const engine = await enginePid(electron);
  const main = await electron.evaluate(() => process.pid);
  return {
    start: () => allWork(api, world),
    async kill() {
      process.kill(target === 'app' ? main : engine, 'SIGKILL');
      // An engine that outlived its app would go on spending unseen.
      await expect.poll(() => isProcessRunning(engine)).toBe(false);
    },
  };
}

async function server(world: World): Promise<Victim> {
  const child = spawn(process.execPath, [CLI, 'serve', world.studio.root], { env: world.studio.env });
  const api = apiOfServer(await printed(child.stdout, ADDRESS));
  return { start: () => allWork(api, world), kill: () => stop(child, 'SIGKILL') };
}

async function commands(world: World): Promise<Victim> {
  const { root, home, env } = world.studio;
  const children: ChildProcess[] = [];
  let isKilled = false;

  async function repeat(argumentsFor: (n: number) => string[], acknowledge?: (n: number) => unknown) {
    for (let n = 1; !isKilled; n++) {
      const child = spawn(process.execPath, [CLI, ...argumentsFor(n), '-w', root], { env, stdio: 'ignore' });
      children.push(child);
      const [code] = await once(child, 'exit');
      // 3 is a thread that waits for approval.
      if (code !== 0 && code !== 3) throw new Error(`${argumentsFor(n).join(' ')} ended with ${code}.`);
      acknowledge?.(n);
    }
  }
  const importing = (n: number) => {
    writeFiles(home, { 'cases.csv': `input,expected\nImported ${n},Done\n` });
    return ['import', 'cases', join(home, 'cases.csv'), '--bundle', 'left'];
  };
  return {
    start: () => [
      repeat(() => ['eval', 'pupil', '--plan', 'baseline', '--trials', '1', '--concurrency', '4', '--fresh']),
      repeat((n) => ['run', 'sender', `Letter ${n}`]),
      repeat(importing, (n) => world.acknowledged.importedCases.push(`Imported ${n}`)),
      world.reopen(async (api) => {
        while (!isKilled) await noteTrials(api, world);
      }),
    ],
    async kill() {
      isKilled = true;
      await Promise.all(children.map((child) => stop(child, 'SIGKILL')));
    },
  };
}

const ANY_MOMENT: Moment[] = ['save', 'approval', 'call', 'trial'];

export const VICTIMS = {
  app: { open: (world: World) => desktop(world, 'app'), moments: ANY_MOMENT },
  engine: { open: (world: World) => desktop(world, 'engine'), moments: ANY_MOMENT },
  'CLI server': { open: server, moments: ANY_MOMENT },
  'CLI commands': { open: commands, moments: ['trial'] as Moment[] },
};
