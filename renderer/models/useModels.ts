import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { DEFAULT_MODEL, type Reasoning } from '#shared/workspace/agent.ts';
import { rpc } from '../client/api.ts';

export function useModelsOverview() {
  return useQuery(rpc.models.overview.queryOptions());
}

/** What a run on this model would use, with what must be said before it. */
export function useModelDescription(model: string, reasoning?: Reasoning) {
  const input = { model: model.trim() || DEFAULT_MODEL, reasoning };
  return useQuery(rpc.models.describe.queryOptions({ input, placeholderData: keepPreviousData })).data;
}
