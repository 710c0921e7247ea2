import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { hostname } from 'node:os';

/** A running job writes twice a second. A process id alone could belong to a new process by now. */
const SILENCE_MS = 60_000;

/** Names one go at a job, and the process that has it. */
export function newOwner(): string {
  return [process.pid, randomUUID(), hostname()].join(' ');
}

/** In a container with no init to reap it, a killed process keeps its id for good. */
function isZombie(pid: number): boolean {
  try {
    return process.platform === 'linux' && /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

export function isAlive(owner: string, lastHeard: number): boolean {
  const [pid, , ...machine] = owner.split(' ');
  if (Date.now() - lastHeard > SILENCE_MS) return false;
  if (machine.join(' ') !== hostname()) return true;
  try {
    return process.kill(Number(pid), 0) && !isZombie(Number(pid));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
