import type { JsonObject } from '#shared/json.ts';
import type { ChatBody } from '../wire/chat-request.ts';
import type { ModelFailure } from '../model.ts';

/** Greedy decoding makes small reasoning models repeat themselves. */
export const SAMPLING = { temperature: 0.6, topK: 20, topP: 0.95, minP: 0 };

/** Follows the model's name. */
export const NO_TOOLS =
  'cannot call tools here: its chat template has no place for them, or writes calls in a form that the built-in runtime does not read. Choose another model for an agent with tools.';

export type RuntimeBody = ChatBody & {
  max_tokens?: number;
  temperature?: number;
  enable_thinking: boolean;
  reasoning_effort?: string;
  thinking_budget_tokens?: number;
  /** `auto`, `required`, `none` or the name of a tool. */
  tool_choice?: string;
  parallel_tool_calls?: boolean;
  answer_schema?: JsonObject;
};

export type Job =
  { type: 'inspect' } | { type: 'chat'; body: RuntimeBody; contextSize: number } | { type: 'embed'; texts: string[] };

export interface Order {
  path: string;
  job: Job;
  /** Without it, the runtime takes the cores that are free. */
  threads?: number;
}

export type ToRuntime = { id: number } & (Order | { cancel: true });

/** A job sends any number of pieces and then ends. */
export type FromRuntime = { id: number } & (
  { piece: object } | { error: string; failure: ModelFailure } | { done: true }
);

export interface Inspection {
  purpose: 'chat' | 'embedding';
  contextWindow: number;
  /** False where its chat template has no place for thoughts. One that has may still never use it. */
  thinks: false | null;
  callsTools: boolean;
}
