import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { jsonReport } from '#engine/evals/reports/summary.ts';
import { packageRoot } from '#runtime/base/package.ts';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { makeTempFolder, writeFiles, writeWorkspace } from '#testing/workspace.ts';
import { answerOf, CONCURRENCY, workloadOf, workspaceOf } from './workload.ts';

const LAUNCHER = join(packageRoot, 'out/main/launcher.js');

export type Runner = 'studio' | 'bare-sdk' | 'bare-openai';

/** Of a whole process, with its start-up. */
export interface Cost {
  cpuSeconds: number;
  wallSeconds: number;
  peakMiB: number;
}

async function measure(args: string[], home: string): Promise<Cost & { output: unknown }> {
  const started = performance.now();
  const child = spawn(process.execPath, ['--import', import.meta.resolve('./usage-probe.js'), ...args], {
    env: { PATH: process.env.PATH, BUNDLE_STUDIO_HOME: home },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const reading = Promise.all([1, 2, 3].map((at) => text(child.stdio[at] as Readable)));
  await once(child, 'close');
  const wallSeconds = (performance.now() - started) / 1000;
  const [stdout = '', stderr, probe = ''] = await reading;
  if (child.exitCode !== 0) throw new Error(`${args.join(' ')} failed:\n${stdout}\n${stderr}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(probe) as NodeJS.ResourceUsage;
  return {
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    wallSeconds,
    peakMiB: maxRSS / 1024,
    output: JSON.parse(stdout),
  };
}

export function runStudio(args: string[], home: string): ReturnType<typeof measure> {
  return measure([LAUNCHER, ...args], home);
}

function passedIn(runner: Runner, output: unknown): number {
  if (runner !== 'studio') return (output as { passed: number }).passed;
  const { suites, usage } = output as ReturnType<typeof jsonReport>;
  return usage.trials * (suites[0]?.score ?? 0);
}

/** Runs `count` one-call cases in a new process, and makes sure that each was sent once and passed. */
export async function runCases(runner: Runner, count: number, latencyMs = 0): Promise<Cost> {
  let calls = 0;
  const server = await startScriptedServer(
    (request) => {
      calls++;
      return { text: answerOf(request), delay: latencyMs };
    },
    { keepRequests: false },
  );
  const folder = makeTempFolder();
  const workload = workloadOf(count);
  try {
    let args = [join(import.meta.dirname, `${runner}.js`), join(folder, 'workload.json')];
    if (runner === 'studio') {
      writeWorkspace(folder, workspaceOf(workload));
      const plan = ['--plan', 'baseline', '--trials', '1', '--concurrency', String(CONCURRENCY)];
      args = [LAUNCHER, 'eval', 'assistant', '-w', folder, '--json', ...plan, ...server.flags];
    } else {
      writeFiles(folder, { 'workload.json': JSON.stringify({ ...workload, ...server.override }) });
    }
    const { output, ...cost } = await measure(args, join(folder, 'home'));
    const passed = passedIn(runner, output);
    if (calls !== count || passed !== count)
      throw new Error(`${runner} made ${calls} calls and passed ${passed} of ${count} cases.`);
    return cost;
  } finally {
    await server.close();
    rmSync(folder, { recursive: true });
  }
}
