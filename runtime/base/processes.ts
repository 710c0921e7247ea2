import { readFileSync } from 'node:fs';
import { errorCode } from '#shared/errors.ts';

/** In a container with no init to reap it, a killed process keeps its id for good. */
function isZombie(pid: number): boolean {
  try {
    return process.platform === 'linux' && /\) Z [^)]*$/.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** An id passes to a new process in time, so whoever asks also needs a recent sign of life. */
export function isProcessRunning(pid: number): boolean {
  try {
    // Signal 0 sends nothing: it only asks whether the process exists. Ids below 1 name groups.
    return pid > 0 && process.kill(pid, 0) && !isZombie(pid);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
