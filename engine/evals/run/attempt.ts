import { ModelError, stopsAllCalls } from '#runtime/models/model.ts';
import { runTrial, type TrialResult } from '#runtime/run/trial.ts';
import { lastModelCalled } from '#shared/runs/ending.ts';
import { type RunEvent, eventsOf, type FailureCause } from '#shared/runs/events.ts';
import { filesAfter } from '#shared/runs/files.ts';
import { withoutUsersCalls } from '#shared/runs/simulation.ts';
import { innerPath } from '#shared/tools/data-paths.ts';
import { turnsOf } from '#shared/workspace/suite.ts';
import { recordsEvidence } from '../../records/reference.ts';
import type { Studio } from '../../studio/studio.ts';
import { askJudge } from '../checks/ask-judge.ts';
import { contextFactsOf, metricsOf } from '../checks/facts.ts';
import { JUDGE_PROMPTS } from '../checks/judge-prompt.ts';
import type { Judgement, JudgeRequest } from '../checks/judge.ts';
import { outcomeBeforeChecks, scoreTrial } from '../checks/score.ts';
import { type TrialSpec, WHOLE } from '../plans/trials.ts';
import type { ScoredTrial } from '../statistics/suites.ts';
import { decisionsOf, tracesOf, trialsOf } from '../store/trials.ts';
import type { Rig } from './rig.ts';
import type { Throttle } from './throttle.ts';
import { runWorkflowTrial } from '#runtime/workflows/trial.ts';

export interface AttemptContext {
  studio: Studio;
  job: string;
  rig: Rig;
  throttle: Throttle;
  /** The throttle's limit may have changed. */
  wake(): void;
  /** Called inside the transaction that stores the trial. */
  count(trial: ScoredTrial, reused: boolean): void;
}

function haltOn(cause: FailureCause | undefined, message = '', model?: string): void {
  if (stopsAllCalls(cause)) throw new ModelError(cause, message, model);
}

async function callJudge(
  { rig, throttle }: AttemptContext,
  request: JudgeRequest,
  signal: AbortSignal,
): Promise<Judgement> {
  if (!rig.judge) return { verdict: null, reason: 'There is no model to judge this. Dry run cannot.' };
  try {
    const judgement = await askJudge(rig.judge, request, {
      signal,
      observer: { onWait: (wait) => throttle.heldUp(wait) },
    });
    throttle.answered();
    return judgement;
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof ModelError)) throw error;
    const reason = `The judge failed. ${error.message}`;
    haltOn(error.failure, error.failure === 'cap' ? error.message : reason, rig.judge.ref);
    return { verdict: null, reason };
  }
}

async function callAgent(context: AttemptContext, trial: TrialSpec, signal: AbortSignal): Promise<TrialResult> {
  const { rig, throttle } = context;
  const testCase = rig.caseOf(trial);
  throttle.calling();
  const onEvent = (event: RunEvent) => {
    if (event.type === 'wait') throttle.heldUp(event);
    if (event.type !== 'model-result' || event.error !== undefined) return;
    throttle.answered();
    context.wake();
  };
  const setting = rig.settingOf(trial.variant);
  const result = setting.workflow
    ? await runWorkflowTrial(testCase, { ...setting.workflow, signal, onEvent })
    : await runTrial({
        ...setting,
        turns: turnsOf(testCase),
        simulated: testCase.user && rig.user && { user: testCase.user, model: rig.user },
        answers: testCase.answers,
        approve: testCase.approve,
        context: testCase.context,
        records: testCase.records,
        memory: testCase.memory,
        clock: testCase.clock,
        signal,
        onEvent,
      });
  if (result.status === 'cancelled') signal.throwIfAborted();
  haltOn(result.cause, result.error, lastModelCalled(result.events));
  return result;
}

/** Runs or reuses one trial, scores it and stores it. Whatever was paid for is stored before anything more is paid. */
export async function attempt(context: AttemptContext, trial: TrialSpec, signal: AbortSignal): Promise<void> {
  const { studio, job, rig } = context;
  const traces = tracesOf(studio);
  const testCase = rig.caseOf(trial);
  const query = rig.queryFor(job, trial);
  const known = traces.take(query);
  const { events, hasReadLive } = known ? { ...known, hasReadLive: false } : await callAgent(context, trial, signal);
  let trace = known?.id;
  const keepTrace = () => (trace ??= traces.add({ ...query, model: hasReadLive ? null : query.model }, events));

  const { outcome, answers, checks } = await scoreTrial(testCase, events, {
    matcher: rig.matcher,
    records: recordsEvidence(rig.settingOf(trial.variant).world, testCase),
    decision: (key) => decisionsOf(studio).get(key),
    readFile(path) {
      const { seed, blobs } = rig.settingOf(trial.variant).variant;
      const inSandbox = innerPath(path.normalize()) ?? path;
      const hash = filesAfter(events).get(inSandbox);
      return (hash ? blobs.get(hash) : seed.get(inSandbox))?.toString() ?? null;
    },
    async judge(request, key) {
      const id = trace ?? (await rig.batch.write(keepTrace));
      const judge = `${rig.judge?.identity ?? ''} ${JUDGE_PROMPTS}`;
      const stored = traces.judgement(id, judge, key);
      const judgement = stored ?? (await callJudge(context, request, signal));
      if (!stored && judgement.verdict) traces.addJudgement(id, judge, key, judgement);
      return judgement;
    },
  });

  const unscored = outcome === 'unscored' ? checks.find(({ status }) => status === 'unscored') : undefined;
  const facts = {
    ...metricsOf(testCase, events),
    context: trial.variant === WHOLE ? contextFactsOf(events) : undefined,
    answeredBy: eventsOf(withoutUsersCalls(events), 'model-result').findLast(({ answeredBy }) => answeredBy)
      ?.answeredBy,
    problem: outcome === 'fail' ? undefined : (outcomeBeforeChecks(testCase, events)?.problem ?? unscored?.detail),
  };
  const reused = known !== undefined && known.job !== job;
  await rig.batch.write(() => {
    const id = trialsOf(studio).add({ ...trial, job, outcome, answers, checks, facts, reused, trace: keepTrace() });
    context.count({ ...trial, id, outcome, answers, facts }, reused);
  });
}
