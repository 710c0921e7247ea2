import { useQuery } from '@tanstack/react-query';
import { ShieldAlert, ShieldCheck } from 'lucide-react';
import { rpc } from '../../app/api.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { openTrustDialog } from './useTrustDialog.ts';

function useRequests(bundleId: string, tool: string) {
  const { data = [] } = useQuery(rpc.tools.consents.queryOptions());
  return data.filter((request) => request.bundle === bundleId && request.tool === tool);
}

export function useNeedsConsent(bundleId: string, tool: string): boolean {
  return useRequests(bundleId, tool).some(({ state }) => state !== 'granted');
}

export function ConsentNotice({ bundleId, tool }: { bundleId: string; tool: string }) {
  const needsConsent = useNeedsConsent(bundleId, tool);
  if (useRequests(bundleId, tool).length === 0) return null;
  return (
    <Notice
      tone={needsConsent ? 'warning' : 'neutral'}
      icon={needsConsent ? ShieldAlert : ShieldCheck}
      action={
        <Button size="sm" onClick={openTrustDialog}>
          Review consent
        </Button>
      }
    >
      {needsConsent ? 'This tool reaches outside the studio only after you consent.' : 'You consented to this tool as it is now.'}
    </Notice>
  );
}
