import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { cn } from './cn.ts';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  /** The one next step. */
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, action, className, children }: EmptyStateProps) {
  return (
    <div className={cn('m-auto flex max-w-md flex-col items-center p-8 text-center', className)}>
      <div className="mb-4 grid size-11 place-items-center rounded-xl border bg-raised text-muted shadow-card">
        <Icon className="size-5" />
      </div>
      <h2 className="text-base font-semibold">{title}</h2>
      {children && <div className="mt-1 text-pretty wrap-anywhere text-muted">{children}</div>}
      {action && <div className="mt-5 flex gap-2">{action}</div>}
    </div>
  );
}
