import { type BundleEffect, type Cell, type Measurements, SUSPECT_DROP } from '#shared/evals/measurements.ts';
import { MATERIAL_DROP } from '../plans/plan.ts';
import { type Design, familySize, isAdaptive, range, removedIn, type TrialLog, WHOLE } from '../plans/trials.ts';
import { mean } from './intervals.ts';
import { type Arm, assuming, caseScore, isScored, pairedDifferences, testFamily } from './paired.ts';
import { ALPHA, detectableHarm, moreCasesToSettle, signFlipTest } from './significance.ts';

export function isBlockingHarm({ finding, effect }: Pick<Cell, 'finding' | 'effect'>): boolean {
  return finding === 'harms' && effect !== null && effect <= -MATERIAL_DROP;
}

export function isSuspectedHarm({ finding, effect, p }: Pick<Cell, 'finding' | 'effect' | 'p'>): boolean {
  return finding === 'unclear' && effect !== null && effect <= -SUSPECT_DROP && p !== null && p <= ALPHA;
}

function hasGaps(arm: Arm): boolean {
  return arm.some((outcomes) => !outcomes.every(isScored));
}

/** Whether these differences, the worst that the missing results allow, would hold the gate. */
export function wouldBlock(worst: number[]): boolean {
  return (mean(worst) ?? 0) <= -MATERIAL_DROP && signFlipTest(worst).drop <= ALPHA;
}

/** The variance of one case's difference when nothing is wrong, from how often cases flip on the whole config. */
function noiseOf(whole: Arm, trials: number): number {
  const variances = whole.map((outcomes) => {
    const score = caseScore(outcomes) ?? 0;
    const count = outcomes.filter(isScored).length;
    return count < 2 ? 0 : (score * (1 - score) * count) / (count - 1);
  });
  return (2 * (mean(variances) ?? 0)) / trials;
}

/** What a cell rests on. In an adaptive plan only fresh trials are evidence for a cross cell. */
export function evidenceOf(design: Design, log: TrialLog, variant: string, suite: string) {
  const cases = range(design.suites.find(({ id }) => id === suite)?.cases ?? 0);
  const mustBeFresh = isAdaptive(design) && variant !== suite;
  const tested = !mustBeFresh || log.all(variant, suite).some(({ number }) => number > design.trials);
  const wanted = (number: number) => (mustBeFresh && tested) === number > design.trials;
  return {
    tested,
    wanted,
    whole: log.arm(WHOLE, suite, cases, wanted),
    without: log.arm(variant, suite, cases, wanted),
  };
}

/** For a cell that was only screened: could the cases that screening did not see add up to a harm? */
function couldHideHarm(whole: Arm, without: Arm): boolean {
  const unseen = whole.map(
    (outcomes, at) =>
      !(without[at] ?? []).every(isScored) || (outcomes.length > 0 && outcomes.every((each) => each === 'error')),
  );
  const open = unseen.filter((isUnseen, at) => isUnseen || without[at]?.includes('pass'));
  return unseen.includes(true) && open.length / whole.length >= MATERIAL_DROP;
}

function cellsOf(design: Design, log: TrialLog, wanted: { variant: string; suite: string }[], family: number) {
  const members = wanted.map((cell) => {
    const evidence = evidenceOf(design, log, cell.variant, cell.suite);
    const differences = evidence.tested ? pairedDifferences(evidence.whole, evidence.without) : [];
    return { ...cell, ...evidence, differences };
  });
  return testFamily(members, family).map(({ variant, suite, tested, whole, without, differences, difference }) => {
    const isOpen = difference.finding === 'unclear' && (difference.effect ?? 0) <= -MATERIAL_DROP;
    const worst = () => pairedDifferences(assuming(whole, 'fail'), assuming(without, 'pass'));
    const atRisk = tested ? (hasGaps(whole) || hasGaps(without)) && wouldBlock(worst()) : couldHideHarm(whole, without);
    const cell: Cell = {
      suite,
      ...difference,
      ...(!tested && { finding: 'screened' }),
      detectable: detectableHarm(whole.length, family, noiseOf(whole, isAdaptive(design) ? 6 : design.trials)),
      moreCases: isOpen ? moreCasesToSettle(differences, family) : null,
      trials: log.all(variant, suite).length,
      atRisk: atRisk && variant !== suite,
    };
    return { variant, cell };
  });
}

/** Cross cells are one family, with the groups of `pairs`. A bundle's effects on its own suite are another. */
export function measureEffects(design: Design, log: TrialLog): Pick<Measurements, 'effects' | 'groups'> {
  if (design.plan === 'baseline') return { effects: [], groups: [] };
  const singles = design.removals.flatMap((variant) => design.suites.map(({ id }) => ({ variant, suite: id })));
  const together = design.suites.flatMap(({ id }) =>
    log
      .variants(id)
      .filter((variant) => removedIn(variant).length > 1 && evidenceOf(design, log, variant, id).tested)
      .map((variant) => ({ variant, suite: id })),
  );
  const own = singles.filter(({ variant, suite }) => variant === suite);
  const cross = [...singles.filter(({ variant, suite }) => variant !== suite), ...together];
  const cells = [...cellsOf(design, log, cross, familySize(design)), ...cellsOf(design, log, own, own.length)];
  const bySuite = Map.groupBy(cells, ({ variant }) => variant);
  const effects = singles.flatMap(({ variant, suite }): BundleEffect[] => {
    const found = bySuite.get(variant)?.find(({ cell }) => cell.suite === suite);
    return found ? [{ removed: variant, ...found.cell }] : [];
  });
  const groups = cells.map(({ variant, cell }) => ({ removed: removedIn(variant), ...cell }));
  return { effects, groups: groups.filter(({ removed }) => removed.length > 1) };
}
