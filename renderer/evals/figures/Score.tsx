import type { SuiteResult } from '#shared/evals/measurements.ts';
import { formatPercent } from '#shared/format.ts';
import { cn } from '../../ui/cn.ts';

/** A score against its threshold. The sign says what the colour says. */
export function Score({ score, threshold }: Pick<SuiteResult, 'score' | 'threshold'>) {
  if (score === null) return <span className="text-faint">unknown</span>;
  const isUnder = score < threshold;
  // Rounding must not make a miss look like a hit.
  const shown = isUnder ? Math.min(score, threshold - 0.01) : score;
  return (
    <span className={cn('whitespace-nowrap tabular-nums', isUnder && 'text-danger')}>
      <span className="font-semibold">{formatPercent(shown)}</span>
      <span className={cn('font-normal', !isUnder && 'text-faint')}>
        {isUnder ? ' < ' : ' ≥ '}
        {Math.round(threshold * 100)}
      </span>
    </span>
  );
}
