import { StudioError } from '#shared/errors.ts';
import type { Outcome } from '#shared/schedules/schedule.ts';
import type { ReleasedRuns } from '../../release/runs/runs.ts';
import type { WorkflowRun } from '../../release/workflow-types.ts';
import type { SchedulerWork } from '../../state/scheduler.ts';
import type { KeptSchedule } from '../../state/schedules.ts';
import { ownerKey } from './requests.ts';

function identityFor({ origin, schedule }: KeptSchedule) {
  return { caller: origin?.caller ?? '', user: origin?.user, context: schedule.context ?? {} };
}

function outcomeFrom({ status, output, error, waits }: WorkflowRun): Outcome {
  // It was paused between two steps by a process that closed.
  if (status === 'waiting' && waits.length === 0) return { status: 'running' };
  const text = status === 'waiting' ? waits.map((wait) => wait.text).join(' ') : (error ?? output);
  return { status: status === 'declined' ? 'cancelled' : status, text: text || undefined };
}

/** A scheduled run is its caller's like any other, who answers its waits at /v1/runs. */
export function scheduledRuns(runs: ReleasedRuns): Pick<SchedulerWork, 'run' | 'follow'> {
  return {
    async run(kept, started) {
      const { inputs = {}, cap } = kept.schedule;
      const identity = identityFor(kept);
      const { id, turn } = runs.start(ownerKey(identity), inputs, { ...identity, scheduled: { id: kept.id, cap } });
      started(id);
      return outcomeFrom(await turn);
    },
    follow(kept, id) {
      try {
        const run = runs.watch(ownerKey(identityFor(kept)), id);
        return run && outcomeFrom(run);
      } catch (error) {
        // It has expired, or is in the folder of another process.
        if (error instanceof StudioError && error.kind === 'not-found') return undefined;
        throw error;
      }
    },
  };
}
