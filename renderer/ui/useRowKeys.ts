import { useState } from 'react';
import { moved } from './moved.ts';

/** React keys for rows that have no id. A row that is moved takes its key along, and so keeps the focus. */
export function useRowKeys(count: number): [keys: number[], move: (from: number, to: number) => void] {
  const [order, setOrder] = useState<number[]>([]);
  const keys = Array.from({ length: Math.max(count, order.length) }, (_, index) => order[index] ?? index);
  return [keys, (from, to) => setOrder(moved(keys, from, to))];
}
