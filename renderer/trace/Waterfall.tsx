import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type MouseEvent, useEffect, useId, useLayoutEffect, useMemo, useRef } from 'react';
import { formatDuration } from '#shared/format.ts';
import type { Axis } from '#shared/runs/axis.ts';
import type { Span } from '#shared/runs/spans.ts';
import { cn } from '../ui/cn.ts';
import { extentOf, extentOfAll, type Range } from './filter.ts';
import { ROW_COLUMNS, ROW_HEIGHT, WaterfallRow } from './WaterfallRow.tsx';

const MOVES: Record<string, number> = {
  ...{ ArrowDown: 1, j: 1, PageDown: 10, End: Infinity },
  ...{ ArrowUp: -1, k: -1, PageUp: -10, Home: -Infinity },
};

/** With more steps than this across the whole run, every bar would be a dot. */
const MOST_ON_ONE_SCALE = 60;

/** Minutes and seconds in words would run into the next label. */
const shortDuration = (ms: number) => (ms < 60_000 ? formatDuration(ms) : `${(ms / 60_000).toFixed(1)} min`);

/** Shares of the visible time. Each row draws a line at the same places. */
const TICKS = [
  { at: 0, className: '' },
  { at: 0.25, className: '-translate-x-1/2 @max-xs:hidden' },
  { at: 0.5, className: '-translate-x-1/2 @max-[10rem]:hidden' },
  { at: 0.75, className: '-translate-x-1/2 @max-xs:hidden' },
  { at: 1, className: '-translate-x-full' },
];

interface WaterfallProps {
  rows: Span[];
  axis: Axis;
  whole: number;
  /** Null shows the whole run or, in a long one, the time of the steps in view. */
  zoom: Range | null;
  selected: string | null;
  marked?: string;
  collapsed: ReadonlySet<string>;
  /** Opens at the last step, and stays there while steps arrive. */
  follow: boolean;
  onSelect: (id: string | null) => void;
  onHover: (id: string | null) => void;
  onToggle: (id: string) => void;
  onShown: (range: Range) => void;
  onZoom: (factor: number, around: number) => void;
  onPan: (share: number) => void;
}

const stepAt = ({ target }: MouseEvent) =>
  (target instanceof Element && target.closest<HTMLElement>('[data-step]')?.dataset.step) || null;

export function Waterfall(props: WaterfallProps) {
  const { rows, axis, whole, zoom, selected, collapsed, follow, onSelect, onToggle, onShown, onZoom, onPan } = props;
  const name = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const ruler = useRef<HTMLSpanElement>(null);
  const isAtEnd = useRef(follow);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    useFlushSync: false,
  });
  const index = useMemo(() => rows.findIndex(({ id }) => id === selected), [rows, selected]);
  const items = virtualizer.getVirtualItems();
  const inView = items.flatMap((item) => rows[item.index] ?? []);
  const [from, to] = zoom ?? (rows.length > MOST_ON_ONE_SCALE ? extentOfAll(inView, axis, whole) : [0, whole]);
  useEffect(() => onShown([from, to]), [from, to, onShown]);

  const earlierRows = useRef(rows);
  useLayoutEffect(() => {
    // The start of a long thread arrives after its end, and must not move what is being read.
    const prepended = rows.findIndex(({ id }) => id === earlierRows.current[0]?.id);
    earlierRows.current = rows;
    if (isAtEnd.current) scroller.current?.scrollTo({ top: rows.length * ROW_HEIGHT });
    else if (prepended > 0) scroller.current?.scrollBy({ top: prepended * ROW_HEIGHT });
  }, [rows]);

  useEffect(() => {
    if (index >= 0) virtualizer.scrollToIndex(index);
  }, [index, virtualizer]);

  // React's own wheel listener is passive, and so cannot keep the window from zooming.
  useEffect(() => {
    const element = scroller.current;
    const onWheel = (event: WheelEvent) => {
      const { left = 0, width = 1 } = ruler.current?.getBoundingClientRect() ?? {};
      if (event.ctrlKey || event.metaKey) {
        event.preventDefault();
        const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
        onZoom(Math.exp(event.deltaY / 300), from + share * (to - from));
      } else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) onPan(event.deltaX / width);
    };
    element?.addEventListener('wheel', onWheel, { passive: false });
    return () => element?.removeEventListener('wheel', onWheel);
  }, [from, to, onZoom, onPan]);

  const expandedAt = (at: number) => {
    const id = rows[at]?.id ?? '';
    return collapsed.has(id) ? false : rows[at + 1]?.parent === id ? true : undefined;
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const [row, move] = [rows[index], MOVES[event.key]];
    const side = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (move) onSelect(rows[Math.min(rows.length - 1, Math.max(0, index + move))]?.id ?? null);
    else if (side && event.shiftKey) onPan(side / 4);
    else if (side && row && expandedAt(index) === side < 0) onToggle(row.id);
    else if (side === -1 && row?.parent) onSelect(row.parent);
    else return;
    event.preventDefault();
  };

  // Late in a run the times in view would all round alike, so they count from the left edge.
  const tickLabel = (at: number) => {
    const [start, time] = [axis.workAt(from), axis.workAt(from + at * (to - from))];
    return at > 0 && start > 0 ? `+${shortDuration(time - start)}` : shortDuration(time);
  };
  const share = (x: number) => (x - from) / (to - from);
  return (
    <>
      <div
        aria-hidden
        className={cn(
          ROW_COLUMNS,
          'h-6 shrink-0 items-center overflow-y-hidden border-b text-2xs text-muted [scrollbar-gutter:stable]',
        )}
      >
        <span className="pl-3">Step</span>
        <span ref={ruler} className="@container relative h-4 whitespace-nowrap tabular-nums">
          {TICKS.map(({ at, className }, index) => (
            <span key={at} className={cn('absolute', className)} style={{ left: `${at * 100}%` }}>
              {TICKS.findIndex((tick) => tickLabel(tick.at) === tickLabel(at)) === index && tickLabel(at)}
            </span>
          ))}
        </span>
        <span className="text-right">Took</span>
      </div>
      <div
        ref={scroller}
        role="tree"
        aria-label="Steps"
        aria-activedescendant={items.some((item) => item.index === index) ? `${name}${selected}` : undefined}
        tabIndex={0}
        className="min-h-0 flex-1 overflow-y-auto -outline-offset-2 [overflow-anchor:none] [scrollbar-gutter:stable]"
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isAtEnd.current = follow && scrollHeight - scrollTop - clientHeight < ROW_HEIGHT;
        }}
        onMouseMove={(event) => props.onHover(stepAt(event))}
        onMouseLeave={() => props.onHover(null)}
        onClick={(event) => {
          const id = stepAt(event);
          const isToggle = event.target instanceof Element && event.target.closest('[aria-expanded] [data-toggle]');
          if (id && isToggle) onToggle(id);
          else onSelect(id);
        }}
      >
        <div className="relative" style={{ height: rows.length * ROW_HEIGHT }}>
          {items.map(({ index: at, start }, slot) => {
            const span = rows[at];
            if (!span) return null;
            const [left, right] = extentOf(span, axis, whole);
            return (
              <WaterfallRow
                // Filling the same elements anew costs half as much as making others.
                key={slot}
                domId={`${name}${span.id}`}
                span={span}
                top={start}
                from={share(left)}
                to={share(right)}
                selected={at === index}
                marked={span.id === props.marked}
                expanded={expandedAt(at)}
              />
            );
          })}
        </div>
      </div>
    </>
  );
}
