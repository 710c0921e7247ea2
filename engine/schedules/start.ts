import type { KeptSchedule } from '#runtime/state/schedules.ts';
import { shorten } from '#shared/format.ts';
import { type Outcome, scheduledMessage, scheduleTarget, type TargetKind } from '#shared/schedules/schedule.ts';
import { prepareEval } from '../evals/evaluate.ts';
import { prepareDriftCheck } from '../evals/releases/drift.ts';
import { launch } from '../evals/run/launch.ts';
import type { Studio } from '../studio/studio.ts';
import { threadsOf } from '../threads/threads.ts';
import { startWorkflow } from '../workflows/runs.ts';
import { evalOutcome, gateOutcome, threadOutcome, workflowOutcome } from './outcomes.ts';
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

const runEval: Starter = async (studio, agent, { schedule }, started) => {
  const job = await (schedule.of === 'draft'
    ? launch(studio, await prepareEval(studio, { agent, plan: 'quick', fresh: true, cap: schedule.cap }))
    : launch(studio, await prepareDriftCheck(studio, await releaseToCheck(studio, schedule), schedule.cap)));
  started(job.id);
  await job.done;
  return evalOutcome(studio, job.id) ?? gateOutcome(studio, job.id);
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
  eval: runEval,
};

/** Runs what a schedule names, under its cap, until that ends or waits for a person. */
export function startScheduled(studio: Studio, kept: KeptSchedule, started: (run: string) => void): Promise<Outcome> {
  const { kind, id } = scheduleTarget(kept.schedule);
  return STARTERS[kind](studio, id, kept, started);
}
