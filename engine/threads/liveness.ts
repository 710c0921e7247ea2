import { isProcessRunning } from '#runtime/base/processes.ts';
import type { Owner } from './store.ts';

/** Long enough for a busy process, short enough to notice that its number has passed to another program. */
const SILENCE_MS = 60_000;

/** The threads that this process is running, in any open workspace. */
export const runningHere = new Set<string>();

export function isBeingRun(thread: string, { pid, heartbeat }: Owner): boolean {
  if (pid === process.pid) return runningHere.has(thread);
  return pid !== null && Date.now() - (heartbeat ?? 0) <= SILENCE_MS && isProcessRunning(pid);
}
