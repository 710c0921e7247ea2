import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { isProcessRunning } from '#runtime/base/processes.ts';

/** A running job writes twice a second. A process id alone could belong to a new process by now. */
const SILENCE_MS = 60_000;

/** Names one go at a job, and the process that has it. */
export function newOwner(): string {
  return [process.pid, randomUUID(), hostname()].join(' ');
}

export function isAlive(owner: string, lastHeard: number): boolean {
  const [pid, , ...machine] = owner.split(' ');
  if (Date.now() - lastHeard > SILENCE_MS) return false;
  return machine.join(' ') !== hostname() || isProcessRunning(Number(pid));
}
