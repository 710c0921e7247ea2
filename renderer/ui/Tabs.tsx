import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';
import { cn } from './cn.ts';

interface TabsProps<T extends string> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  tabs: readonly { value: T; label: string; count?: number }[];
  /** Shown at the end of the tab strip. */
  actions?: ReactNode;
  className?: string;
  /** The content of the current tab. */
  children: ReactNode;
}

export function Tabs<T extends string>({ label, value, onChange, tabs, actions, className, children }: TabsProps<T>) {
  return (
    <Radix.Root
      value={value}
      onValueChange={(next) => onChange(next as T)}
      className={cn('flex min-h-0 min-w-0 flex-1 flex-col', className)}
    >
      <div className="@container flex h-10 shrink-0 items-center gap-2 border-b bg-surface px-2">
        <Radix.List aria-label={label} className="flex h-full min-w-0 flex-1 overflow-x-auto [scrollbar-width:none]">
          {tabs.map((tab) => (
            <Radix.Trigger
              key={tab.value}
              value={tab.value}
              className="relative flex items-center gap-1.5 rounded-md px-2.5 font-medium whitespace-nowrap text-muted -outline-offset-4 after:absolute after:inset-x-2.5 after:bottom-0 after:h-0.5 after:rounded-full hover:text-ink data-[state=active]:text-ink data-[state=active]:after:bg-accent @max-sm:px-1.5 @max-sm:after:inset-x-1.5"
            >
              {tab.label}
              {!!tab.count && (
                <span className="text-xs font-normal text-faint tabular-nums">{tab.count.toLocaleString('en')}</span>
              )}
            </Radix.Trigger>
          ))}
        </Radix.List>
        {actions}
      </div>
      <Radix.Content value={value} className="flex min-h-0 flex-1 flex-col overflow-auto -outline-offset-2">
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
