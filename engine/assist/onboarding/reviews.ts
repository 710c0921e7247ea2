import { StudioError } from '#shared/errors.ts';
import type { Candidate, Outcome } from '#shared/exchange/onboarding.ts';
import type { ProposedSource } from '#shared/exchange/sourcing.ts';
import { jobStore } from '../../jobs/store.ts';
import type { Studio } from '../../studio/studio.ts';

const reviewKey = (index: number) => `review ${index}`;

/** The candidates of a job, with what a person decided about the unclear ones. */
export function withReviews(studio: Studio, job: string, candidates: Candidate[]): Candidate[] {
  return candidates.map((candidate, index) => {
    const outcome = candidate.outcome === 'unclear' && jobStore(studio).step<Outcome>(job, reviewKey(index));
    return outcome ? { ...candidate, outcome, reviewed: true } : candidate;
  });
}

export function saveReview(studio: Studio, test: ProposedSource['test'], index: number, outcome: Outcome): void {
  const candidate = test?.candidates[index];
  if (!test || !(candidate?.outcome === 'unclear' || candidate?.reviewed))
    throw new StudioError('refused', 'Only an unclear case can be reviewed.');
  jobStore(studio).saveStep(test.job.id, reviewKey(index), outcome);
  studio.host.changed('exchange');
}
