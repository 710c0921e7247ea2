import { describeRepairs, isBlockingHarm, isSuspectedHarm } from '#shared/evals/harms.ts';
import { type Measurements, type Plan, sampleOf } from '#shared/evals/measurements.ts';
import type { Gate, NextStep, Reason, Waiver } from '#shared/evals/verdict.ts';
import { formatPercent, listAll, plural } from '#shared/format.ts';
import { DRY_RUN, findReasons, type Name, pointsOf } from './reasons.ts';

export interface GateInput {
  measurements: Omit<Measurements, 'context'>;
  plan: Plan;
  dryRun: boolean;
  waivers: Waiver[];
}

function waiverFor({ id, waivable, measure }: Reason, waivers: Waiver[]): Waiver | undefined {
  const stillHolds = ({ accepted }: Waiver) => accepted === undefined || !measure || measure.atBest >= accepted;
  return waivable ? waivers.findLast((waiver) => waiver.reason === id && stillHolds(waiver)) : undefined;
}

function notesOf({ measurements: { suites, effects, names }, plan }: GateInput, name: Name): string[] {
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
    ...(tiny.size > 0 ? [`There are too few cases to confirm a harm to ${listAll([...tiny].map(name))}.`] : []),
    ...harms.map(
      ({ removed, suite, effect }) =>
        `${name(removed)} costs ${removed === suite ? 'its own suite' : name(suite)} ${pointsOf(effect)}.`,
    ),
    ...effects.flatMap((cell) =>
      cell.broken && !isBlockingHarm(cell) && !isSuspectedHarm(cell)
        ? describeRepairs(cell.removed, cell.broken, names, cell.suite)
        : [],
    ),
    ...(plan === 'baseline' ? ['No bundle was left out, so this run cannot be released.'] : []),
  ];
}

function passed({ plan, measurements }: GateInput, waived: number): Pick<Gate, 'sentence' | 'next'> {
  const hasSmallHarm = measurements.effects.some((cell) => cell.finding === 'harms' || cell.broken);
  const harms = hasSmallHarm ? 'no harm reaches 10 points' : 'no harm was found';
  const found =
    plan === 'baseline' ? 'Every suite meets its threshold' : `Every suite meets its threshold and ${harms}`;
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
  const reasons = findReasons(input.measurements, name).map((reason) => ({
    ...reason,
    waiver: waiverFor(reason, input.waivers),
  }));
  const first = reasons.find(({ waiver }) => !waiver);
  const outcome = first ? { sentence: first.text, next: first.next } : passed(input, reasons.length);
  return { verdict: first?.verdict ?? 'pass', ...outcome, reasons, notes: notesOf(input, name) };
}
