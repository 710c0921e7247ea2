import type { JsonObject } from '#shared/json.ts';
import type { Connection } from '#shared/models/connection.ts';
import type { ProviderType } from '#shared/models/providers.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';

/** How one provider departs from plain Chat Completions. An empty row sends only what the user set. */
export interface Adapter {
  keyHeaders?(key: string): Record<string, string>;
  /** Fields to add to every Chat Completions request. */
  fields?(connection: Connection): JsonObject;
  reasoningFields?(level: Reasoning): JsonObject;
  outputCap?: 'max_completion_tokens';
  /** Settings that it has no field for. */
  lacks?: string[];
  /** Without it, a turn with several calls leaks all but the first into the text. */
  asksForParallelCalls?: true;
  /** Every assistant message needs this field, even when it is empty. */
  requiredThoughts?: 'reasoning_content';
  /** For a tool call that another model made, and so has no signature. */
  unsignedCall?: JsonObject;
  namesToolResults?: true;
  /** It cuts a prompt that is longer than its context, and says nothing. This is its usual context. */
  silentContext?: number;
  keepsFewPrompts?: true;
  /** Its id in the price list, or the models that cost nothing for a token. */
  prices?: string | { free: RegExp };
}

const EVERY_MODEL = /^/;
const OPENAI: Adapter = { fields: () => ({ store: false }), outputCap: 'max_completion_tokens', prices: 'openai' };

export const ADAPTERS: Record<ProviderType, Adapter> = {
  openai: OPENAI,
  azure: { ...OPENAI, keyHeaders: (key) => ({ 'api-key': key }), prices: 'azure' },
  openrouter: {
    fields: ({ pinnedHost }) => ({
      provider: { require_parameters: true, ...(pinnedHost && { order: [pinnedHost], allow_fallbacks: false }) },
    }),
    reasoningFields: (effort) => ({ reasoning: { effort } }),
    prices: 'openrouter',
  },
  anthropic: {
    // The list of models is not part of its compatibility layer, and takes the native headers.
    keyHeaders: (key) => ({ authorization: `Bearer ${key}`, 'x-api-key': key, 'anthropic-version': '2023-06-01' }),
    prices: 'anthropic',
  },
  gemini: {
    unsignedCall: { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } },
    namesToolResults: true,
    prices: 'google',
  },
  deepseek: {
    reasoningFields: (level) => (level === 'none' ? { thinking: { type: 'disabled' } } : { reasoning_effort: level }),
    requiredThoughts: 'reasoning_content',
    prices: 'deepseek',
  },
  ollama: {
    lacks: ['tool_choice', 'parallel_tool_calls'],
    silentContext: 4096,
    keepsFewPrompts: true,
    prices: { free: /(?<!cloud)$/ },
  },
  lmstudio: { keepsFewPrompts: true, prices: { free: EVERY_MODEL } },
  llamacpp: { asksForParallelCalls: true, keepsFewPrompts: true, prices: { free: EVERY_MODEL } },
  vllm: {
    reasoningFields: (level) => ({
      chat_template_kwargs: { enable_thinking: level !== 'none' },
      ...(level !== 'none' && { reasoning_effort: level }),
    }),
  },
  generic: {},
};
