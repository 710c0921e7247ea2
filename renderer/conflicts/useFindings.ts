import { useQuery } from '@tanstack/react-query';
import type { Finding, FindingsSoFar } from '#shared/conflicts/finding.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { rpc } from '../client/api.ts';

const NONE: Finding[] = [];

/** Each call takes the check further, so it is asked again until it is done. */
export const UNTIL_CHECKED = {
  refetchInterval: ({ state }: { state: { data?: FindingsSoFar; error: unknown } }) =>
    state.data?.checking && !state.error ? 10 : false,
  refetchIntervalInBackground: true,
} as const;

const undismissed = ({ findings }: FindingsSoFar) => findings.filter(({ dismissed }) => dismissed === undefined);

/** The saved workspace's findings so far, without the dismissed ones. */
export function useFindings(): Finding[] {
  const options = rpc.conflicts.findingsSoFar.queryOptions({ input: {}, select: undismissed });
  return useQuery({ ...options, ...UNTIL_CHECKED }).data ?? NONE;
}

/** Whether more findings may yet come for an agent or a bundle. */
export function useIsChecking({ kind, id }: ObjectRef): boolean {
  const select = ({ checking }: FindingsSoFar) =>
    checking?.objects.some((own) => own.kind === kind && own.id === id) ?? false;
  const { data, isPending } = useQuery(rpc.conflicts.findingsSoFar.queryOptions({ input: {}, select }));
  return data ?? isPending;
}
