import { ShieldAlert, ShieldCheck, X } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { plural } from '#shared/format.ts';
import type { ConsentRequest } from '#shared/tools/consent.ts';
import { useCommands } from '../client/commands.ts';
import { useRoute } from '../client/route.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { closeTrustDialog, isPending, openTrustDialog, useConsentRequests, useTrustDialog } from './trust/consent.ts';

const TrustDialog = lazy(() => import('./trust/TrustDialog.tsx'));

function wishOf(pending: ConsentRequest[]): string {
  const commands = new Set(pending.flatMap(({ command }) => command ?? [])).size;
  const hosts = new Set(pending.flatMap((request) => request.hosts)).size;
  return [commands && `run ${plural(commands, 'command')}`, hosts && `reach ${plural(hosts, 'host')}`]
    .filter(Boolean)
    .join(' and ');
}

export function TrustPrompt() {
  const requests = useConsentRequests();
  const { review } = useTrustDialog();
  // A tool's form says so itself, and the banner would push it down while its address is typed.
  const isInToolForm = useRoute((route) => route.screen === 'editor' && route.tab === 'tools');
  const [dismissed, setDismissed] = useState<string[]>([]);
  useCommands([
    {
      id: 'trust',
      title: 'Review allowed commands and hosts',
      group: 'Workspace',
      icon: ShieldCheck,
      run: () => openTrustDialog(),
    },
  ]);
  const pending = requests.filter(isPending);
  return (
    <>
      {!isInToolForm && pending.some(({ key }) => !dismissed.includes(key)) && (
        <Notice
          tone="warning"
          icon={ShieldAlert}
          className="shrink-0 rounded-none border-b px-4 py-1"
          action={
            <div className="flex gap-1">
              <Button size="sm" onClick={() => openTrustDialog()}>
                Review
              </Button>
              <IconButton
                size="sm"
                icon={X}
                label="Hide for now"
                onClick={() => setDismissed(pending.map(({ key }) => key))}
              />
            </div>
          }
        >
          This workspace wants to {wishOf(pending)}. Nothing happens until you allow it.
        </Notice>
      )}
      <Suspense>{review && <TrustDialog requests={requests} only={review.only} onClose={closeTrustDialog} />}</Suspense>
    </>
  );
}
