import { useQuery, useSuspenseQuery } from '@tanstack/react-query';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { findObject } from '#shared/workspace/object-kinds.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { queryClient, rpc } from '../client/api.ts';

export const workspaceQuery = rpc.workspace.get.queryOptions();

export function suiteQuery({ kind, id }: ObjectRef) {
  return rpc.workspace.suite.queryOptions({ input: { kind, id } });
}

/** The workspace as saved. `useField` also shows what is being typed. */
export function useWorkspace(): Workspace {
  return useSuspenseQuery(workspaceQuery).data;
}

/** For event handlers, which need no subscription. */
export function currentWorkspace(): Workspace | undefined {
  return queryClient.getQueryData(workspaceQuery.queryKey);
}

/** `data` is null for an object with no suite. A broken suite gives an `error` that names file and line. */
export function useSuite(ref: ObjectRef) {
  return useQuery(suiteQuery(ref));
}

export function nameOf(workspace: Workspace | undefined, ref: ObjectRef): string {
  return findObject(workspace, ref)?.name ?? ref.id;
}
