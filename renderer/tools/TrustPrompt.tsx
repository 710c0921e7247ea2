import { useQuery } from '@tanstack/react-query';
import { ShieldAlert, ShieldCheck, X } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { plural } from '#shared/format.ts';
import type { ConsentRequest } from '#shared/tools/consent.ts';
import { rpc } from '../app/api.ts';
import { useCommands } from '../app/commands.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { openTrustDialog, useTrustDialog } from './trust/useTrustDialog.ts';

const TrustDialog = lazy(() => import('./trust/TrustDialog.tsx'));

function wishOf(pending: ConsentRequest[]): string {
  const commands = new Set(pending.flatMap(({ command }) => command ?? [])).size;
  const hosts = new Set(pending.flatMap((request) => request.hosts)).size;
  return [commands && `run ${plural(commands, 'command')}`, hosts && `reach ${plural(hosts, 'host')}`].filter(Boolean).join(' and ');
}

export function TrustPrompt() {
  const { data: requests = [] } = useQuery(rpc.tools.consents.queryOptions());
  const isOpen = useTrustDialog();
  const [dismissed, setDismissed] = useState<string[]>([]);
  useCommands([{ id: 'trust', title: 'Review allowed commands and hosts', group: 'Workspace', icon: ShieldCheck, run: openTrustDialog }]);
  const pending = requests.filter(({ state }) => state !== 'granted');
  return (
    <>
      {pending.some(({ key }) => !dismissed.includes(key)) && (
        <Notice
          tone="warning"
          icon={ShieldAlert}
          className="shrink-0 rounded-none border-b px-4 py-1"
          action={
            <div className="flex gap-1">
              <Button size="sm" onClick={openTrustDialog}>
                Review
              </Button>
              <IconButton size="sm" icon={X} label="Hide for now" onClick={() => setDismissed(pending.map(({ key }) => key))} />
            </div>
          }
        >
          This workspace wants to {wishOf(pending)}. That waits for your consent.
        </Notice>
      )}
      <Suspense>{isOpen && <TrustDialog requests={requests} onClose={() => useTrustDialog.setState(false, true)} />}</Suspense>
    </>
  );
}
