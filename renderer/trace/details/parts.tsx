import type { ReactNode } from 'react';
import { formatCost, formatPercent } from '#shared/format.ts';
import { cacheHitRate } from '#shared/runs/totals.ts';
import type { TokenUsage } from '#shared/runs/usage.ts';
import { findObject } from '#shared/workspace/object-kinds.ts';
import { navigate } from '../../client/route.ts';
import { BundleChip } from '../../ui/BundleChip.tsx';
import { useWorkspace } from '../../workspace/useWorkspace.ts';

export type Fact = [label: string, value: ReactNode];

/** The scrolling body of the details pane. */
export function Body({ children }: { children: ReactNode }) {
  return (
    <div
      tabIndex={0}
      className="@container flex min-h-0 flex-1 flex-col gap-3.5 overflow-y-auto p-3 -outline-offset-2 *:shrink-0"
    >
      {children}
    </div>
  );
}

export function Part({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div className="flex min-h-5 items-center justify-between gap-2">
        <h3 className="truncate text-xs font-medium text-muted">{title}</h3>
        {action}
      </div>
      {children}
    </div>
  );
}

export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl className="flex flex-wrap gap-x-3.5 gap-y-2 @xl:gap-x-5">
      {facts.map(([label, value]) => (
        <div key={label} className="min-w-0">
          <dt className="text-2xs text-muted">{label}</dt>
          <dd className="font-medium wrap-anywhere tabular-nums">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** `atLeast`: there were further calls, whose usage is unknown. */
export function usageFacts(usage: TokenUsage | null, cost: number | null, { atLeast = false } = {}): Fact[] {
  const bound = atLeast ? '≥ ' : '';
  const count = (tokens: number | undefined) =>
    tokens === undefined ? 'unknown' : bound + tokens.toLocaleString('en');
  return [
    ['Tokens in', count(usage?.input)],
    ['Tokens out', count(usage?.output)],
    ...(usage?.reasoning ? [['Of which reasoning', count(usage.reasoning)] satisfies Fact] : []),
    ['Cache hits', formatPercent(cacheHitRate(usage))],
    ['Cost', (cost === null ? '' : bound) + formatCost(cost)],
  ];
}

/** Opens the bundle in its editor, if the workspace still has it. */
export function BundleLink({ id, tab }: { id: string; tab: 'instructions' | 'tools' }) {
  const target = { kind: 'bundle', id } as const;
  const bundle = findObject(useWorkspace(), target);
  if (!bundle) return <BundleChip id={id}>{id}</BundleChip>;
  return (
    <button
      type="button"
      title={`Open ${bundle.name}`}
      className="flex min-w-0 rounded text-accent hover:underline"
      onClick={() => navigate({ screen: 'editor', target, tab })}
    >
      <BundleChip id={id}>{bundle.name}</BundleChip>
    </button>
  );
}
