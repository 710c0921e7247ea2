import type { KeptSchedule } from '#runtime/state/schedules.ts';
import { plural, shorten } from '#shared/format.ts';
import type { Job } from '#shared/jobs/job.ts';
import { type Outcome, scheduledMessage, scheduleTarget, type TargetKind } from '#shared/schedules/schedule.ts';
import { prepareEval } from '../evals/evaluate.ts';
import { prepareDriftCheck } from '../evals/releases/drift.ts';
import { launch } from '../evals/run/launch.ts';
import { jobsOf } from '../evals/store/jobs.ts';
import { readRun } from '../evals/views.ts';
import type { Studio } from '../studio/studio.ts';
import { threadsOf } from '../threads/threads.ts';
import { startWorkflow } from '../workflows/runs.ts';
import { jobOutcome, threadOutcome, workflowOutcome } from './outcomes.ts';
import { releaseToCheck } from './vet.ts';

type Starter = (studio: Studio, id: string, kept: KeptSchedule, started: (run: string) => void) => Promise<Outcome>;

const runAgent: Starter = async (studio, agent, { id, schedule, origin }, started) => {
  const threads = threadsOf(studio);
  const { context, live, cap, name } = schedule;
  const title = name ?? `${origin ? 'Follow-up' : 'Scheduled'}: ${shorten(schedule.message ?? '', 60)}`;
  const { id: thread } = threads.create({ agent, title, options: { context, live, scheduled: { id, cap } } });
  await threads.send(thread, { text: scheduledMessage(schedule, origin !== null) }).catch(async (error: unknown) => {
    await threads.remove(thread);
    throw error;
  });
  started(thread);
  await threads.settled(thread);
  return threadOutcome(studio, thread);
};

/** Nothing takes a schedule's eval up again, so one that was paused has ended. */
function unfinished(job: Job): Outcome {
  const { status, text } = jobOutcome(job);
  return { status: status === 'waiting' ? 'cancelled' : status, text };
}

const checkRelease: Starter = async (studio, _agent, { schedule }) => {
  const release = await releaseToCheck(studio, schedule);
  const { number } = release;
  const { prepared, compared, released } = await prepareDriftCheck(studio, release, schedule.cap);
  const job = await launch(studio, prepared);
  await job.done;
  const stored = jobsOf(studio).get(job.id, 'recheck');
  const { outcome, sentence } = jobsOf(studio).result(stored);
  if (stored.job.status !== 'completed') return unfinished(stored.job);
  const basis = compared < released ? ` ${compared} of its ${plural(released, 'case')} could still be compared.` : '';
  if (outcome === 'agrees')
    return { status: 'completed', text: `Release ${number} holds its scores on fresh trials.${basis}` };
  if (outcome === 'differs') return { status: 'drifted', text: `Release ${number} has drifted. ${sentence}${basis}` };
  return { status: 'failed', text: `It cannot be told whether release ${number} has drifted. ${sentence}` };
};

const evaluateDraft: Starter = async (studio, agent, { schedule }, started) => {
  const job = await launch(studio, await prepareEval(studio, { agent, plan: 'quick', fresh: true, cap: schedule.cap }));
  started(job.id);
  await job.done;
  const run = await readRun(studio, job.id);
  if (run.status !== 'completed' || !run.gate) return unfinished(run);
  return { status: run.gate.verdict === 'pass' ? 'completed' : 'failed', text: run.gate.sentence };
};

const runWorkflow: Starter = async (studio, workflow, { schedule: { inputs, context, live, cap } }, started) => {
  const run = await startWorkflow(studio, { workflow, inputs, context, live, cap });
  started(run.id);
  await run.done;
  return workflowOutcome(studio, run.id);
};

const STARTERS: Record<TargetKind, Starter> = {
  agent: runAgent,
  workflow: runWorkflow,
  eval: (studio, agent, kept, started) =>
    (kept.schedule.of === 'draft' ? evaluateDraft : checkRelease)(studio, agent, kept, started),
};

/** Runs what a schedule names, under its cap, until that ends or waits for a person. */
export function startScheduled(studio: Studio, kept: KeptSchedule, started: (run: string) => void): Promise<Outcome> {
  const { kind, id } = scheduleTarget(kept.schedule);
  return STARTERS[kind](studio, id, kept, started);
}
