import type { ReactNode } from 'react';
import { bundleColor } from './bundle-color.ts';
import { cn } from './cn.ts';

export function BundleDot({ id, className }: { id: string | null; className?: string }) {
  return (
    <span
      className={cn('inline-block size-2 shrink-0 rounded-[3px]', className)}
      style={{ background: bundleColor(id) }}
    />
  );
}

/** A bundle's name behind its colour. */
export function BundleChip({
  id,
  className,
  children,
}: {
  id: string | null;
  className?: string;
  children: ReactNode;
}) {
  return (
    <span className={cn('inline-flex max-w-full min-w-0 items-center gap-1.5', className)}>
      <BundleDot id={id} />
      <span className="truncate">{children}</span>
    </span>
  );
}
