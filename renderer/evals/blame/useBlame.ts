import { useQuery } from '@tanstack/react-query';
import type { Blame } from '#shared/evals/blame.ts';
import { rpc } from '../../client/api.ts';

export function useBlame(agent: string, bundle: string | undefined, suite: string): Blame | undefined {
  const { data } = useQuery(rpc.evals.blames.queryOptions({ input: { agent } }));
  return data?.find((blame) => blame.bundle === bundle && blame.suite === suite);
}
