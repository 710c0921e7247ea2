import type { Job } from '#shared/jobs/job.ts';
import type { Recheck } from '#shared/evals/release.ts';
import { jobStore } from '../../jobs/store.ts';
import type { Studio } from '../../studio/studio.ts';
import type { EvalJobs } from './job-types.ts';

/** Evals, blames, tried fixes, comparisons and rechecks. */
export const jobsOf = (studio: Studio) => jobStore<EvalJobs>(studio);

export function latestRecheck(studio: Studio, run: Pick<Job, 'id' | 'agent'>): Recheck | null {
  const jobs = jobsOf(studio);
  const [stored] = jobs.list('recheck', run.agent, 1);
  return stored?.about.run === run.id ? { ...stored.job, run: run.id, ...jobs.result(stored) } : null;
}
