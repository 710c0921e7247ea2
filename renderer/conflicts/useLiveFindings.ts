import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { rpc } from '../client/api.ts';
import { useSettled } from '../ui/useSettled.ts';

/** Every finding of the workspace, with one text as it stands in the editor. Longer texts wait longer for a pause. */
export function useLiveFindings(target: ObjectRef, text: string) {
  const settledText = useSettled(text, 80 + text.length / 2000);
  const { data, error, isPlaceholderData } = useQuery(
    rpc.conflicts.findings.queryOptions({
      input: { drafts: [{ target, text: settledText }] },
      placeholderData: keepPreviousData,
      gcTime: 0,
    }),
  );
  return { findings: data, error, settledText, isCurrent: !isPlaceholderData && settledText === text };
}
