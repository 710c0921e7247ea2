import { LEAST_BROKEN, SUSPECT_DROP } from '#shared/evals/harms.ts';
import { mean } from '../statistics/intervals.ts';
import { type Arm, passesIn } from '../statistics/paired.ts';
import { spread } from '../statistics/random.ts';
import { coveringRows } from './covering-array.ts';
import {
  type Design,
  grid,
  type Laboratory,
  othersOf,
  range,
  type SuiteDesign,
  type TrialLog,
  type Variant,
  variantWithout,
  WHOLE,
} from './trials.ts';

export const SCREENED_CASES = 10;
/** Somewhat under the smallest drop that the gate heeds. */
const WORTH_CONFIRMING = 0.07;

export interface Candidate {
  variant: Variant;
  suite: SuiteDesign;
  /** How many cases of the whole suite the variant seems to recover. */
  cases: number;
}

/** An unsure verdict counts, because a person may pass it after the plan has moved on. */
function recoveredIn(arm: Arm): number {
  return arm.flat().filter((outcome) => outcome === 'pass' || outcome === 'unsure').length;
}

/** Cases that did not always pass on the whole config, and a sample of them that starts with the worst. */
function failingCases(design: Design, log: TrialLog, suite: SuiteDesign): { count: number; sample: number[] } {
  const cases = range(suite.cases);
  const failures = log
    .arm(WHOLE, suite.id, cases, (number) => number <= design.trials)
    .map((outcomes) => outcomes.filter((outcome) => outcome !== 'pass' && outcome !== 'error').length);
  const failing = cases.filter((at) => failures[at]);
  const always = failing.filter((at) => failures[at] === design.trials);
  const sometimes = failing.filter((at) => failures[at] !== design.trials);
  // Cases that no variant can pass must not crowd out those that one could.
  const worst = spread(always, Math.max(SCREENED_CASES - 3, SCREENED_CASES - sometimes.length));
  return { count: failing.length, sample: [...worst, ...spread(sometimes, SCREENED_CASES - worst.length)] };
}

/** Runs each other variant once on each suite's failing cases. For each suite: the variants that recovered any, best first. */
export async function screenSingles(design: Design, lab: Laboratory): Promise<Candidate[][]> {
  const suites = design.suites.map((suite) => ({ suite, ...failingCases(design, lab.log, suite) }));
  await lab.run(
    'Screening failing cases',
    suites.flatMap(({ suite, sample }) => grid(othersOf(design, suite.id), suite.id, sample, [1])),
  );
  return suites.map(({ suite, count, sample }) => {
    const whole = lab.log.arm(WHOLE, suite.id, sample, (number) => number <= design.trials);
    const cells = othersOf(design, suite.id).map((variant) => {
      const arm = lab.log.arm(variant, suite.id, sample, (number) => number === 1);
      // A case that fails half of the time has half a case to recover.
      const gains = arm.map(
        (outcomes, at) => recoveredIn([outcomes]) * (1 - passesIn(whole[at] ?? []) / design.trials),
      );
      return { variant, suite, cases: (mean(gains) ?? 0) * count };
    });
    return ranked(cells);
  });
}

function ranked(screened: Candidate[]): Candidate[] {
  return screened
    .filter(({ suite, cases }) => cases / suite.cases >= WORTH_CONFIRMING || cases >= LEAST_BROKEN)
    .sort((a, b) => b.cases - a.cases);
}

/** Far from the numbers of any other step. */
const ERROR_PROBES = [500, 501, 502];

/** Where the provider keeps failing on some cases, runs every variant on them side by side, to see if one is behind it. */
export async function probeErrors(design: Design, lab: Laboratory): Promise<void> {
  for (const { id, cases } of lab.log.hasErrors ? design.suites : []) {
    const erredAt = (among: number[], numbers: number[]) =>
      among.filter((at) => grid([WHOLE], id, [at], numbers).some((trial) => lab.log.erred(trial)));
    const erred = erredAt(range(cases), range(design.trials, 1));
    const isOutage = !lab.log.all(WHOLE, id).some((trial) => !lab.log.erred(trial));
    if (isOutage || erred.length < Math.max(LEAST_BROKEN, cases * SUSPECT_DROP)) continue;
    const sample = spread(erred, SCREENED_CASES);
    const again = [design.trials + 1];
    await lab.run('Looking into errors', grid([WHOLE], id, sample, again));
    if (erredAt(sample, again).length < LEAST_BROKEN) continue;
    await lab.run('Looking into errors', grid([WHOLE, ...othersOf(design, id)], id, sample, ERROR_PROBES));
  }
}

async function screenGroupsOf(design: Design, lab: Laboratory, suite: SuiteDesign) {
  const others = othersOf(design, suite.id);
  const { count, sample } = failingCases(design, lab.log, suite);
  if (others.length < 2 || count === 0) return [];
  const numbers = range(Math.min(2, design.trials), 1);
  const scoresOf = async (stage: string, sets: string[][]) => {
    const variants = sets.map(variantWithout);
    await lab.run(stage, grid(variants, suite.id, sample, numbers));
    const arms = variants.map((variant) => lab.log.arm(variant, suite.id, sample, (n) => numbers.includes(n)));
    return arms.map((arm) => recoveredIn(arm) / (sample.length * numbers.length));
  };
  const rows = coveringRows(others).filter((row) => row.length > 0);
  const scores = await scoresOf('Switching bundles off together', rows);
  const [best, floor] = [Math.max(...scores), ...(await scoresOf('Switching bundles off together', [[]]))];
  if (floor === undefined || best <= floor) return [];

  // Each bundle that can go back on without losing the recovery is not part of the harm.
  let group = rows[scores.indexOf(best)] ?? [];
  for (const id of group) {
    const rest = group.filter((other) => other !== id);
    const [score = 0] = await scoresOf('Narrowing the group', [rest]);
    if (score - floor >= (best - floor) * 0.6) group = rest;
  }
  return group.length < 2 ? [] : [{ variant: variantWithout(group), suite, cases: (best - floor) * count }];
}

/** For each suite, the smallest set of two or more bundles whose absence recovers its failing cases. */
export async function screenGroups(design: Design, lab: Laboratory): Promise<Candidate[]> {
  const candidates = [];
  for (const suite of design.suites) candidates.push(...(await screenGroupsOf(design, lab, suite)));
  return ranked(candidates);
}
