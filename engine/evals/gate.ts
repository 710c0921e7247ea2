import { isBlockingHarm, isSuspectedHarm } from '#shared/evals/harms.ts';
import {
  allCells,
  type Cell,
  type Difference,
  type Measurements,
  type Plan,
  sampleOf,
  type SuiteResult,
} from '#shared/evals/measurements.ts';
import type { Gate, NextStep, Reason, Waiver } from '#shared/evals/verdict.ts';
import { formatPercent, formatScore, plural } from '#shared/format.ts';
import { AGENT_SUITE_ID } from '#shared/workspace/ids.ts';

export interface GateInput {
  measurements: Omit<Measurements, 'context'>;
  plan: Plan;
  dryRun: boolean;
  waivers: Waiver[];
}

type Name = (id: string) => string;
type CrossCell = Cell & { removed: string[] };

const list = new Intl.ListFormat('en-GB');

export function pointsOf(effect: number | null): string {
  return plural(Math.abs(Math.round((effect ?? 0) * 100)), 'point');
}

function measureOf({ effect, interval }: Difference): Reason['measure'] {
  return { value: effect ?? 0, atBest: interval?.[1] ?? 0 };
}

function harmReason(cell: CrossCell, name: Name): Reason {
  const { removed, suite, effect, cases, moreCases } = cell;
  const [bundle = ''] = removed;
  const who = list.format(removed.map(name));
  const costs = removed.length > 1 ? 'cost' : 'costs';
  const shared = { id: `harm:${removed.join('+')}:${suite}`, waivable: true, measure: measureOf(cell) };
  if (isBlockingHarm(cell)) {
    const together = removed.length > 1 ? '; leaving out just one of them does not help' : '';
    return {
      ...shared,
      kind: 'harm',
      verdict: 'fail',
      text: `${who} ${costs} ${name(suite)} ${pointsOf(effect)} over ${plural(cases, 'case')}${together}.`,
      next:
        removed.length > 1
          ? { action: 'open-suite', suite, label: 'See the failing cases' }
          : { action: 'blame', bundle, suite, label: 'Find the cause' },
    };
  }
  return {
    ...shared,
    kind: 'suspected-harm',
    verdict: 'inconclusive',
    text: `${who} may cost ${name(suite)} ${pointsOf(effect)}, but ${plural(cases, 'case')} are too few to be sure; about ${moreCases} more would settle it.`,
    next: { action: 'add-cases', suite, label: `Add cases to ${name(suite)}` },
  };
}

function thresholdReason(suite: SuiteResult, name: Name): Reason {
  const { bundle, score, bounds, interval, threshold } = suite;
  const value = score ?? bounds[1];
  return {
    id: `threshold:${bundle}`,
    kind: 'threshold',
    verdict: 'fail',
    text: `${name(bundle)} scores ${formatScore(value, threshold)} over ${sampleOf(suite)}, under its threshold of ${formatPercent(threshold)}.`,
    next: { action: 'open-suite', suite: bundle, label: 'See the failing cases' },
    waivable: true,
    measure: { value, atBest: interval?.[1] ?? 1 },
  };
}

function regressionReason(regression: Measurements['regressions'][number], name: Name): Reason {
  const { suite, release, effect, cases } = regression;
  return {
    id: `regression:${release}:${suite}`,
    kind: 'regression',
    verdict: 'fail',
    text: `${name(suite)} has dropped ${pointsOf(effect)} over ${plural(cases, 'case')} since release ${release}.`,
    next: { action: 'open-suite', suite, label: 'See the failing cases' },
    waivable: true,
    measure: measureOf(regression),
  };
}

