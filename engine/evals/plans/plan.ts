import { sum } from '#shared/numbers.ts';
import { mean } from '../statistics/intervals.ts';
import { pairedDifferences } from '../statistics/paired.ts';
import { ALPHA, signFlipTest } from '../statistics/significance.ts';
import { coveringRows } from './covering-array.ts';
import { type Candidate, SCREENED_CASES, screenGroups, screenSingles } from './screening.ts';
import {
  type Design,
  familySize,
  grid,
  isAdaptive,
  type Laboratory,
  othersOf,
  range,
  type TrialSpec,
  WHOLE,
} from './trials.ts';

/** A drop smaller than this blocks nothing. */
export const MATERIAL_DROP = 0.1;

const CELLS_AT_ONCE = 3;
/** Fresh trials of each case in each round of confirmation. */
const ROUNDS = [2, 4, 4];

/** The trials that a plan runs whatever their outcomes: for `baseline` and `full`, all of them. */
export function fixedTrials(design: Design): TrialSpec[] {
  const numbers = range(design.trials, 1);
  const variants = design.plan === 'full' ? [WHOLE, ...design.removals] : [WHOLE];
  return design.suites.flatMap(({ id, cases }) => [
    ...grid(variants, id, range(cases), numbers),
    ...(isAdaptive(design) && design.removals.includes(id) ? grid([id], id, range(cases), [1]) : []),
  ]);
}

/** Tests cells on trials that played no part in choosing them. Returns how many are harms. */
async function confirm(design: Design, lab: Laboratory, candidates: Candidate[]): Promise<number> {
  let open = candidates;
  let next = design.trials + 1;
  let harms = 0;
  for (const [round, trials] of ROUNDS.entries()) {
    const numbers = range(trials, next);
    next += trials;
    await lab.run(
      'Confirming on fresh trials',
      open.flatMap(({ variant, suite }) => grid([WHOLE, variant], suite.id, range(suite.cases), numbers)),
    );
    open = open.filter(({ variant, suite }) => {
      const arm = (of: string) => lab.log.arm(of, suite.id, range(suite.cases), (n) => n > design.trials && n < next);
      const differences = pairedDifferences(arm(WHOLE), arm(variant));
      if ((mean(differences) ?? 0) > -MATERIAL_DROP) return false;
      if (round === 0) return true;
      const { drop } = signFlipTest(differences);
      const isHarm = drop <= ALPHA / familySize(design);
      harms += Number(isHarm);
      return !isHarm && drop <= ALPHA;
    });
  }
  return harms;
}

async function confirmBest(design: Design, lab: Laboratory, candidates: Candidate[]): Promise<void> {
  for (let from = 0; from < candidates.length; from += CELLS_AT_ONCE) {
    // Several harms in one batch suggest more below it, which a waiver of the first would let through unseen.
    if ((await confirm(design, lab, candidates.slice(from, from + CELLS_AT_ONCE))) < 2) return;
  }
}

/** Given the same outcomes it asks for the same trials, so running it again resumes it. */
export async function runPlan(design: Design, lab: Laboratory): Promise<void> {
  await lab.run(design.plan === 'full' ? 'Running every variant' : 'Running the whole config', fixedTrials(design));
  if (isAdaptive(design)) await confirmBest(design, lab, await screenSingles(design, lab));
  if (design.plan === 'pairs') await confirmBest(design, lab, await screenGroups(design, lab));
}

/** `expected` supposes that a fifth of cases fail at least once, and `most` that three cells need every round. */
export function forecastTrials(design: Design): { least: number; expected: number; most: number } {
  const least = fixedTrials(design).length;
  if (!isAdaptive(design)) return { least, expected: least, most: least };
  const screening = (failing: number) =>
    sum(
      design.suites.map(({ id, cases }) => {
        const others = othersOf(design, id);
        const groups = design.plan === 'pairs' ? 2 * (coveringRows(others).length + others.length) : 0;
        return Math.min(SCREENED_CASES, Math.ceil(cases * failing)) * (others.length + groups);
      }),
    );
  const sizes = design.suites.map(({ cases }) => cases);
  const cells = Math.min(familySize(design), CELLS_AT_ONCE * (design.plan === 'pairs' ? 2 : 1));
  return {
    least,
    expected: least + screening(0.2) + Math.round(cells * 2 * 3 * (mean(sizes) ?? 0)),
    most: least + screening(1) + cells * 2 * sum(ROUNDS) * Math.max(0, ...sizes),
  };
}
