import type { Adapter } from './adapter.ts';
import type { Family } from './families.ts';

/** OpenAI's Chat Completions and Responses, and Anthropic's Messages. */
export const MODEL_APIS = ['chat', 'responses', 'messages'] as const;

export type ModelApi = (typeof MODEL_APIS)[number];

/** All that the studio knows of one provider. No member is optional, so that none can be forgotten. */
export interface Provider {
  label: string;
  /** For a kind of server that has no name: what a message, a title and a new connection call it. */
  unnamed: { subject: string; object: string; id: string } | null;
  /** Its usual address, or an example where every user has their own. */
  address: string;
  isExampleAddress: boolean;
  /** The first is the default. */
  apis: [ModelApi, ...ModelApi[]];
  /** Null where no key is required. The variable's key goes only to the origin of `address` and to `ownOrigins`. */
  keyVariable: string | null;
  ownOrigins: RegExp | null;
  /** Shown when a user connects. */
  advice: string | null;
  /** Null unless it spreads calls over hosts, one of which can be pinned. */
  pinnedHostHint: string | null;
  /** Offered before the provider has been asked for its list. The first is suggested as the default. */
  suggested: string[];
  /** False where its list names what could be deployed. */
  listsCallableModels: boolean;
  /** The first that matches a model holds. */
  families: Family[];
  /** Its id in the price list, or the models that cost nothing for a token. */
  prices: string | { free: RegExp } | null;
  /** It caches only its latest prompts and is slow to read another. */
  keepsFewPrompts: boolean;
  /** The models whose thinking never comes as text. Null where any model may be served under any name. */
  thinksApart: RegExp | null;
  adapter: Adapter;
}
