import { type PointerEvent, useMemo, useState } from 'react';
import type { Axis } from '#shared/runs/axis.ts';
import type { Span } from '#shared/runs/spans.ts';
import { extentOf, type Range } from './filter.ts';
import { colorOf } from './step.ts';

const COLUMNS = 400;
const MIN_DRAG = 0.005;
const LANES: Partial<Record<Span['kind'], number>> = { model: 6, tool: 15, approval: 24, question: 24, wait: 24 };

interface OverviewProps {
  spans: Span[];
  axis: Axis;
  whole: number;
  /** What the waterfall shows, if not the whole. */
  shown: Range | null;
  current: Span | undefined;
  onRange: (range: Range | null) => void;
}

/** One path per colour, with at most one mark per column, however many steps there are. */
function pathsOf(spans: Span[], axis: Axis, whole: number): [color: string, path: string][] {
  const marks = new Map<string, Set<string>>();
  for (const span of spans) {
    const lane = LANES[span.kind];
    if (lane === undefined) continue;
    const [from = 0, to = 0] = extentOf(span, axis, whole).map((x) => Math.round((x / whole) * COLUMNS));
    const color = colorOf(span);
    marks.set(color, (marks.get(color) ?? new Set<string>()).add(`M${from} ${lane}h${Math.max(1, to - from - 0.5)}`));
  }
  return [...marks].map(([color, path]) => [color, [...path].join('')]);
}

/** The whole run at a glance. Dragging across it picks a time range; a click drops the range. */
export function Overview({ spans, axis, whole, shown, current, onRange }: OverviewProps) {
  const paths = useMemo(() => pathsOf(spans, axis, whole), [spans, axis, whole]);
  const [drag, setDrag] = useState<Range | null>(null);
  const positionOf = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.min(1, Math.max(0, (clientX - left) / width)) * whole;
  };
  const dragged: Range | null = drag && [Math.min(...drag), Math.max(...drag)];
  const place = ([from, to]: Range) => ({ left: `${(from / whole) * 100}%`, width: `${((to - from) / whole) * 100}%` });
  const frame = dragged ?? shown;
  return (
    <div className="shrink-0 border-b bg-sunken px-3">
      <div
        role="img"
        aria-label="Overview of the run"
        title="Drag to pick a time range"
        className="relative h-8 cursor-col-resize touch-none select-none"
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setDrag([positionOf(event), positionOf(event)]);
        }}
        onPointerMove={(event) => drag && setDrag([drag[0], positionOf(event)])}
        onPointerCancel={() => setDrag(null)}
        onPointerUp={() => {
          onRange(dragged && dragged[1] - dragged[0] > whole * MIN_DRAG ? dragged : null);
          setDrag(null);
        }}
      >
        {current && (
          <div className="absolute inset-y-0 min-w-px bg-line" style={place(extentOf(current, axis, whole))} />
        )}
        <svg viewBox={`0 0 ${COLUMNS} 32`} preserveAspectRatio="none" className="relative size-full">
          {paths.map(([color, path]) => (
            <path key={color} d={path} transform="translate(0 1)" strokeWidth={5} style={{ stroke: color }} />
          ))}
        </svg>
        {frame && <div className="absolute inset-y-0 border-x border-accent bg-accent-solid/15" style={place(frame)} />}
      </div>
    </div>
  );
}
