import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { ConsentRequest } from '#shared/tools/consent.ts';
import { rpc } from '../../client/api.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { announceGrant, isPending, requestsOf, type ToolName } from './consent.ts';
import { ConsentCard, groupRequests } from './ConsentCard.tsx';

const ADVICE =
  'Allow only what you would run yourself. A command has all your rights on this computer, and what is declared as reading runs without asking, also in evals. Any change asks again.';

interface TrustDialogProps {
  requests: ConsentRequest[];
  /** The tool to show at first. Default: the whole workspace. */
  only?: ToolName;
  onClose: () => void;
}

const keysOf = (requests: ConsentRequest[]) => ({ keys: requests.map(({ key }) => key) });

export default function TrustDialog({ requests, only, onClose }: TrustDialogProps) {
  const [showsAll, setShowsAll] = useState(false);
  const grant = useMutation(rpc.tools.grant.mutationOptions({ onSuccess: announceGrant, meta: { inlineError: true } }));
  const revoke = useMutation(rpc.tools.revoke.mutationOptions());
  const shown = showsAll ? requests : requestsOf(requests, only);
  const pending = shown.filter(isPending);
  const granted = shown.filter((request) => !isPending(request));
  const pendingGroups = groupRequests(pending);
  const grantedGroups = groupRequests(granted);
  return (
    <Dialog
      open
      size="lg"
      title="Commands and hosts"
      description={ADVICE}
      onOpenChange={onClose}
      footer={
        <>
          <div className="mr-auto flex gap-2">
            {shown.length < requests.length && (
              <Button variant="ghost" onClick={() => setShowsAll(true)}>
                Show the whole workspace
              </Button>
            )}
            {grantedGroups.length > 1 && (
              <Button variant="danger" onClick={() => revoke.mutate(keysOf(granted))}>
                Revoke all
              </Button>
            )}
          </div>
          <Button onClick={onClose}>{pending.length > 0 ? 'Not now' : 'Done'}</Button>
          {pending.length > 0 && (
            <Button
              variant="primary"
              busy={grant.isPending}
              onClick={() => grant.mutate(keysOf(pending), { onSuccess: onClose })}
            >
              {pending.length > 1 ? `Allow all ${pending.length}` : 'Allow'}
            </Button>
          )}
        </>
      }
    >
      <ErrorNotice error={grant.error} />
      {requests.length === 0 && (
        <p className="text-muted">Nothing in this workspace runs a command or reaches a host.</p>
      )}
      {pendingGroups.map((group) => (
        <ConsentCard
          key={group[0]?.key}
          group={group}
          onToggle={pendingGroups.length > 1 ? () => grant.mutate(keysOf(group)) : undefined}
        />
      ))}
      {grantedGroups.map((group) => (
        <ConsentCard key={group[0]?.key} group={group} onToggle={() => revoke.mutate(keysOf(group))} />
      ))}
    </Dialog>
  );
}
