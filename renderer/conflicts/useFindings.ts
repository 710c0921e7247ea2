import { useQuery } from '@tanstack/react-query';
import type { Finding } from '#shared/conflicts/finding.ts';
import { rpc } from '../client/api.ts';

const NONE: Finding[] = [];

const undismissed = (findings: Finding[]) => findings.filter(({ dismissed }) => dismissed === undefined);

/** The saved workspace's findings, without the dismissed ones. Empty until the first check is done. */
export function useFindings(): Finding[] {
  return useQuery(rpc.conflicts.findings.queryOptions({ input: {}, select: undismissed })).data ?? NONE;
}
