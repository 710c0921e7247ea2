import type { ComponentProps } from 'react';
import { cn } from '../../ui/cn.ts';

/** Makes the browser note when a card was first painted, which is what the launch benchmark reads. */
const TIMED = { elementtiming: 'card' };

export function CardTitle({ className, ...props }: ComponentProps<'h2'>) {
  return <h2 {...TIMED} {...props} className={cn('truncate font-semibold', className)} />;
}
