import { describeRepairs } from '#shared/evals/harms.ts';
import type { Cell, Difference, Interval } from '#shared/evals/measurements.ts';
import { formatPercent, formatPoints, plural } from '#shared/format.ts';

export function scoreRange(interval: Interval | null): string {
  return interval ? `${Math.round(interval[0] * 100)}–${formatPercent(interval[1])}` : 'unknown';
}

export function describeDifference({
  effect,
  interval,
  cases,
}: Pick<Difference, 'effect' | 'interval' | 'cases'>): string {
  if (effect === null) return 'not measured yet';
  const range = interval ? `95% interval ${formatPoints(interval[0])} to ${formatPoints(interval[1])}, ` : '';
  return `${formatPoints(effect)} points (${range}${plural(cases, 'case')})`;
}

export function describeDetectable(detectable: number | null): string {
  return detectable === null
    ? 'There are too few cases to show a harm of any size.'
    : `A harm smaller than about ${Math.round(detectable * 100)} points could go unseen with this many cases.`;
}

function explainEffect(cell: Cell, culprit: string, suite: string, isOwn: boolean): string {
  const figure = describeDifference(cell);
  if (cell.finding === 'screened')
    return `A quick look gave no reason to test this further. ${describeDetectable(cell.detectable)}`;
  if (cell.effect === null) return 'Not measured yet.';
  if (cell.finding === 'harms') return `${culprit} harms ${isOwn ? 'its own suite' : suite}: ${figure}.`;
  if (cell.finding === 'helps')
    return `${isOwn ? `${culprit} earns its tokens` : `${suite} depends on ${culprit}`}: ${figure}.`;
  const next = cell.moreCases
    ? `About ${plural(cell.moreCases, 'more case')} would settle it.`
    : describeDetectable(cell.detectable);
  return `Unclear, which is not the same as no effect: ${figure}. ${next}`;
}

/** What one cell of the matrix says, in a sentence or two. */
export function explainCell(cell: Cell, removed: string[], names: Record<string, string>): string {
  const effect = explainEffect(
    cell,
    nameOf({ names }, ...removed),
    nameOf({ names }, cell.suite),
    removed.includes(cell.suite),
  );
  if (!cell.broken) return effect;
  const repairs = describeRepairs(removed[0] ?? '', cell.broken, names);
  return cell.finding === 'harms' ? `${effect} ${repairs}` : repairs;
}

export function nameOf(run: { names: Record<string, string> }, ...ids: string[]): string {
  return ids.map((id) => run.names[id] ?? id).join(' and ');
}
