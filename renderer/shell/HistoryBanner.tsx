import { useMutation, useQuery } from '@tanstack/react-query';
import { rpc } from '../client/api.ts';
import { Button } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { mendHistory } from './folders.ts';

const REMEDIES = { 'start-anew': 'Start a new history', reopen: 'Reopen the workspace' };

/** Editing goes on without a history, so its faults would otherwise show only when something is run. */
export function HistoryBanner() {
  const { data: fault } = useQuery(rpc.app.historyFault.queryOptions());
  const mend = useMutation({ mutationFn: mendHistory });
  if (!fault) return null;
  const action = (
    <Button size="sm" busy={mend.isPending} onClick={() => mend.mutate()}>
      {REMEDIES[fault.remedy]}
    </Button>
  );
  return (
    <Notice tone="warning" className="rounded-none border-b" action={action}>
      {fault.message}
    </Notice>
  );
}
