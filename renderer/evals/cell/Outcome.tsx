import { Check, CircleHelp, type LucideIcon, Minus, TriangleAlert, X } from 'lucide-react';
import type { Outcome } from '#shared/evals/trial.ts';
import { cn } from '../../ui/cn.ts';
import { type Tone, toneText } from '../../ui/tone.ts';

export const OUTCOME_LOOK: Record<Outcome | 'skipped', { label: string; tone: Tone; icon: LucideIcon }> = {
  pass: { label: 'Passed', tone: 'success', icon: Check },
  fail: { label: 'Failed', tone: 'danger', icon: X },
  error: { label: 'Error', tone: 'warning', icon: TriangleAlert },
  unscored: { label: 'Unscored', tone: 'warning', icon: TriangleAlert },
  unsure: { label: 'Unsure', tone: 'warning', icon: CircleHelp },
  skipped: { label: 'Skipped', tone: 'neutral', icon: Minus },
};

export function OutcomeIcon({ outcome, className }: { outcome: keyof typeof OUTCOME_LOOK; className?: string }) {
  const { label, tone, icon: Icon } = OUTCOME_LOOK[outcome];
  return (
    <Icon
      role="img"
      aria-label={label}
      className={cn('size-3.5', toneText[tone], className)}
      style={{ strokeWidth: 2.5 }}
    />
  );
}
