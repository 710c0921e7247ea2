import { ChartNoAxesGantt } from 'lucide-react';
import { type KeyboardEvent, useDeferredValue, useEffect, useMemo, useRef, useState } from 'react';
import { type Axis, axisOf } from '#shared/runs/axis.ts';
import type { EventOf, RunEvent } from '#shared/runs/events.ts';
import { spansOf } from '#shared/runs/spans.ts';
import { EmptyState } from '../ui/EmptyState.tsx';
import { isTextEntry } from '../ui/keys.ts';
import { Split } from '../ui/Split.tsx';
import { RunSummary } from './details/RunSummary.tsx';
import { StepDetails } from './details/StepDetails.tsx';
import { extentOf, filtered, isFiltering, NO_FILTER, panned, type Range, withoutCollapsed, zoomed } from './filter.ts';
import { Overview } from './Overview.tsx';
import { bundleOf } from './step.ts';
import { Toolbar } from './Toolbar.tsx';
import { Waterfall } from './Waterfall.tsx';

const TICK_MS = 250;
const HOVER_MS = 350;
const STACKED = { id: 'trace', orientation: 'vertical', firstSize: '55%', minSize: 140 } as const;
const SIDE_BY_SIDE = { id: 'trace-wide', orientation: 'horizontal', firstSize: '60%', minSize: 320 } as const;

interface TraceProps {
  events: RunEvent[];
  /** Earlier events are still on their way. */
  isPartial?: boolean;
  /** Opens at the last step, and stays there while steps arrive. */
  follow?: boolean;
  /** The id of a step's event, for a parent that selects steps too. */
  selected?: string | null;
  onSelect?: (id: string | null) => void;
  /** For little room: no summary, so the waterfall has all of it until a step is selected. */
  compact?: boolean;
  /** Puts the details beside the waterfall instead of below it. */
  wide?: boolean;
  /** The step at which this run first differs from another. */
  marked?: string;
  onFork?: (at: EventOf<'message' | 'tool-result'>) => void;
}

/** The length of the axis, which grows with the clock while a call is going on. */
function useLength(axis: Axis): number {
  const [now, setNow] = useState(0);
  useEffect(() => {
    const timer = axis.isWorking ? setInterval(() => setNow(Date.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [axis.isWorking]);
  return Math.max(1, axis.end, axis.isWorking ? axis.at(now) : 0);
}

/** The step that the pointer has come to rest on. */
function useHovered(): [string | null, (id: string | null) => void] {
  const [hovered, setHovered] = useState<string | null>(null);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const hover = (id: string | null) => {
    clearTimeout(timer.current);
    if (id === null) setHovered(null);
    else timer.current = setTimeout(() => setHovered(id), HOVER_MS);
  };
  return [hovered, hover];
}

/** A run as a waterfall above the details of one step. It fills a flex column, down to about 400px wide. */
export function Trace({
  events,
  isPartial = false,
  follow = false,
  compact = false,
  wide = false,
  marked,
  onFork,
  ...selection
}: TraceProps) {
  const spans = useMemo(() => spansOf(events), [events]);
  const axis = useMemo(() => axisOf(events), [events]);
  const bundles = useMemo(() => [...new Set(spans.flatMap((span) => bundleOf(span) ?? []))], [spans]);
  const whole = useLength(axis);
  const [filter, setFilter] = useState(NO_FILTER);
  const [zoom, setZoom] = useState<Range | null>(null);
  const [collapsed, setCollapsed] = useState<ReadonlySet<string>>(new Set());
  const [ownSelection, setOwnSelection] = useState<string | null>(null);
  const shown = useRef<Range>([0, 1]);
  const [hovered, hover] = useHovered();
  const applied = useDeferredValue(filter);
  const rows = useMemo(
    () => withoutCollapsed(filtered(spans, applied, axis), collapsed),
    [spans, applied, axis, collapsed],
  );
  const selected = selection.selected === undefined ? ownSelection : selection.selected;
  const current = useMemo(() => spans.find(({ id }) => id === (hovered ?? selected)), [spans, hovered, selected]);
  if (spans.length === 0) {
    return (
      <EmptyState icon={ChartNoAxesGantt} title="No steps yet">
        Every model call and tool call shows here as it happens.
      </EmptyState>
    );
  }

  const layout = wide ? SIDE_BY_SIDE : STACKED;
  const extent = current && extentOf(current, axis, whole);
  const select = (id: string | null) => {
    hover(null);
    (selection.onSelect ?? setOwnSelection)(id);
  };
  const zoomBy = (factor: number, pointer?: number) => {
    const [from, to] = shown.current;
    const isStepShown = extent && extent[0] >= from && extent[0] <= to;
    setZoom(zoomed([from, to], factor, pointer ?? (isStepShown ? extent[0] : (from + to) / 2), whole));
  };
  const setRange = (range: Range | null) => {
    setFilter({ ...filter, range });
    setZoom(range && [range[0], Math.max(range[1], range[0] + 1)]);
  };
  const canClear = isFiltering(filter) || zoom !== null;
  const clear = () => {
    setFilter(NO_FILTER);
    setZoom(null);
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    if (isTextEntry(event.target) || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    const [from, to] = filter.range ?? [0, whole];
    const action = {
      '+': () => zoomBy(0.5),
      '=': () => zoomBy(0.5),
      '-': () => zoomBy(2),
      '[': () => extent && setRange([extent[0], Math.max(to, extent[1])]),
      ']': () => extent && setRange([Math.min(from, extent[0]), extent[1]]),
      '/': () => event.currentTarget.querySelector('input')?.focus(),
      Escape: () => (canClear ? clear() : select(null)),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };

  return (
    <Split key={layout.id} {...layout} hideSecond={compact && !selected}>
      <div className="flex min-h-0 flex-1 flex-col bg-surface" onKeyDown={onKeyDown}>
        <Toolbar
          filter={filter}
          bundles={bundles}
          isZoomed={zoom !== null}
          onFilter={(change) => setFilter({ ...filter, ...change })}
          onZoom={zoomBy}
          onClear={canClear ? clear : undefined}
        />
        <Overview spans={spans} axis={axis} whole={whole} shown={zoom} current={current} onRange={setRange} />
        {rows.length === 0 ? (
          <p className="m-auto text-muted">No step matches.</p>
        ) : (
          <Waterfall
            {...{ rows, axis, whole, zoom, selected, marked, collapsed, follow }}
            onSelect={select}
            onHover={hover}
            onShown={(range) => void (shown.current = range)}
            onToggle={(id) => setCollapsed(collapsed.symmetricDifference(new Set([id])))}
            onZoom={zoomBy}
            onPan={(share) => zoom && setZoom(panned(zoom, share, whole))}
          />
        )}
      </div>
      <div role="group" aria-label="Details" className="flex min-h-0 flex-1 flex-col bg-surface">
        {current ? (
          <StepDetails span={current} events={events} isPartial={isPartial} onFork={onFork} />
        ) : (
          <RunSummary events={events} isPartial={isPartial} />
        )}
      </div>
    </Split>
  );
}
