import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { formatCount, plural } from '#shared/format.ts';
import type { Agent } from '#shared/workspace/agent.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import { api } from '../../client/api.ts';
import { bundleColor } from '../../ui/bundle-color.ts';
import { nameOf, useWorkspace } from '../../workspace/useWorkspace.ts';

export function ContextBar({ agent, off }: { agent: Agent; off: string[] }) {
  const workspace = useWorkspace();
  const bundles = agent.bundles.map(({ use }) => workspace.bundles.find(({ id }) => id === use));
  // Keyed by what is counted, so that a busy thread or an edit to another agent asks nothing again.
  const { data: split, isError } = useQuery({
    queryKey: ['context', agent.id, agent.prompt, agent.bundles, bundles.map(versionOf)],
    queryFn: () => api.threads.context({ agent: agent.id }),
    placeholderData: keepPreviousData,
    gcTime: 60_000,
  });
  const isOn = ({ id }: { id: string }) => !off.includes(id);
  const shares = (split?.bundles ?? []).map(({ id, instructions, schemas }) => ({
    id,
    name: nameOf(workspace, { kind: 'bundle', id }),
    tokens: instructions + schemas,
  }));
  const parts = [{ id: SYSTEM_ID, name: 'System prompt', tokens: split?.system ?? 0 }, ...shares.filter(isOn)].filter(
    ({ tokens }) => tokens > 0,
  );
  const total = split && shares.reduce((sum, share) => (isOn(share) ? sum : sum - share.tokens), split.total);
  const describe = ({ name, tokens }: (typeof parts)[number]) => `${name}: ${plural(tokens, 'token')}`;
  return (
    <div className="flex flex-col gap-1.5">
      <div
        data-mark
        role="img"
        aria-label={`Context. ${parts.map(describe).join(', ')}`}
        className="flex h-2 gap-0.5 overflow-hidden rounded-full empty:bg-line"
      >
        {parts.map((part) => (
          <span
            key={part.id}
            title={describe(part)}
            className="min-w-0.5 rounded-[2px]"
            style={{ flex: part.tokens, background: bundleColor(part.id) }}
          />
        ))}
      </div>
      <p className="flex justify-between text-xs text-muted tabular-nums">
        {total === undefined ? (
          <span>{isError ? 'Context size unknown' : 'Counting tokens…'}</span>
        ) : (
          <span>
            {split?.bundles.some(({ partial }) => partial) && 'At least '}
            <span className="font-medium text-ink">{formatCount(total)}</span> tokens of context
          </span>
        )}
        <span>{agent.bundles.length === 0 ? 'Drop a bundle here' : plural(agent.bundles.length, 'bundle')}</span>
      </p>
    </div>
  );
}

const versions = new WeakMap<object, number>();
let lastVersion = 0;

/** The workspace query keeps an unchanged bundle's object, so its identity stands for its content. */
function versionOf(bundle: object | undefined): number {
  if (bundle && !versions.has(bundle)) versions.set(bundle, ++lastVersion);
  return (bundle && versions.get(bundle)) ?? 0;
}
