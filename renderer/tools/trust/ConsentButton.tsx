import { ShieldAlert, ShieldCheck } from 'lucide-react';
import { Button } from '../../ui/Button.tsx';
import { useConsent } from './consent.ts';

export function ConsentButton({ bundleId, tool }: { bundleId: string; tool: string }) {
  const { isAsked, isMissing, review } = useConsent(bundleId, tool);
  if (!isAsked) return null;
  return isMissing ? (
    <Button size="sm" icon={ShieldAlert} className="text-warning" onClick={review}>
      Needs your consent
    </Button>
  ) : (
    <Button size="sm" variant="ghost" icon={ShieldCheck} onClick={review}>
      Allowed
    </Button>
  );
}
