import { NO_CHECK } from '#shared/evals/checks.ts';
import type { Metrics, SuiteResult } from '#shared/evals/measurements.ts';
import type { Outcome } from '#shared/evals/trial.ts';
import type { TrialFacts } from '../checks/facts.ts';
import { range, type SuiteDesign, type Trial, type TrialLog, type Variant } from '../plans/trials.ts';
import { mean, wilsonInterval } from './intervals.ts';
import { type Arm, assuming, caseScore, isFlaky, isScored } from './paired.ts';

export interface ScoredTrial extends Trial {
  id: number;
  answers: Outcome | null;
  facts: TrialFacts;
}

export function scoreOfArm(arm: Arm): Pick<SuiteResult, 'score' | 'interval' | 'bounds'> {
  const scores = arm.map(caseScore).filter((score) => score !== null);
  const score = mean(scores);
  const bound = (outcome: 'pass' | 'fail') =>
    mean(assuming(arm, outcome).map((outcomes) => caseScore(outcomes) ?? Number(outcome === 'pass'))) ?? 0;
  const interval = score === null ? null : wilsonInterval(score, scores.length);
  return { score, interval, bounds: [bound('fail'), bound('pass')] };
}

/** Errored trials stopped part of the way, so their tokens and times would mislead. */
export function meanMetrics(trials: readonly ScoredTrial[]): Metrics {
  const finished = trials.filter(({ outcome }) => outcome !== 'error');
  const of = (metric: keyof Metrics) =>
    mean(finished.map(({ facts }) => facts[metric]).filter((value) => value !== null));
  return {
    toolRecall: of('toolRecall'),
    toolPrecision: of('toolPrecision'),
    retrievalRecall: of('retrievalRecall'),
    tokens: of('tokens'),
    cost: finished.some(({ facts }) => facts.cost === null) ? null : of('cost'),
    latencyMs: of('latencyMs'),
    cacheHitRate: of('cacheHitRate'),
  };
}

function commonestProblem(trials: readonly ScoredTrial[]): string | undefined {
  const problems = trials.flatMap(({ outcome, facts }) => (isScored(outcome) ? [] : (facts.problem ?? [])));
  const groups = [...Map.groupBy(problems.sort(), (problem) => problem).values()];
  return groups.sort((a, b) => b.length - a.length)[0]?.[0];
}

/** A suite's score on one variant. Missing results are counted over `counted`. */
export function measureSuite(
  log: TrialLog<ScoredTrial>,
  { id, cases, threshold }: SuiteDesign,
  variant: Variant,
  counted: Variant[] = [variant],
): SuiteResult {
  const arm = log.arm(variant, id, range(cases));
  const trials = counted.flatMap((each) => log.all(each, id));
  const count = (wanted: Outcome) => trials.filter(({ outcome }) => outcome === wanted).length;
  const scoredCases = arm.filter((outcomes) => outcomes.some(isScored)).length;
  const unchecked = new Set(trials.flatMap((trial) => (trial.facts.problem === NO_CHECK ? trial.case : []))).size;
  return {
    bundle: id,
    cases,
    ...(scoredCases < cases && { scoredCases }),
    ...scoreOfArm(arm),
    threshold,
    errors: count('error'),
    unscored: count('unscored'),
    unsure: count('unsure'),
    ...(unchecked > 0 && { unchecked }),
    problem: commonestProblem(trials),
    flaky: arm.filter(isFlaky).length,
    metrics: meanMetrics(log.all(variant, id)),
  };
}

/** The names that servers gave for the model in these trials. */
export function answeringModels(trials: readonly Pick<ScoredTrial, 'facts'>[]): string[] {
  return [...new Set(trials.flatMap(({ facts }) => facts.answeredBy ?? []))].sort();
}
