import type { ComponentProps } from 'react';
import { cn } from '../../ui/cn.ts';
import { timedPaint } from '../../ui/paint-timing.ts';

export function CardTitle({ className, ...props }: ComponentProps<'h2'>) {
  return <h2 {...timedPaint('card')} {...props} className={cn('truncate font-semibold', className)} />;
}
