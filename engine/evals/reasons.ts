import {
  describeMissing,
  describeRepairs,
  hasCostlyBreaks,
  isBlockingHarm,
  isSuspectedHarm,
} from '#shared/evals/harms.ts';
import {
  allCells,
  type BundleEffect,
  type Cell,
  type Difference,
  type Measurements,
  sampleOf,
  type SuiteResult,
  type Weakening,
} from '#shared/evals/measurements.ts';
import type { NextStep, Reason } from '#shared/evals/verdict.ts';
import { formatPercent, formatScore, listAll, plural } from '#shared/format.ts';
import { AGENT_SUITE_ID } from '#shared/workspace/ids.ts';

export type Name = (id: string) => string;
type CrossCell = Cell & { removed: string[] };

export function pointsOf(effect: number | null): string {
  return plural(Math.abs(Math.round((effect ?? 0) * 100)), 'point');
}

function measureOf({ effect, interval }: Difference): Reason['measure'] {
  return { value: effect ?? 0, atBest: interval?.[1] ?? 0 };
}

function harmReason(cell: CrossCell, names: Record<string, string>): Reason {
  const name: Name = (id) => names[id] ?? id;
  const { removed, suite, effect, cases, moreCases, broken } = cell;
  const [bundle = ''] = removed;
  const who = listAll(removed.map(name));
  const costs = removed.length > 1 ? 'cost' : 'costs';
  const shared = {
    id: `harm:${removed.join('+')}:${suite}`,
    waivable: true,
    measure: measureOf(cell),
    cases: broken?.cases,
  };
  const blame: NextStep = { action: 'blame', bundle, suite, label: 'Find the cause' };
  if (isBlockingHarm(cell)) {
    const together = removed.length > 1 ? '; leaving out just one of them does not help' : '';
    return {
      ...shared,
      kind: 'harm',
      verdict: 'fail',
      text: `${who} ${costs} ${name(suite)} ${pointsOf(effect)} over ${plural(cases, 'case')}${together}.${broken ? ` ${describeRepairs(bundle, broken, names)}` : ''}`,
      next: removed.length > 1 ? { action: 'open-suite', suite, label: 'See the failing cases' } : blame,
    };
  }
  if (broken && hasCostlyBreaks(cell)) {
    const text = describeRepairs(bundle, broken, names, suite);
    return { ...shared, kind: 'broken', verdict: 'inconclusive', text, next: blame };
  }
  return {
    ...shared,
    kind: 'suspected-harm',
    verdict: 'inconclusive',
    text: `${who} may cost ${name(suite)} ${pointsOf(effect)}, but ${plural(cases, 'case')} are too few to be sure; about ${moreCases} more would settle it.`,
    next: { action: 'add-cases', suite, label: `Add cases to ${name(suite)}` },
  };
}

/** `cause`: a bundle's broken cases in that suite, which are where to look first. */
function thresholdReason(suite: SuiteResult, names: Record<string, string>, cause?: BundleEffect): Reason {
  const name: Name = (id) => names[id] ?? id;
  const { bundle, score, bounds, interval, threshold } = suite;
  const value = score ?? bounds[1];
  return {
    id: `threshold:${bundle}`,
    kind: 'threshold',
    verdict: 'fail',
    text: `${name(bundle)} scores ${formatScore(value, threshold)} over ${sampleOf(suite)}, under its threshold of ${formatPercent(threshold)}.${cause?.broken ? ` ${describeRepairs(cause.removed, cause.broken, names)}` : ''}`,
    next: cause
      ? { action: 'blame', bundle: cause.removed, suite: bundle, label: 'Find the cause' }
      : { action: 'open-suite', suite: bundle, label: 'See the failing cases' },
    waivable: true,
    measure: { value, atBest: interval?.[1] ?? 1 },
  };
}

function regressionReason(regression: Measurements['regressions'][number], name: Name): Reason {
  const { suite, release, effect, cases, broken } = regression;
  const finding: Pick<Reason, 'kind' | 'verdict' | 'text'> = isBlockingHarm(regression)
    ? {
        kind: 'regression',
        verdict: 'fail',
        text: `${name(suite)} has dropped ${pointsOf(effect)} over ${plural(cases, 'case')} since release ${release}.`,
      }
    : {
        kind: 'broken',
        verdict: 'inconclusive',
        text: `These ${plural(broken?.cases.length ?? 0, 'case')} of ${name(suite)} passed at release ${release}, and now fail every trial.`,
      };
  return {
    id: `regression:${release}:${suite}`,
    ...finding,
    cases: broken?.cases,
    next: { action: 'open-suite', suite, label: 'See the failing cases' },
    waivable: true,
    measure: measureOf(regression),
  };
}

