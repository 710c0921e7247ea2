import type { Job } from '../jobs/job.ts';

/** What the model's check would take, worked out without calling the model. */
export interface DeepEstimate {
  /** `connection/model` for each model that would be called. */
  models: string[];
  /** Agents whose text has not been checked yet. The others cost nothing. */
  agents: string[];
  cachedAgents: string[];
  /** The first pass. Each suspected conflict adds one small call to confirm it. */
  calls: number;
  inputTokens: number;
  /** US dollars for the first pass and a typical number of confirmations. Null if a model has no known price. */
  cost: number | null;
}

export type DeepStatus = { agent: string } & (
  | { state: 'unchecked' }
  | { state: 'running'; job: Job }
  /** `stale`: the text changed since. Findings whose two sentences are unchanged still show. */
  | { state: 'done' | 'stale'; model: string; checkedAt: number; found: number; cost: number | null }
  /** It stopped short, and its job can be resumed. */
  | { state: 'failed'; error: string; job: Job }
);
