import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';

/** Resolves with the first match in what a process prints. The stream keeps flowing, so the process never blocks. */
export function printed(stream: Readable, pattern: RegExp): Promise<string> {
  return new Promise((resolve, reject) => {
    let seen = '';
    stream.on('data', (chunk) => {
      const match = pattern.exec((seen += chunk));
      if (match) resolve(match[0]);
    });
    stream.on('end', () => reject(new Error(`The process ended without printing ${pattern}:\n${seen}`)));
  });
}

export const ADDRESS = /http:\S+(?=\s)/;

export async function stop(child: ChildProcess, signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
  if (child.exitCode !== null || child.signalCode !== null) return;
  child.kill(signal);
  await once(child, 'exit');
}
