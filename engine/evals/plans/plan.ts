import { DEFAULT_TRIALS } from '#shared/evals/measurements.ts';
import { sum } from '#shared/numbers.ts';
import { CappedLab } from './capped-lab.ts';
import { confirm } from './confirm.ts';
import { coveringRows } from './covering-array.ts';
import { probeErrors, SCREENED_CASES, screenGroups, screenSingles } from './screening.ts';
import { type Design, grid, isAdaptive, type Laboratory, othersOf, range, type TrialSpec, WHOLE } from './trials.ts';

/** The trials that a plan runs whatever their outcomes: for `baseline` and `full`, all of them. */
export function fixedTrials(design: Design): TrialSpec[] {
  const numbers = range(design.trials, 1);
  const variants = design.plan === 'full' ? [WHOLE, ...design.removals] : [WHOLE];
  return design.suites.flatMap(({ id, cases }) => [
    ...grid(variants, id, range(cases), numbers),
    ...(isAdaptive(design) && design.removals.includes(id) ? grid([id], id, range(cases), [1]) : []),
  ]);
}

/** `quick` never takes more trials than `full` would, with the same `--trials` or with none. */
function mostTrials({ plan, trials, suites, removals }: Design): number {
  const each = trials === DEFAULT_TRIALS.quick ? DEFAULT_TRIALS.full : trials;
  return plan === 'pairs' ? Infinity : sum(suites.map(({ cases }) => cases)) * (removals.length + 1) * each;
}

/** Given the same outcomes it asks for the same trials, so running it again resumes it. */
export async function runPlan(design: Design, uncapped: Laboratory): Promise<void> {
  const stage = design.plan === 'full' ? 'Running every variant' : 'Running the whole config';
  if (!isAdaptive(design)) return uncapped.run(stage, fixedTrials(design));
  const lab = new CappedLab(uncapped, mostTrials(design));
  await lab.run(stage, fixedTrials(design));
  await confirm(design, lab, await screenSingles(design, lab));
  if (design.plan === 'pairs')
    await confirm(
      design,
      lab,
      (await screenGroups(design, lab)).map((group) => [group]),
    );
  await probeErrors(design, lab);
}

/** `expected` supposes that a fifth of cases fail at least once, and that each suite has one suspect to clear. */
export function forecastTrials(design: Design): { least: number; expected: number; most: number } {
  const least = fixedTrials(design).length;
  if (!isAdaptive(design)) return { least, expected: least, most: least };
  const further = (failing: number, confirming: number) =>
    sum(
      design.suites.map(({ id, cases }) => {
        const others = othersOf(design, id);
        const groups = design.plan === 'pairs' ? 2 * (coveringRows(others).length + others.length) : 0;
        const screening = Math.min(SCREENED_CASES, Math.ceil(cases * failing)) * (others.length + groups);
        return screening + (others.length > 0 ? cases * confirming : 0);
      }),
    );
  // A cell that takes every step costs 18 more trials a case, and in `pairs` a group can do so beside it.
  const most = design.plan === 'pairs' ? least + further(1, 36) : mostTrials(design);
  return { least, expected: Math.min(most, least + further(0.2, 2)), most };
}
