import type { JobKind } from '#shared/jobs/job.ts';
import { cancelJob, pauseJob, type RunningJob } from '../jobs/control.ts';
import type { Resumption } from '../jobs/start.ts';
import { jobStore } from '../jobs/store.ts';
import type { Studio } from '../studio/studio.ts';
import { os } from './base.ts';

type Resumer = () => Promise<(studio: Studio, id: string, resumption: Resumption) => Promise<RunningJob>>;

const trials: Resumer = async () => (await import('../evals/run/launch.ts')).resumeJob;

const RESUMERS: Record<JobKind, Resumer | null> = {
  eval: trials,
  shard: trials,
  blame: trials,
  fix: trials,
  search: trials,
  compare: trials,
  change: trials,
  recheck: trials,
  'deep-check': async () => (await import('../conflicts/deep/job.ts')).resumeDeepCheck,
  proof: async () => (await import('../conflicts/deep/proof.ts')).resumeProof,
  onboarding: async () => (await import('../assist/sourcing/documents-test.ts')).resumeDocumentsTest,
  draft: async () => (await import('../assist/drafts/job.ts')).resumeDraft,
  need: async () => (await import('../assist/sourcing/propose.ts')).resumeProposing,
  'pre-review': async () => (await import('../assist/sourcing/pre-review.ts')).resumePreReview,
  'site-test': async () => (await import('../assist/sourcing/site-test.ts')).resumeSiteTest,
  workflow: async () => (await import('../workflows/runs.ts')).resumeWorkflow,
  // It is no workspace's job, and goes on by being started again.
  download: null,
};

export default os.jobs.router({
  pause: os.jobs.pause.handler(({ context, input }) => pauseJob(context.studio, input.id)),
  cancel: os.jobs.cancel.handler(({ context, input }) => cancelJob(context.studio, input.id)),
  resume: os.jobs.resume.handler(async ({ context: { studio }, input: { id, cap } }) => {
    const resume = await RESUMERS[jobStore(studio).get(id).job.kind]?.();
    await resume?.(studio, id, { cap });
  }),
});
