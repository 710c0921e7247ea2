import { hasCostlyBreaks, isBlockingHarm } from '#shared/evals/harms.ts';
import type { SuiteResult } from '#shared/evals/measurements.ts';
import type { Recheck } from '#shared/evals/release.ts';
import { formatPercent, listAll } from '#shared/format.ts';
import type { Expectation } from '../plans/recheck.ts';
import { TrialLog, WHOLE } from '../plans/trials.ts';
import type { JobSpec, Results } from '../store/job-types.ts';
import { mean } from './intervals.ts';
import { measureRegressions } from './measure.ts';
import { answeringModels, measureSuite, type ScoredTrial } from './suites.ts';

type Finding = Pick<Recheck, 'outcome' | 'sentence'>;

function findingOf(
  expected: Expectation,
  names: JobSpec['names'],
  log: TrialLog<ScoredTrial>,
  suites: SuiteResult[],
): Finding {
  const answeredBy = answeringModels(suites.flatMap(({ bundle }) => log.all(WHOLE, bundle)));
  const others = expected.answeredBy.length > 0 ? answeredBy.filter((name) => !expected.answeredBy.includes(name)) : [];
  if (others.length > 0) {
    return {
      outcome: 'differs',
      sentence: `${listAll(others)} answers now, and the run tested ${listAll(expected.answeredBy)}.`,
    };
  }
  const drops = measureRegressions(log, { number: 0, suites: expected.suites }, (_suite, at) => String(at));
  const dropIn = (suite: string) => drops.find((drop) => drop.suite === suite);
  const fallen = suites.filter(({ bundle, bounds, threshold }) => {
    const drop = dropIn(bundle);
    return bounds[1] < threshold || (drop && (isBlockingHarm(drop) || hasCostlyBreaks(drop)));
  });
  const name = ({ bundle }: SuiteResult) => names[bundle] ?? bundle;
  if (fallen.length > 0) {
    const falls = fallen.map((suite) => {
      const scores = expected.suites.find(({ id }) => id === suite.bundle)?.scores.filter((score) => score !== null);
      return `${name(suite)} falls from ${formatPercent(mean(scores ?? []))} to ${formatPercent(suite.score)}`;
    });
    return { outcome: 'differs', sentence: `On fresh trials, ${listAll(falls)}.` };
  }
  const open = suites.filter(
    ({ bundle, score, bounds, threshold }) => score === null || bounds[0] < threshold || dropIn(bundle)?.atRisk,
  );
  if (open.length === 0) return { outcome: 'agrees', sentence: 'Fresh trials bear the run out.' };
  const problem = open.find((suite) => suite.problem)?.problem ?? '';
  return {
    outcome: 'open',
    sentence:
      `Fresh trials of ${listAll(open.map(name))} have no result, and could change the outcome. ${problem}`.trim(),
  };
}

export function measureRecheck(
  expected: Expectation,
  names: JobSpec['names'],
  log: TrialLog<ScoredTrial>,
  isDone: boolean,
): Results['recheck'] {
  const suites = expected.suites.map(({ id, threshold, scores }) =>
    measureSuite(log, { id, threshold, cases: scores.length }, WHOLE),
  );
  return { suites, ...(isDone ? findingOf(expected, names, log, suites) : { outcome: null, sentence: null }) };
}
