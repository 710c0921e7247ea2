import { replaceEqualDeep } from '@tanstack/react-query';
import { useLayoutEffect, useMemo, useRef } from 'react';

/** The items, with last time's object for each that is equal to it, so that a save draws only what it changed. */
export function useUnchanged<T extends { id: string }>(items: T[]): T[] {
  const drawn = useRef<T[]>([]);
  const kept = useMemo(() => {
    const before = new Map(drawn.current.map((item) => [item.id, item]));
    return items.map((item) => replaceEqualDeep(before.get(item.id), item));
  }, [items]);
  useLayoutEffect(() => void (drawn.current = kept), [kept]);
  return kept;
}
