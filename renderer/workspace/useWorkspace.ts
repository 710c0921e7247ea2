import { useSuspenseQuery } from '@tanstack/react-query';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { rpc } from '../app/api.ts';

export function useWorkspace(): Workspace {
  return useSuspenseQuery(rpc.workspace.get.queryOptions()).data;
}
