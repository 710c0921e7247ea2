import { useQuery } from '@tanstack/react-query';
import type { EvalCard } from '#shared/evals/run.ts';
import { rpc } from '../../client/api.ts';

/** The agent's latest run. Null if it has none; undefined until that is known. */
export function useCard(agentId: string): EvalCard | null | undefined {
  return useQuery(rpc.evals.cards.queryOptions({ select: (cards) => cards[agentId] ?? null })).data;
}
