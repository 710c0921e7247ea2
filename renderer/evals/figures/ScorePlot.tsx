import type { Interval } from '#shared/evals/measurements.ts';
import { formatPercent } from '#shared/format.ts';

interface PlotPoint {
  x: number;
  score: number;
  interval?: Interval | null;
  /** Shown on hover. */
  title: string;
  label?: string;
  color?: string;
  ringed?: boolean;
}

interface ScorePlotProps {
  label: string;
  points: PlotPoint[];
  xDomain: Interval;
  xTicks: { at: number; label: string }[];
  xLabel?: string;
  threshold?: number;
  joined?: boolean;
  width?: number;
  height?: number;
}

const MARGIN = { left: 42, right: 24, top: 14 };

const LABEL = { height: 14, characterWidth: 6, gap: 13 };

interface Spot {
  cx: number;
  cy: number;
  label?: string;
}

/** Puts each label beside its point, and below any earlier label that it would cover. */
function placeLabels(spots: Spot[], width: number): { x: number; y: number; anchor: 'start' | 'end' }[] {
  const taken: { left: number; right: number; y: number }[] = [];
  return spots.map(({ cx, cy, label = '' }) => {
    const length = label.length * LABEL.characterWidth;
    const fitsRight = cx + LABEL.gap + length < width;
    const left = fitsRight ? cx + LABEL.gap : cx - LABEL.gap - length;
    const box = { left, right: left + length, y: cy + 4 };
    const covers = (other: typeof box) =>
      other.left < box.right && box.left < other.right && Math.abs(other.y - box.y) < LABEL.height;
    while (taken.some(covers)) box.y += LABEL.height;
    taken.push(box);
    return fitsRight ? { x: box.left, y: box.y, anchor: 'start' } : { x: box.right, y: box.y, anchor: 'end' };
  });
}

/** Scores from 0 to 100% against anything: cost, time or context size. */
export function ScorePlot({
  label,
  points,
  xDomain: [low, high],
  xTicks,
  xLabel,
  threshold,
  joined,
  width = 760,
  height = 250,
}: ScorePlotProps) {
  const floor = height - (xLabel ? 44 : 26);
  const right = width - MARGIN.right;
  const x = (at: number) => MARGIN.left + ((at - low) / (high - low || 1)) * (right - MARGIN.left);
  const y = (score: number) => floor - score * (floor - MARGIN.top);
  const labels = placeLabels(
    points.map((point) => ({ cx: x(point.x), cy: y(point.score), label: point.label })),
    width,
  );
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${width} ${height}`}
      style={{ maxWidth: width * 1.15 }}
      className="mx-auto w-full fill-faint text-2xs tabular-nums"
    >
      {[0, 0.25, 0.5, 0.75, 1].map((score) => (
        <g key={score}>
          <path d={`M${MARGIN.left} ${y(score)}H${right}`} className="stroke-line" />
          <text x={MARGIN.left - 8} y={y(score) + 4} textAnchor="end">
            {formatPercent(score)}
          </text>
        </g>
      ))}
      {threshold !== undefined && (
        <path d={`M${MARGIN.left} ${y(threshold)}H${right}`} strokeDasharray="4 4" className="stroke-faint" />
      )}
      {xTicks.map((tick) => (
        <text key={tick.at} x={x(tick.at)} y={floor + 18} textAnchor="middle">
          {tick.label}
        </text>
      ))}
      <text x={(MARGIN.left + right) / 2} y={height - 6} textAnchor="middle">
        {xLabel}
      </text>
      {joined && (
        <polyline
          points={points.map((point) => `${x(point.x)},${y(point.score)}`).join(' ')}
          fill="none"
          strokeWidth={1.5}
          style={{ stroke: points[0]?.color ?? 'var(--color-accent)' }}
        />
      )}
      {points.map(({ interval, color = 'var(--color-accent)', ...point }, index) => {
        const [cx, cy] = [x(point.x), y(point.score)];
        return (
          <g key={index} style={{ color }}>
            <title>{point.title}</title>
            {interval && (
              <path
                d={`M${cx} ${y(interval[0])}V${y(interval[1])}`}
                stroke="currentColor"
                strokeOpacity={0.3}
                strokeWidth={4}
                strokeLinecap="round"
              />
            )}
            {point.ringed && <circle cx={cx} cy={cy} r={8} fill="none" stroke="currentColor" strokeWidth={1.5} />}
            <circle cx={cx} cy={cy} r={4} fill="currentColor" />
            <text
              x={labels[index]?.x}
              y={labels[index]?.y}
              textAnchor={labels[index]?.anchor}
              paintOrder="stroke"
              strokeWidth={4}
              className="fill-ink stroke-surface"
            >
              {point.label}
            </text>
          </g>
        );
      })}
    </svg>
  );
}
