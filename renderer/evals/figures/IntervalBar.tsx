import type { Interval } from '#shared/evals/measurements.ts';
import { clamp } from '#shared/numbers.ts';

/** Room for the dot at either end. */
const INSET = 4;

interface IntervalBarProps {
  value: number | null;
  interval: Interval | null;
  /** The values at the two ends of the bar. */
  domain: Interval;
  /** Where the tick stands: zero for an effect, the threshold for a score. */
  mark: number;
  width?: number;
  className?: string;
}

/** A dot with its 95% interval, in the current text colour. The same figures are always given in words nearby. */
export function IntervalBar({ value, interval, domain: [low, high], mark, width = 56, className }: IntervalBarProps) {
  const x = (at: number) => INSET + ((clamp(at, low, high) - low) / (high - low)) * (width - 2 * INSET);
  return (
    <svg width={width} height={14} aria-hidden className={className} style={{ flex: 'none' }}>
      <path d={`M${x(low)} 7H${x(high)}`} stroke="var(--color-line)" strokeLinecap="round" />
      <path d={`M${x(mark)} 2V12`} stroke="var(--color-line-strong)" strokeWidth={1.5} />
      {interval && (
        <path
          d={`M${x(interval[0])} 7H${x(interval[1])}`}
          stroke="currentColor"
          strokeOpacity={0.4}
          strokeWidth={3}
          strokeLinecap="round"
        />
      )}
      {value !== null && <circle cx={x(value)} cy={7} r={3} fill="currentColor" />}
    </svg>
  );
}
