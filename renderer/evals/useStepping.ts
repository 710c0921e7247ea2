import { ArrowDown, ArrowUp } from 'lucide-react';
import { useState } from 'react';
import { useCommands } from '../client/commands.ts';

export function keepInView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** The selected case of a list that J and K step through. It starts at `start`. */
export function useStepping<T>(
  items: T[],
  keyOf: (item: T) => string,
  start = 0,
): [T | undefined, (item: T | undefined) => void] {
  const [key, setKey] = useState<string>();
  const found = items.findIndex((item) => keyOf(item) === key);
  const index = Math.max(0, found < 0 ? start : found);
  const select = (item: T | undefined) => void (item && setKey(keyOf(item)));
  useCommands([
    {
      id: 'next-case',
      title: 'Next case',
      group: 'Evals',
      icon: ArrowDown,
      shortcut: 'J',
      run: () => select(items[index + 1]),
    },
    {
      id: 'previous-case',
      title: 'Previous case',
      group: 'Evals',
      icon: ArrowUp,
      shortcut: 'K',
      run: () => select(items[index - 1]),
    },
  ]);
  return [items[index], select];
}
