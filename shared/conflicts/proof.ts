import type { Job } from '../jobs/job.ts';

export interface ProofAnswer {
  text: string;
  /** The tools that it called, in order. */
  calls: string[];
  /** Why the run ended with no answer. */
  error?: string;
}

export interface ProofRow {
  /** Written so that both sentences apply to it. */
  request: string;
  /** With both sentences, without the first and without the second. Null until that run is done. */
  answers: (ProofAnswer | null)[];
}

/** What the agent really does under two sentences that seem to clash. */
export interface Proof {
  job: Job;
  sentences: string[];
  rows: ProofRow[];
}
