import { type HTMLAttributes, type KeyboardEvent, type RefObject, useLayoutEffect, useRef } from 'react';

const MOVES: Record<string, number> = {
  ...{ ArrowDown: 1, PageDown: 10, End: Infinity },
  ...{ ArrowUp: -1, PageUp: -10, Home: -Infinity },
};

interface ArrowListProps extends HTMLAttributes<HTMLElement> {
  as?: 'div' | 'ul' | 'ol';
  /** The arrows also choose the row that they reach. For rows that show something beside the list. */
  selects?: boolean;
  /** For a list that draws only some of its rows: chooses the row so many places from the selected one. */
  onStep?: (by: number) => void;
  listRef?: RefObject<HTMLElement | null>;
}

const rowsOf = (list: HTMLElement) => [...list.querySelectorAll<HTMLElement>('[data-list-row]')];

/** Leaves one row, with the other buttons of its item, for Tab to stop at. */
function keepOneStop(list: HTMLElement, selects: boolean): void {
  const rows = rowsOf(list);
  const current = rows.find((row) => row.ariaCurrent);
  const focused = rows.find((row) => (row.closest('li') ?? row).contains(document.activeElement));
  const stop = (selects ? (current ?? focused) : (focused ?? current)) ?? rows[0];
  const item = stop?.closest('li') ?? stop;
  for (const button of list.querySelectorAll('button')) button.tabIndex = item?.contains(button) ? 0 : -1;
}

/** `ListButton`s that take one press of Tab however many there are. The arrow keys move among them. */
export function ArrowList({ as: Tag = 'div', selects = false, onStep, listRef, ...rest }: ArrowListProps) {
  const ownRef = useRef<HTMLElement>(null);
  const ref = listRef ?? ownRef;
  const followed = useRef<HTMLElement>(undefined);

  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return;
    // The focus goes with the selection, whatever moved it.
    const current = rowsOf(list).find((row) => row.ariaCurrent);
    if (selects && current !== followed.current && list.contains(document.activeElement)) current?.focus();
    followed.current = current;
    keepOneStop(list, selects);
  });

  const onKeyDown = (event: KeyboardEvent<HTMLElement>) => {
    const rows = rowsOf(event.currentTarget);
    const [from, by] = [rows.findIndex((row) => row === event.target), MOVES[event.key]];
    if (from < 0 || !by || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (onStep) return onStep(by);
    const next = rows[Math.min(rows.length - 1, Math.max(0, from + by))];
    next?.focus();
    if (selects) next?.click();
  };

  return (
    <Tag
      ref={(element: HTMLElement | null) => void (ref.current = element)}
      onKeyDown={onKeyDown}
      onFocus={({ currentTarget }) => keepOneStop(currentTarget, selects)}
      {...rest}
    />
  );
}
