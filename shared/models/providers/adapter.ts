import type { JsonObject } from '../../json.ts';
import type { Reasoning } from '../../workspace/agent.ts';

/** How requests to one provider are written. */
export interface Adapter {
  keyHeaders(key: string): Record<string, string>;
  /** Fields to add to every Chat Completions request. */
  fields(connection: { pinnedHost?: string }): JsonObject;
  reasoningFields(level: Reasoning): JsonObject;
  outputCap: 'max_tokens' | 'max_completion_tokens';
  /** Settings that it has no field for. */
  lacks: string[];
  /** Without it, a turn with several calls leaks all but the first into the text. */
  asksForParallelCalls: boolean;
  /** Every assistant message needs this field, even when it is empty. */
  requiredThoughts: 'reasoning_content' | null;
  /** For a tool call that another model made, and so has no signature. */
  unsignedCall: JsonObject;
  namesToolResults: boolean;
  /** It cuts a prompt that is longer than its context, and says nothing. This is its usual context. */
  silentContext: number | null;
}

/** Plain Chat Completions: it sends only what the user set. */
export const PLAIN: Adapter = {
  keyHeaders: (key) => ({ authorization: `Bearer ${key}` }),
  fields: () => ({}),
  reasoningFields: (level) => ({ reasoning_effort: level }),
  outputCap: 'max_tokens',
  lacks: [],
  asksForParallelCalls: false,
  requiredThoughts: null,
  unsignedCall: {},
  namesToolResults: false,
  silentContext: null,
};
