import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { makeTempFolder } from '#testing/workspace.ts';
import { findOnPath } from '../../scripts/test-hosts.ts';
import type { Result } from './result.ts';

/** Each row gets an empty folder of its own. */
type Rows = Record<string, (folder: string) => Promise<Result[]>>;

async function run(rows: Rows, names: string[]): Promise<number> {
  let missed = 0;
  console.log('| Measure | Figures | Target | Met |\n| --- | --- | --- | --- |');
  for (const name of names) {
    const folder = makeTempFolder();
    try {
      for (const { measure, figures, target, isMet } of await rows[name](folder)) {
        console.log(`| ${measure} | ${figures} | ${target} | ${isMet ? 'yes' : 'no'} |`);
        if (!isMet) missed++;
      }
    } finally {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }
  return missed > 0 ? 1 : 0;
}

function refuse(message: string): number {
  console.error(message);
  return 2;
}

function runInVirtualDisplay(): number {
  const xvfb = findOnPath('xvfb-run');
  if (!xvfb) return refuse('There is no display and no xvfb-run.');
  const command = ['-a', '-s', '-screen 0 1600x1000x24', process.execPath, ...process.argv.slice(1)];
  return spawnSync(xvfb, command, { stdio: 'inherit' }).status ?? 1;
}

/** Prints the rows named on the command line, or all, and fails if one misses its target. */
export async function runRows(rows: Rows): Promise<void> {
  const asked = process.argv.slice(2);
  const unknown = asked.find((name) => !Object.hasOwn(rows, name));
  const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
  if (unknown) process.exitCode = refuse(`There is no row “${unknown}”. The rows are ${Object.keys(rows).join(', ')}.`);
  else if (!hasDisplay) process.exitCode = runInVirtualDisplay();
  else process.exitCode = await run(rows, asked.length > 0 ? asked : Object.keys(rows));
}
