import { History } from 'lucide-react';
import { Badge } from '../../ui/Badge.tsx';
import { StatusBadge } from '../../jobs/StatusBadge.tsx';
import { useCard } from './useCard.ts';

export function VerdictBadge({ agentId }: { agentId: string }) {
  const card = useCard(agentId);
  if (!card) return null;
  // An old verdict must not be read as one about today's config.
  if (card.gate && card.stale.length > 0) return <Badge icon={History}>Stale</Badge>;
  return <StatusBadge status={card.gate?.verdict ?? card.status} />;
}
