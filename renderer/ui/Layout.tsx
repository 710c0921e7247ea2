import type { ComponentProps, ReactNode } from 'react';
import { cn } from './cn.ts';

/** The bar at the top of a screen or a pane. Children sit beside the title; actions at the far end. */
export function ScreenHeader({
  title,
  leading,
  actions,
  children,
}: {
  title: ReactNode;
  leading?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="flex h-12 shrink-0 items-center gap-2 border-b bg-surface px-4">
      {leading}
      <h1 className="min-w-0 truncate font-semibold">{title}</h1>
      {children}
      <div className="ml-auto flex shrink-0 items-center gap-2 pl-2">{actions}</div>
    </div>
  );
}

export function Card({ className, ...rest }: ComponentProps<'div'>) {
  return <div className={cn('rounded-lg border bg-surface shadow-card', className)} {...rest} />;
}

interface SectionProps {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Section({ title, hint, actions, className, children }: SectionProps) {
  return (
    <section className={cn('flex min-w-0 flex-col gap-2.5', className)}>
      <div className="flex items-center gap-2">
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">{title}</h2>
          {hint && <p className="text-xs text-muted">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** A scrolling column of sections, for forms and reports. */
export function Page({ className, children }: { className?: string; children: ReactNode }) {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className={cn('mx-auto flex max-w-3xl flex-col gap-7 p-6', className)}>{children}</div>
    </div>
  );
}

/** A row of a side list. */
export function ListButton({ selected, className, ...rest }: ComponentProps<'button'> & { selected?: boolean }) {
  return (
    <button
      type="button"
      data-list-row
      aria-current={selected || undefined}
      className={cn(
        'flex w-full items-center gap-2 rounded-md px-2 py-1.5 text-left',
        selected ? 'bg-accent-soft' : 'hover:bg-hover',
        className,
      )}
      {...rest}
    />
  );
}

/** Literal text, such as JSON or a prompt. It scrolls by keyboard too. */
export function CodeBlock({ className, ...rest }: ComponentProps<'pre'>) {
  return (
    <pre
      tabIndex={0}
      className={cn(
        'overflow-auto rounded-md border bg-sunken p-2.5 font-mono text-xs wrap-anywhere whitespace-pre-wrap',
        className,
      )}
      {...rest}
    />
  );
}
