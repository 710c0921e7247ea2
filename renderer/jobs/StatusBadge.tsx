import { Ban, CircleCheck, CircleHelp, CirclePause, LoaderCircle, type LucideIcon, OctagonX } from 'lucide-react';
import type { JobStatus } from '#shared/jobs/job.ts';
import type { Verdict } from '#shared/evals/verdict.ts';
import { Badge } from '../ui/Badge.tsx';
import type { Tone } from '../ui/tone.ts';

export const STATUS_LOOK: Record<Verdict | JobStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  pass: { label: 'Passed', tone: 'success', icon: CircleCheck },
  fail: { label: 'Blocked', tone: 'danger', icon: OctagonX },
  inconclusive: { label: 'Inconclusive', tone: 'warning', icon: CircleHelp },
  running: { label: 'Running', tone: 'accent', icon: LoaderCircle },
  pausing: { label: 'Pausing', tone: 'accent', icon: LoaderCircle },
  paused: { label: 'Paused', tone: 'warning', icon: CirclePause },
  interrupted: { label: 'Interrupted', tone: 'warning', icon: CirclePause },
  failed: { label: 'Stopped', tone: 'warning', icon: CirclePause },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: Ban },
  completed: { label: 'Done', tone: 'neutral', icon: CircleCheck },
};

export function StatusBadge({ status }: { status: Verdict | JobStatus }) {
  const { label, ...look } = STATUS_LOOK[status];
  return <Badge {...look}>{label}</Badge>;
}
