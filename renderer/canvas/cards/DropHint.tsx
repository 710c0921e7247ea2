import { useQuery } from '@tanstack/react-query';
import { rpc } from '../../client/api.ts';
import { FindingBadges } from '../FindingBadges.tsx';
import type { CardData } from '../graph.ts';

/** Shown on an agent while a bundle hovers over it, with the conflicts that dropping it would bring. */
export function DropHint({ agent, bundle }: { agent: NonNullable<CardData['agent']>; bundle: string }) {
  const isUsed = agent.bundles.some(({ use }) => use === bundle);
  const input = { agent: agent.id, bundles: [bundle] };
  const brings = useQuery(rpc.conflicts.preview.queryOptions({ input, enabled: !isUsed, gcTime: 0 })).data?.[bundle];
  return (
    <span role="status" className="absolute -top-8 left-0 flex items-center gap-1.5">
      <span className="rounded-md bg-accent-solid px-2 py-0.5 text-xs font-medium text-white">
        {isUsed ? `${agent.name} has this bundle already` : 'Drop to add the bundle'}
      </span>
      <FindingBadges findings={brings ?? []} form="words" />
    </span>
  );
}
