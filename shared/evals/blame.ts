import { z } from 'zod';
import type { Job } from '../jobs/job.ts';
import type { Difference, Interval } from './measurements.ts';
import { jobOptionsSchema } from './run.ts';

/** A sentence or a tool of one bundle, or a sentence of the system prompt. */
export interface Part {
  kind: 'sentence' | 'tool';
  file: string;
  line: number;
  column: number;
  /** The sentence as its author wrote it, or the tool's name. */
  text: string;
  /** What a fix replaces: the sentence, or the tool's description. */
  editable: string;
  /** A sentence's offset in the author's text; a tool's place in the bundle's list. */
  at: number;
  /** In a workflow, the agent whose prompt holds the sentence. */
  agent?: string;
}

export interface Culprit extends Part {
  /** Score with it − score without, on fresh trials. Parts of one set share the set's figure. */
  effect: number;
  interval: Interval;
  cases: number;
}

export interface BlameResult {
  /** `set`: no single part recovers the score. `unconfirmed`: fresh trials did not bear the suspects out. */
  outcome: 'single' | 'set' | 'unconfirmed' | 'no-harm';
  sentence: string;
  culprits: Culprit[];
  suspects: Part[];
}

export interface Blame extends Job {
  /** A bundle id or `system`. */
  bundle: string;
  suite: string;
  parts: Part[];
  /** The places in `parts` that are still under suspicion. It shrinks while the job runs. */
  remaining: number[];
  result: BlameResult | null;
  /** A culprit's text has changed since. */
  lapsed: boolean;
}

export interface FixSuite {
  suite: string;
  name: string;
  threshold: number;
  before: number | null;
  after: number | null;
  /** After − before. */
  change: Difference;
}

/** A trial of other wording. The workspace is untouched until it is applied. */
export interface Fix extends Job {
  blame: string;
  /** One for each culprit. Empty text removes the sentence or the tool. */
  replacements: string[];
  /** The harmed suite first. */
  suites: FixSuite[];
  sentence: string | null;
}

export const blameRequestSchema = jobOptionsSchema.extend({
  agent: z.string(),
  bundle: z.string(),
  suite: z.string(),
  /** The eval that found the harm. Default: the agent's latest. */
  run: z.string().optional(),
});

export type BlameRequest = z.infer<typeof blameRequestSchema>;
