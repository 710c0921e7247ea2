import type { Decision, PreReview, ProposedSource } from '#shared/exchange/sourcing.ts';
import { isActive } from '#shared/jobs/job.ts';
import type { Tone } from '../../ui/tone.ts';

export const ADVICE_SHOWN: Record<PreReview['advice'], { tone: Tone; title: string }> = {
  go: { tone: 'success', title: 'The rules seem to allow this use' },
  unclear: { tone: 'warning', title: 'It is unclear whether the rules allow this use' },
  stop: { tone: 'danger', title: 'The pre-review advises against this site' },
};

export const DECISION_SHOWN: Record<Decision['verdict'], { tone: Tone; label: string }> = {
  accepted: { tone: 'success', label: 'Accepted' },
  redo: { tone: 'warning', label: 'To be redone' },
  rejected: { tone: 'neutral', label: 'Rejected' },
};

/** What a card says of its source. */
export function standing({ reason, review, test, decision }: ProposedSource): {
  label: string;
  tone: Tone;
  detail?: string;
} {
  if (decision) return { ...DECISION_SHOWN[decision.verdict], detail: decision.reasons[0] };
  const { job } = test ?? review ?? {};
  if (!job) return { label: 'Needs your agreement', tone: 'accent', detail: reason };
  if (isActive(job.status)) return { label: 'Running', tone: 'neutral', detail: job.progress.stage };
  if (job.status !== 'completed') return { label: 'Stopped', tone: 'danger', detail: job.halt?.message };
  if (test) return { label: 'Needs your review', tone: 'accent', detail: 'Unclear cases decide the verdict.' };
  if (!review?.found?.site) return { label: 'Could not be read', tone: 'danger', detail: review?.found?.doubts[0] };
  return { label: 'Needs your sign-off', tone: 'accent', detail: `${ADVICE_SHOWN[review.found.advice].title}.` };
}
