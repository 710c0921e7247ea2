import { z } from 'zod';
import { recordsPatchSchema } from '../records/records.ts';
import { reasoningSchema } from '../workspace/agent.ts';
import { parameterValuesSchema } from '../workspace/parameters.ts';
import type { RunEvent, RunStatus } from './events.ts';
import type { ArtifactRef } from './result.ts';
import type { RunTotals } from './totals.ts';
import { capSchema } from '../jobs/job.ts';

export const MAX_ATTACHMENT_BYTES = 25_000_000;

/** How a thread departs from its agent's config. */
export const threadOptionsSchema = z.object({
  /** Bundle ids, or `system`. */
  without: z.array(z.string()).optional(),
  model: z.string().optional(),
  /** Null leaves the level to the provider, whatever the agent sets. */
  reasoning: reasoningSchema.nullish(),
  /** Approved outside effects really happen. By default they are simulated. */
  live: z.boolean().optional(),
  /** Who the thread is for, such as the signed-in customer. */
  context: parameterValuesSchema.optional(),
  /** Merged into the stores before the first message, as a case's are. */
  records: recordsPatchSchema.optional(),
  /** Keep live reads for evals to replay. */
  record: z.boolean().optional(),
  /** The schedule that started it, and the cap of its first run. */
  scheduled: z.object({ id: z.string(), cap: capSchema }).optional(),
});

export type ThreadOptions = z.infer<typeof threadOptionsSchema>;
export type ThreadStatus = RunStatus | 'idle' | 'running' | 'interrupted';

export interface UserMessage {
  text: string;
  attachments?: ArtifactRef[];
  /** Tells a second try from a second message. */
  intent?: string;
}

export interface ThreadSummary {
  id: string;
  agent: string;
  title: string;
  pinned: boolean;
  status: ThreadStatus;
  options: ThreadOptions;
  /** The model that ran last, such as `dry-run`. Null before the first run. */
  model: string | null;
  /** What was known against that model's settings before it ran. */
  notices: string[];
  /** Made by another installation: it can be read and forked, but not continued. */
  foreign: boolean;
  forkedFrom: { thread: string; event: string } | null;
  /** Tells a second try at starting it from a second thread. */
  intent?: string;
  /** Sent while the agent was busy; taken at its next step. */
  queued: UserMessage[];
  totals: RunTotals;
  eventCount: number;
  createdAt: number;
  updatedAt: number;
}

export interface ThreadUpdate {
  thread: ThreadSummary;
  /** The position in the thread of the first of `events`. */
  from: number;
  events: RunEvent[];
  /** The answer that is being written now. */
  draft: string;
}

/** Part of a stored text. `text` is null if the content is not text. */
export interface BlobPage {
  text: string | null;
  bytes: number;
  /** The byte at which the next page starts. */
  next: number | null;
}

/** Tokens that an agent's first request spends before the user has said anything. */
export interface ContextSplit {
  system: number;
  bundles: {
    id: string;
    /** For an on-demand bundle, its directory entry. */
    instructions: number;
    schemas: number;
    /** What loading an on-demand bundle adds. */
    onDemand: number;
    /** It has an MCP server, whose tools are not known without starting it. */
    partial: boolean;
  }[];
  total: number;
}
