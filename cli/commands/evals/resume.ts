import { setTimeout as sleep } from 'node:timers/promises';
import type { StoredJob } from '#engine/evals/store/job-types.ts';
import { jobsOf } from '#engine/evals/store/jobs.ts';
import type { Studio } from '#engine/studio/studio.ts';
import { workspaceOf } from '#engine/workspace/workspace.ts';
import { StudioError } from '#shared/errors.ts';
import { isActive, isResumable } from '#shared/jobs/job.ts';
import { progress } from '../../command.ts';
import type { EvalFlags } from './flags.ts';

const POLL_MS = 200;
/** A process that is being stopped may still write for about this long. */
const DYING_MS = 3000;

/** Newest first. With `--shard`, only the runs of that shard. */
function runsOf(studio: Studio, agent: string, { shard }: EvalFlags): StoredJob<'eval' | 'shard'>[] {
  const jobs = jobsOf(studio);
  const shards = jobs.list('shard', agent);
  if (!shard) return [...jobs.list('eval', agent), ...shards].sort((a, b) => b.job.startedAt - a.job.startedAt);
  return shards.filter(({ job }) => {
    const { task } = jobs.spec(job.id);
    return task.kind === 'shard' && task.shard.index === shard.index && task.shard.of === shard.of;
  });
}

/** A run that was killed on another machine, or in an earlier container, looks alive until it has been silent a while. */
async function untilStopped(studio: Studio, id: string, signal: AbortSignal): Promise<void> {
  const since = Date.now();
  const read = () => jobsOf(studio).get(id).job;
  if (isActive(read().status)) progress(`Waiting to see whether run ${id} is still going.`);
  while (isActive(read().status)) {
    if (signal.aborted || read().updatedAt > since + DYING_MS) {
      throw new StudioError('conflict', `Run ${id} is still going in another process.`);
    }
    await sleep(POLL_MS);
  }
}

/** The id of the run that `--resume` or `--retry-errors` means. */
export async function runToResume(
  studio: Studio,
  agent: string,
  flags: EvalFlags,
  signal: AbortSignal,
): Promise<string> {
  await workspaceOf(studio).load();
  const last = runsOf(studio, agent, flags).find(
    ({ job }) => flags.retryErrors || isResumable(job.status) || isActive(job.status),
  );
  if (!last) {
    throw new StudioError(
      'not-found',
      `“${agent}” has no ${flags.retryErrors ? 'run to retry' : 'unfinished run to resume'}.`,
    );
  }
  const { plan, trials } = last.about;
  if ((flags.plan ?? plan) !== plan || (flags.trials ?? trials) !== trials) {
    throw new StudioError(
      'invalid',
      `The unfinished run has --plan ${plan} --trials ${trials}, and goes on with those.`,
    );
  }
  await untilStopped(studio, last.job.id, signal);
  return last.job.id;
}
