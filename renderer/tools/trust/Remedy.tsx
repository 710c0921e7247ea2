import { MODEL_SETTINGS, REVIEW_TRUST } from '#shared/advice.ts';
import { navigate } from '../../client/route.ts';
import { Button } from '../../ui/Button.tsx';
import { openTrustDialog } from './consent.ts';

const REMEDIES = [
  { advice: REVIEW_TRUST, label: 'Review…', run: () => openTrustDialog() },
  {
    advice: MODEL_SETTINGS,
    label: 'Model settings',
    run: () => navigate({ screen: 'settings', section: 'models' }),
  },
];

/** A button to the place that a message from the engine sends the user to, if it names one. */
export function Remedy({ message }: { message: string }) {
  const remedy = REMEDIES.find(({ advice }) => message.includes(advice));
  if (!remedy) return null;
  return (
    <Button size="sm" onClick={remedy.run}>
      {remedy.label}
    </Button>
  );
}