function unevenErrorsReason({ removed, suite, errorsGather }: CrossCell, name: Name): Reason {
  return {
    id: `errors:${removed.join('+')}:${suite}`,
    kind: 'uneven-errors',
    verdict: 'inconclusive',
    text: `The provider fails on the cases of ${name(suite)} mostly ${errorsGather} ${listAll(removed.map(name))}, so retrying would keep only the lucky trials.`,
    next: { action: 'open-suite', suite, label: 'See the cases' },
    waivable: true,
  };
}

function weakenedReason({ id: change, release, text }: Weakening & { release: number }): Reason {
  const id = `weakened:${release}:${change}`;
  return {
    id,
    kind: 'weakened',
    verdict: 'inconclusive',
    text: `${text} since release ${release}.`,
    next: { action: 'waive', reason: id, label: 'Accept with a note' },
    waivable: true,
  };
}

function missingReason({ bundle, errors, unscored, unsure }: SuiteResult, name: Name): Reason {
  return {
    id: `missing:${bundle}`,
    kind: 'missing',
    verdict: 'inconclusive',
    text: `${describeMissing({ errors, unscored, unsure }) || 'Trials that did not run'} in ${name(bundle)} could change the outcome.`,
    next:
      errors + unscored === 0 && unsure > 0
        ? { action: 'review', label: 'Review the unsure verdicts' }
        : { action: 'retry-errors', label: 'Retry errors' },
    waivable: false,
  };
}

function noCasesReason(suite: string, name: Name): Reason {
  const isEverything = suite === AGENT_SUITE_ID;
  return {
    id: `no-cases:${suite}`,
    kind: 'no-cases',
    verdict: 'inconclusive',
    text: isEverything
      ? 'There are no cases, so nothing was measured.'
      : `${name(suite)} has no cases, so a harm to it would go unseen.`,
    next: { action: 'add-cases', suite, label: isEverything ? 'Add cases' : `Add cases to ${name(suite)}` },
    waivable: !isEverything,
  };
}

function noChecksReason({ bundle, unchecked = 0 }: SuiteResult, name: Name): Reason {
  return {
    id: `no-checks:${bundle}`,
    kind: 'no-cases',
    verdict: 'inconclusive',
    text: `${name(bundle)} has ${plural(unchecked, 'case')} with no check, which cannot be scored.`,
    next: { action: 'add-cases', suite: bundle, label: `Add checks to ${name(bundle)}` },
    waivable: false,
  };
}

export const DRY_RUN: Reason = {
  id: 'dry-run',
  kind: 'dry-run',
  verdict: 'inconclusive',
  text: 'Dry run checks the wiring, not the quality, so it cannot pass the gate.',
  next: { action: 'choose-model', label: 'Choose a model' },
  waivable: false,
};

/** All that stands against a release, the weightiest first. */
export function findReasons(
  { suites, effects, groups, regressions, withoutCases, weakened = [], names }: Omit<Measurements, 'context'>,
  name: Name,
): Reason[] {
  const cells = allCells({ effects: effects.filter(({ removed, suite }) => removed !== suite), groups }).sort(
    (a, b) => (a.effect ?? 0) - (b.effect ?? 0),
  );
  const isOpen = ({ bundle, score, bounds: [worst, best], threshold }: SuiteResult) =>
    score === null ||
    (worst < threshold && best >= threshold) ||
    [...cells, ...regressions].some((cell) => cell.suite === bundle && cell.atRisk && !isBlockingHarm(cell));
  return [
    ...cells.filter(isBlockingHarm).map((cell) => harmReason(cell, names)),
    ...suites
      .filter(({ bounds, threshold }) => bounds[1] < threshold)
      .map((suite) =>
        thresholdReason(
          suite,
          names,
          effects.find((cell) => cell.suite === suite.bundle && cell.broken && !isBlockingHarm(cell)),
        ),
      ),
    ...regressions.filter(isBlockingHarm).map((regression) => regressionReason(regression, name)),
    ...suites.filter(({ unchecked }) => unchecked).map((suite) => noChecksReason(suite, name)),
    ...suites.filter(isOpen).map((suite) => missingReason(suite, name)),
    ...cells.filter(isSuspectedHarm).map((cell) => harmReason(cell, names)),
    ...regressions
      .filter((each) => !isBlockingHarm(each) && hasCostlyBreaks(each))
      .map((each) => regressionReason(each, name)),
    ...cells.filter(({ errorsGather }) => errorsGather).map((cell) => unevenErrorsReason(cell, name)),
    ...weakened.map(weakenedReason),
    ...[...withoutCases, ...(suites.length === 0 ? [AGENT_SUITE_ID] : [])].map((suite) => noCasesReason(suite, name)),
  ];
}
