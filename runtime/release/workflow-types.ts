import type { FollowUpAccess, MemoryAccess } from './lasting-types.ts';
import type { LoadOptions } from './types.ts';

/** What a run waits for. A `doubt` is an outside call whose outcome is unknown, and takes one of its `options`. */
export interface WorkflowWait {
  id: string;
  type: 'approval' | 'question' | 'doubt' | 'pause';
  step: string;
  /** The title of the list's item that waits. */
  item?: string;
  text: string;
  /** What an approval step puts before the person. */
  shown?: string;
  tool?: string;
  arguments?: unknown;
  options?: string[];
  event?: string;
  /** ISO 8601. */
  until?: string;
}

export interface WorkflowRun {
  id: string;
  status: 'running' | 'waiting' | 'completed' | 'declined' | 'cancelled' | 'failed';
  /** The result as text. */
  output: string;
  /** The result, where it is not text. */
  value?: unknown;
  /** The passages that the result or a wait cites, from whichever step. */
  sources: { id: string; title: string; location: string; passage: string }[];
  /** The paths in its file area. */
  files: string[];
  waits: WorkflowWait[];
  /** The tokens of all its steps so far. Null if a provider reported none. */
  usage: { input: number; cached: number; cacheWrite: number; output: number; reasoning: number } | null;
  error?: string;
}

export interface WorkflowStart {
  context?: Record<string, string | number | boolean>;
  /** For the file area, by path. */
  files?: Record<string, string | Uint8Array>;
}

export interface WorkflowLoadOptions extends Omit<LoadOptions, 'approve' | 'answer' | 'streamAtOnce'> {
  /** The folder that keeps runs across restarts. Without it they end with `close`. */
  runs?: string;
  /** Called whenever a run waits or ends, also after it went on by itself. */
  onRun?: (run: WorkflowRun) => void;
}

/** Each promise resolves once the run waits or has ended. */
export interface LoadedWorkflow {
  number: number | null;
  unbound: string[];
  notices: string[];
  start: (inputs?: Record<string, unknown>, more?: WorkflowStart) => Promise<WorkflowRun>;
  get: (id: string) => WorkflowRun;
  respond: (id: string, response: { wait: string; approved?: boolean; answer?: string }) => Promise<WorkflowRun>;
  /** The run keeps the event until a step waits for it. `wait` names the one of several waits that it is for. */
  send: (id: string, event: string, data?: unknown, to?: { wait?: string }) => Promise<WorkflowRun>;
  /** Tries a failed step again. */
  resume: (id: string) => Promise<WorkflowRun>;
  cancel: (id: string) => Promise<WorkflowRun>;
  readFile: (id: string, path: string) => Uint8Array;
  memory: MemoryAccess;
  followUps: FollowUpAccess;
  close: () => Promise<void>;
}
