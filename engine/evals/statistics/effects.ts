import { ALPHA, LEAST_BROKEN, MATERIAL_DROP } from '#shared/evals/harms.ts';
import type { BundleEffect, Cell, Measurements } from '#shared/evals/measurements.ts';
import { type Design, familySize, isAdaptive, removedIn, type TrialLog } from '../plans/trials.ts';
import { errorSide, evidenceOf, type Standing, standingAmong } from './evidence.ts';
import { mean } from './intervals.ts';
import { type Arm, assuming, caseScore, isScored, PAIRED_SHARE, pairedDifferences, testFamily } from './paired.ts';
import { Rivals } from './rivals.ts';
import { detectableHarm, moreCasesToSettle, signFlipTest } from './significance.ts';

/** A part of a group that does this much of the group's harm explains it. */
const EXPLAINED_SHARE = 0.6;

function hasGaps(arm: Arm): boolean {
  return arm.some((outcomes) => !outcomes.every(isScored));
}

/** Whether these differences, the worst that the missing results allow, would hold the gate. */
export function wouldBlock(worst: number[]): boolean {
  if ((mean(worst) ?? 0) > -MATERIAL_DROP) return false;
  return worst.filter((difference) => difference === -1).length >= LEAST_BROKEN || signFlipTest(worst).drop <= ALPHA;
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

/** For a cell that was only screened: could the cases that screening did not see add up to a harm? */
function couldHideHarm(whole: Arm, without: Arm): boolean {
  const unseen = whole.map(
    (outcomes, at) =>
      !(without[at] ?? []).every(isScored) || (outcomes.length > 0 && outcomes.every((each) => each === 'error')),
  );
  const open = unseen.filter((isUnseen, at) => isUnseen || without[at]?.includes('pass'));
  return unseen.includes(true) && open.length / whole.length >= MATERIAL_DROP;
}

export type CaseIds = (suite: string, at: number) => string;

function cellsOf(
  design: Design,
  log: TrialLog,
  wanted: { variant: string; suite: string }[],
  family: number,
  caseId: CaseIds,
) {
  const rivals = new Map<string, Rivals>();
  const rivalsIn = (id: string) => {
    const suite = design.suites.find((each) => each.id === id);
    if (suite && !rivals.has(id)) rivals.set(id, new Rivals(design, log, suite));
    return rivals.get(id);
  };
  const members = wanted.map(({ variant, suite }) => {
    const evidence = evidenceOf(design, log, variant, suite);
    const among = variant !== suite && removedIn(variant).length === 1 ? rivalsIn(suite) : undefined;
    const standing: Partial<Standing> = among ? standingAmong(among, variant, evidence.differences) : {};
    return { variant, suite, ...evidence, ...standing, rivals: among?.fair.length ?? 0 };
  });
  return testFamily(members, family).map((member) => {
    const { variant, suite, tested, whole, without, differences, difference, secondP, repairs } = member;
    const isOpen = difference.finding === 'unclear' && (difference.effect ?? 0) <= -MATERIAL_DROP;
    const worst = () => pairedDifferences(assuming(whole, 'fail'), assuming(without, 'pass'));
    const atRisk = tested ? (hasGaps(whole) || hasGaps(without)) && wouldBlock(worst()) : couldHideHarm(whole, without);
    const tests = secondP === undefined ? family : family / PAIRED_SHARE;
    const noise = noiseOf(whole, isAdaptive(design) ? 6 : design.trials);
    const errorsGather = variant === suite ? undefined : errorSide(design, log, variant, suite);
    const cell: Cell = {
      suite,
      ...difference,
      ...(!tested && { finding: 'screened' }),
      detectable: detectableHarm(whole.length, tests, noise, Math.max(2, member.rivals)),
      moreCases: isOpen ? moreCasesToSettle(differences, tests) : null,
      trials: log.all(variant, suite).length,
      atRisk: atRisk && variant !== suite,
      ...(repairs && { broken: { ...repairs, cases: repairs.cases.map((at) => caseId(suite, at)) } }),
      ...(member.isUnspecific && { unspecific: true }),
      ...(errorsGather && { errorsGather }),
    };
    return { variant, cell };
  });
}

/** Cross cells are one family, with the groups of `pairs`. A bundle's effects on its own suite are another. */
export function measureEffects(
  design: Design,
  log: TrialLog,
  caseId: CaseIds = (_suite, at) => String(at),
): Pick<Measurements, 'effects' | 'groups'> {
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
  const cells = [
    ...cellsOf(design, log, cross, familySize(design), caseId),
    ...cellsOf(design, log, own, own.length, caseId),
  ];
  const bySuite = Map.groupBy(cells, ({ variant }) => variant);
  const effects = singles.flatMap(({ variant, suite }): BundleEffect[] => {
    const found = bySuite.get(variant)?.find(({ cell }) => cell.suite === suite);
    return found ? [{ removed: variant, ...found.cell }] : [];
  });
  const groups = cells.map(({ variant, cell }) => ({ removed: removedIn(variant), ...cell }));
  // Leaving out an innocent bundle beside a guilty one also recovers the score, and must not accuse it.
  const isNeededWhole = ({ removed, suite, effect }: (typeof groups)[number]) =>
    !groups.some(
      (part) =>
        part.suite === suite &&
        part.removed.length < removed.length &&
        part.removed.every((id) => removed.includes(id)) &&
        (part.effect ?? 0) < (effect ?? 0) * EXPLAINED_SHARE,
    );
  return { effects, groups: groups.filter((group) => group.removed.length > 1 && isNeededWhole(group)) };
}