function missingReason({ bundle, errors, unscored, unsure }: SuiteResult, name: Name): Reason {
  const counts = [
    errors > 0 && plural(errors, 'errored trial'),
    unscored > 0 && plural(unscored, 'unscored trial'),
    unsure > 0 && plural(unsure, 'unsure verdict'),
  ].filter((count) => count !== false);
  return {
    id: `missing:${bundle}`,
    kind: 'missing',
    verdict: 'inconclusive',
    text: `${list.format(counts) || 'Trials that did not run'} in ${name(bundle)} could change the outcome.`,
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

const DRY_RUN: Reason = {
  id: 'dry-run',
  kind: 'dry-run',
  verdict: 'inconclusive',
  text: 'Dry run checks the wiring, not the quality, so it cannot pass the gate.',
  next: { action: 'choose-model', label: 'Choose a model' },
  waivable: false,
};

function reasonsOf(
  { suites, effects, groups, regressions, withoutCases }: GateInput['measurements'],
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
    ...cells.filter(isBlockingHarm).map((cell) => harmReason(cell, name)),
    ...suites.filter(({ bounds, threshold }) => bounds[1] < threshold).map((suite) => thresholdReason(suite, name)),
    ...regressions.filter(isBlockingHarm).map((regression) => regressionReason(regression, name)),
    ...suites.filter(({ unchecked }) => unchecked).map((suite) => noChecksReason(suite, name)),
    ...suites.filter(isOpen).map((suite) => missingReason(suite, name)),
    ...cells.filter(isSuspectedHarm).map((cell) => harmReason(cell, name)),
    ...[...withoutCases, ...(suites.length === 0 ? [AGENT_SUITE_ID] : [])].map((suite) => noCasesReason(suite, name)),
  ];
}

function waiverFor({ id, waivable, measure }: Reason, waivers: Waiver[]): Waiver | undefined {
  const stillHolds = ({ accepted }: Waiver) => accepted === undefined || !measure || measure.atBest >= accepted;
  return waivable ? waivers.findLast((waiver) => waiver.reason === id && stillHolds(waiver)) : undefined;
}

function notesOf({ measurements: { suites, effects }, plan }: GateInput, name: Name): string[] {
  const straddling = suites.filter(
    ({ score, interval, threshold }) => (score ?? -1) >= threshold && (interval?.[0] ?? 1) < threshold,
  );
  const tiny = new Set(
    effects.filter((cell) => cell.removed !== cell.suite && cell.detectable === null).map(({ suite }) => suite),
  );
  const harms = effects.filter(
    (cell) => cell.finding === 'harms' && (cell.removed === cell.suite || !isBlockingHarm(cell)),
  );
  return [
    ...straddling.map(
      ({ bundle, interval, threshold, ...counts }) =>
        `With ${sampleOf(counts)}, the true score of ${name(bundle)} could be as low as ${formatPercent(interval?.[0] ?? null)}, under its threshold of ${formatPercent(threshold)}.`,
    ),
    ...(tiny.size > 0 ? [`There are too few cases to confirm a harm to ${list.format([...tiny].map(name))}.`] : []),
    ...harms.map(
      ({ removed, suite, effect }) =>
        `${name(removed)} costs ${removed === suite ? 'its own suite' : name(suite)} ${pointsOf(effect)}.`,
    ),
    ...(plan === 'baseline' ? ['No bundle was left out, so this run cannot be released.'] : []),
  ];
}

function passed({ plan }: GateInput, waived: number): Pick<Gate, 'sentence' | 'next'> {
  const found =
    plan === 'baseline' ? 'Every suite meets its threshold' : 'Every suite meets its threshold and no harm was found';
  const next: NextStep =
    plan === 'baseline'
      ? { action: 'run', plan: 'quick', label: 'Look for harms' }
      : { action: 'release', label: 'Release' };
  return { sentence: waived > 0 ? `Nothing blocks it but ${plural(waived, 'waived reason')}.` : `${found}.`, next };
}

/** Dry run, then what fails, then what is open: the first reason that no waiver covers is the verdict. */
export function decideGate(input: GateInput): Gate {
  const name: Name = (id) => input.measurements.names[id] ?? id;
  if (input.dryRun)
    return { verdict: 'inconclusive', sentence: DRY_RUN.text, next: DRY_RUN.next, reasons: [DRY_RUN], notes: [] };
  const reasons = reasonsOf(input.measurements, name).map((reason) => ({
    ...reason,
    waiver: waiverFor(reason, input.waivers),
  }));
  const first = reasons.find(({ waiver }) => !waiver);
  const outcome = first ? { sentence: first.text, next: first.next } : passed(input, reasons.length);
  return { verdict: first?.verdict ?? 'pass', ...outcome, reasons, notes: notesOf(input, name) };
}
