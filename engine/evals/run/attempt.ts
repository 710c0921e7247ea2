import { complete } from '#runtime/models/complete.ts';
import { ModelError } from '#runtime/models/model.ts';
import { runTrial } from '#runtime/run/trial.ts';
import type { Halt } from '#shared/evals/run.ts';
import { isErrored } from '#shared/runs/ending.ts';
import type { FailureCause, RunEvent } from '#shared/runs/events.ts';
import { filesAfter } from '#shared/runs/files.ts';
import { type RunTotals, totalsOf } from '#shared/runs/totals.ts';
import { innerPath } from '#shared/tools/data-paths.ts';
import { turnsOf } from '#shared/workspace/suite.ts';
import type { Studio } from '../../studio/studio.ts';
import { contextFactsOf, metricsOf } from '../checks/facts.ts';
import { JUDGE_INSTRUCTIONS, type Judgement, readJudgement } from '../checks/judge.ts';
import { outcomeBeforeChecks, scoreTrial } from '../checks/score.ts';
import { type TrialSpec, WHOLE } from '../plans/trials.ts';
import type { ScoredTrial } from '../statistics/suites.ts';
import { decisionsOf, tracesOf, trialsOf } from '../store/trials.ts';
import type { Rig } from './rig.ts';
import type { Throttle } from './throttle.ts';

const JUDGE_TRIES = 2;

/** A failure that every further trial would meet too. */
export class Halted extends Error {
  readonly halt: Halt;

  constructor(halt: Halt) {
    super(halt.message);
    this.halt = halt;
  }
}

export interface AttemptContext {
  studio: Studio;
  job: string;
  rig: Rig;
  throttle: Throttle;
  /** The throttle's limit may have changed. */
  wake(): void;
  spend(totals: Pick<RunTotals, 'modelCalls' | 'usage' | 'cost'>): void;
  /** Called inside the transaction that stores the trial. */
  count(trial: ScoredTrial, reused: boolean): void;
}

function haltOn(cause: FailureCause | undefined, message = ''): void {
  if (cause === 'credentials' || cause === 'quota' || cause === 'rejected-setting')
    throw new Halted({ cause, message });
}

async function askJudge(context: AttemptContext, request: string, signal: AbortSignal): Promise<Judgement> {
  const { rig, throttle } = context;
  let judgement: Judgement = { verdict: null, reason: 'There is no model to judge this. Dry run cannot.' };
  for (let tries = 0; rig.judge && tries < JUDGE_TRIES && judgement.verdict === null; tries++) {
    let paid: Pick<RunTotals, 'usage' | 'cost'> = { usage: null, cost: null };
    try {
      const reply = await complete(rig.judge, {
        system: JUDGE_INSTRUCTIONS,
        user: request,
        signal,
        observer: { onWait: (wait) => throttle.heldUp(wait), onUsage: (usage, cost) => (paid = { usage, cost }) },
      });
      context.spend({ modelCalls: 1, ...paid });
      throttle.answered();
      judgement = readJudgement(reply);
    } catch (error) {
      signal.throwIfAborted();
      if (!(error instanceof ModelError)) throw error;
      context.spend({ ...totalsOf([]), ...(paid.usage && paid), modelCalls: 1 });
      haltOn(error.failure, `The judge failed. ${error.message}`);
      return { verdict: null, reason: `The judge failed. ${error.message}` };
    }
  }
  return judgement;
}

async function callAgent(context: AttemptContext, trial: TrialSpec, signal: AbortSignal): Promise<RunEvent[]> {
  const { rig, throttle } = context;
  const testCase = rig.caseOf(trial);
  throttle.calling();
  const { events, status, cause, error } = await runTrial({
    ...rig.settingOf(trial.variant),
    turns: turnsOf(testCase),
    answers: testCase.answers,
    approve: testCase.approve,
    signal,
    onEvent(event) {
      if (event.type === 'wait') throttle.heldUp(event);
      if (event.type !== 'model-result' || event.error !== undefined) return;
      throttle.answered();
      context.wake();
    },
  });
  context.spend(totalsOf(events));
  if (status === 'cancelled') signal.throwIfAborted();
  haltOn(cause, error);
  return events;
}

/** Runs or reuses one trial, scores it and stores it. Whatever was paid for is stored before anything more is paid. */
export async function attempt(context: AttemptContext, trial: TrialSpec, signal: AbortSignal): Promise<void> {
  const { studio, job, rig } = context;
  const traces = tracesOf(studio);
  const testCase = rig.caseOf(trial);
  const query = rig.queryFor(job, trial);
  const known = traces.find(query);
  const events = known ? traces.events(known.id) : await callAgent(context, trial, signal);
  let trace = known?.id;
  const keepTrace = () => (trace ??= traces.add(isErrored(events) ? null : query.identity, job, query.slot, events));

  const { outcome, answers, checks } = await scoreTrial(testCase, events, {
    matcher: rig.matcher,
    decision: (key) => decisionsOf(studio).get(key),
    readFile(path) {
      const { seed, blobs } = rig.settingOf(trial.variant).variant;
      const inSandbox = innerPath(path.normalize()) ?? path;
      const hash = filesAfter(events).get(inSandbox);
      return (hash ? blobs.get(hash) : seed.get(inSandbox))?.toString() ?? null;
    },
    async judge(request, key) {
      const id = trace ?? (await rig.batch.write(keepTrace));
      const judge = rig.judge?.identity ?? '';
      const stored = traces.judgement(id, judge, key);
      const judgement = stored ?? (await askJudge(context, request, signal));
      if (!stored && judgement.verdict) traces.addJudgement(id, judge, key, judgement);
      return judgement;
    },
  });

  const unscored = outcome === 'unscored' ? checks.find(({ status }) => status === 'unscored') : undefined;
  const facts = {
    ...metricsOf(testCase, events),
    context: trial.variant === WHOLE ? contextFactsOf(events) : undefined,
    problem: outcome === 'fail' ? undefined : (outcomeBeforeChecks(testCase, events)?.problem ?? unscored?.detail),
  };
  const reused = known !== undefined && known.job !== job;
  await rig.batch.write(() => {
    const id = trialsOf(studio).add({ ...trial, job, outcome, answers, checks, facts, reused, trace: keepTrace() });
    context.count({ ...trial, id, outcome, answers, facts }, reused);
  });
}
