import { MATERIAL_DROP } from '#shared/evals/harms.ts';
import { mean } from '../statistics/intervals.ts';
import { scoreOfArm } from '../statistics/suites.ts';
import { grid, type Laboratory, range, type TrialSpec, WHOLE } from './trials.ts';

/** What a passing run found, for fresh trials to bear out. */
export interface Expectation {
  /** Each case's score on the whole config. `threshold` is 0 where the run's own shortfall was waived. */
  suites: { id: string; threshold: number; scores: (number | null)[] }[];
  answeredBy: string[];
}

const STAGE = 'Rechecking on fresh trials';
/** One trial a case can fall short by chance, so a suite that does gets this many in all. */
export const MOST_RECHECK_TRIALS = 3;

export function firstRecheckTrials({ suites }: Expectation): TrialSpec[] {
  return suites.flatMap(({ id, scores }) => grid([WHOLE], id, range(scores.length), [1]));
}

export async function runRecheck(expected: Expectation, lab: Laboratory): Promise<void> {
  await lab.run(STAGE, firstRecheckTrials(expected));
  const short = expected.suites.filter(({ id, threshold, scores }) => {
    const [worst] = scoreOfArm(lab.log.arm(WHOLE, id, range(scores.length), (number) => number === 1)).bounds;
    return worst < threshold || worst <= (mean(scores.filter((score) => score !== null)) ?? 0) - MATERIAL_DROP + 1e-9;
  });
  await lab.run(
    STAGE,
    short.flatMap(({ id, scores }) => grid([WHOLE], id, range(scores.length), range(MOST_RECHECK_TRIALS, 1))),
  );
}
