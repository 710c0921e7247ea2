import type { Shard } from '#engine/evals/store/job-types.ts';
import type { Plan } from '#shared/evals/measurements.ts';
import type { JobOptions } from '#shared/evals/run.ts';

interface JobFlags {
  concurrency?: number;
  fresh?: boolean;
  maxAge?: number;
  maxCost?: number;
  maxTokens?: number;
}

export interface ReportFlags {
  junit?: string;
  markdown?: string;
  csv?: string;
  save?: boolean;
}

export interface EvalFlags extends JobFlags, ReportFlags {
  plan?: Plan;
  trials?: number;
  estimate?: boolean;
  resume?: boolean;
  retryErrors?: boolean;
  shard?: Shard;
  out?: string;
}

export interface BlameFlags extends JobFlags {
  bundle: string;
  suite: string;
}

export function jobOptions({ concurrency, fresh, maxAge, maxCost, maxTokens }: JobFlags): JobOptions {
  const cap = maxCost || maxTokens ? { cost: maxCost, tokens: maxTokens } : undefined;
  return { concurrency, fresh, maxAgeDays: maxAge, cap };
}
