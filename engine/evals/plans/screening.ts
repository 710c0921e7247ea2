import type { Arm } from '../statistics/paired.ts';
import { spread } from '../statistics/random.ts';
import { coveringRows } from './covering-array.ts';
import {
  type Design,
  grid,
  type Laboratory,
  othersOf,
  range,
  type TrialLog,
  type Variant,
  variantWithout,
  WHOLE,
} from './trials.ts';

export const SCREENED_CASES = 10;
/** Half the smallest drop that the gate heeds. */
const WORTH_CONFIRMING = 0.05;

type SuiteDesign = Design['suites'][number];

export interface Candidate {
  variant: Variant;
  suite: SuiteDesign;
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

/** Runs each other variant once on each suite's failing cases, and ranks the cells where any recovered. */
export async function screenSingles(design: Design, lab: Laboratory): Promise<Candidate[]> {
  const suites = design.suites.map((suite) => ({ suite, ...failingCases(design, lab.log, suite) }));
  await lab.run(
    'Screening failing cases',
    suites.flatMap(({ suite, sample }) => grid(othersOf(design, suite.id), suite.id, sample, [1])),
  );
  const candidates = suites.flatMap(({ suite, count, sample }) => {
    const cells = othersOf(design, suite.id).map((variant) => {
      const recovered = recoveredIn(lab.log.arm(variant, suite.id, sample, (number) => number === 1));
      return { variant, suite, cases: recovered && (recovered / sample.length) * count };
    });
    // Flaky cases recover on any variant. Discounting them keeps one noisy suite from taking every place.
    const typical = cells.map(({ cases }) => cases).sort((a, b) => a - b)[Math.floor((cells.length - 1) / 2)] ?? 0;
    return cells.map((cell) => ({ ...cell, byLuck: typical / 2 }));
  });
  return ranked(candidates);
}

/** `cases` is how many of the whole suite the variant seems to recover. */
function ranked(screened: (Candidate & { cases: number; byLuck: number })[]): Candidate[] {
  // A small suite's points count for less, because they are harder to confirm.
  const promise = ({ suite, cases, byLuck }: (typeof screened)[number]) => (cases - byLuck) / Math.max(25, suite.cases);
  return screened
    .filter(({ suite, cases }) => cases / suite.cases >= WORTH_CONFIRMING)
    .sort((a, b) => promise(b) - promise(a));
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
  return group.length < 2 ? [] : [{ variant: variantWithout(group), suite, cases: (best - floor) * count, byLuck: 0 }];
}

/** For each suite, the smallest set of two or more bundles whose absence recovers its failing cases. */
export async function screenGroups(design: Design, lab: Laboratory): Promise<Candidate[]> {
  const candidates = [];
  for (const suite of design.suites) candidates.push(...(await screenGroupsOf(design, lab, suite)));
  return ranked(candidates);
}
