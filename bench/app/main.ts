// Times the built desktop app against its speed targets: `npm run bench`, or `npm run bench -- launch typing`.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { makeTempFolder } from '#testing/workspace.ts';
import { findOnPath } from '../../scripts/test-hosts.ts';
import { ROWS } from './rows.ts';

async function run(names: string[]): Promise<number> {
  let missed = 0;
  console.log('| Measure | Figures | Target | Met |\n| --- | --- | --- | --- |');
  for (const name of names) {
    const folder = makeTempFolder();
    try {
      for (const { measure, figures, target, isMet } of await ROWS[name](folder)) {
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

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(ROWS, name));
const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
if (unknown) process.exitCode = refuse(`There is no row “${unknown}”. The rows are ${Object.keys(ROWS).join(', ')}.`);
else if (!hasDisplay) process.exitCode = runInVirtualDisplay();
else process.exitCode = await run(asked.length > 0 ? asked : Object.keys(ROWS));
