import { z } from 'zod';
import { type Reasoning, reasoningSchema } from '../workspace/agent.ts';
import type { Difference, Interval, Metrics, SuiteResult } from './measurements.ts';
import { jobOptionsSchema } from './run.ts';
import type { Job } from '../jobs/job.ts';

/** An agent's config, optionally on another model or reasoning level. */
const contenderSchema = z.object({
  agent: z.string(),
  model: z.string().optional(),
  reasoning: reasoningSchema.optional(),
});

export const compareRequestSchema = jobOptionsSchema.extend({
  contenders: z.array(contenderSchema).min(2).max(24),
  trials: z.number().int().min(1).max(100).optional(),
});

export type CompareRequest = z.infer<typeof compareRequestSchema>;

export interface ContenderResult {
  label: string;
  agent: string;
  model: string;
  reasoning?: Reasoning;
  dryRun: boolean;
  /** The mean over all cases. */
  score: number | null;
  interval: Interval | null;
  /** Every suite reaches its threshold, whatever the missing results would have been. Never on Dry run. */
  passes: boolean;
  /** Per trial, reused ones included. */
  metrics: Metrics;
  suites: SuiteResult[];
  /** Its score − the first contender's. Null on the first. */
  versusFirst: Difference | null;
}

export interface Comparison extends Job {
  /** The cases that every contender has. */
  cases: number;
  names: Record<string, string>;
  contenders: ContenderResult[];
  /** The place in `contenders` of the cheapest that passes, among those with a known price. */
  cheapest: number | null;
  sentence: string | null;
}
