import { MODEL_SETTINGS } from '#shared/advice.ts';
import { formatCount } from '#shared/format.ts';
import type { Capabilities, ModelFacts } from '#shared/models/capabilities.ts';
import type { Connection } from '#shared/models/connection.ts';
import { type ModelApi, PROVIDERS } from '#shared/models/providers.ts';
import type { Family } from '#shared/models/providers/families.ts';
import type { TokenUsage } from '#shared/runs/usage.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';
import { costAt, FREE, listPrice } from './prices.ts';

export interface Profile {
  capabilities: Capabilities;
  costOf: (usage: TokenUsage) => number | null;
  noticesAt(level: Reasoning | undefined): string[];
}

export function apiOf(connection: Connection): ModelApi {
  return connection.api ?? PROVIDERS[connection.type].apis[0];
}

function levelNotice(provider: string, model: string, level: Reasoning, levels: Reasoning[] | null, family?: Family) {
  if (levels?.includes(level)) return null;
  const remapped = family?.remaps?.[level];
  if (remapped) return `${provider} runs the reasoning level “${level}” as “${remapped}”.`;
  if (family?.ignores === 'always')
    return `${provider} ignores the reasoning level on this API: “${level}” does nothing.`;
  if (family?.ignores) return `On ${provider}, the reasoning level “${level}” may do nothing. It depends on the model.`;
  if (!levels) return null;
  const takes = levels.length > 0 ? `It takes ${levels.join(', ')}.` : 'It has no reasoning setting.';
  return `${model} is known to reject the reasoning level “${level}”. ${takes}`;
}

function chatNotice(model: string, level: Reasoning | undefined, family: Family) {
  const remedy = 'Switch the connection to the Responses API.';
  if (level && family.levelsNeedResponses?.includes(level)) {
    return `${model} rejects the reasoning level “${level}” over Chat Completions. ${remedy}`;
  }
  if (family.toolsNeedResponses && (level ?? family.defaultLevel) !== 'none') {
    return `${model} rejects tools over Chat Completions unless reasoning is “none”. ${remedy}`;
  }
  return null;
}

/** The user's word counts first, then the provider's own list, then what ships with the studio. */
export async function profileOf(connection: Connection, model: string, override: ModelFacts = {}): Promise<Profile> {
  const provider = PROVIDERS[connection.type];
  const { label, adapter } = provider;
  const listed = connection.models.find(({ id }) => id === model);
  const served = override.serves ?? model;
  const family = provider.families.find(({ match }) => match.test(served));
  const prices = provider.prices ?? family?.prices;
  const list = typeof prices === 'string' ? await listPrice(prices, served) : null;
  const isFree = typeof prices === 'object' && prices.free.test(served);
  const flatPrice = override.price ?? listed?.price ?? (isFree ? FREE : undefined);

  const capabilities: Capabilities = {
    levels: override.levels ?? listed?.levels ?? family?.levels ?? null,
    defaultLevel: family?.defaultLevel ?? null,
    contextWindow: override.contextWindow ?? listed?.contextWindow ?? list?.contextWindow ?? null,
    maxOutput: override.maxOutput ?? null,
    takesImages: override.takesImages ?? listed?.takesImages ?? family?.takesImages ?? false,
    price: flatPrice ?? list?.price ?? null,
  };
  const contextNotice =
    adapter.silentContext &&
    capabilities.contextWindow === null &&
    `${label} may be running with a context of ${formatCount(adapter.silentContext)} tokens, and cuts longer prompts. Raise it in ${label}, then enter it under ${MODEL_SETTINGS}, Model details.`;

  return {
    capabilities,
    costOf(usage) {
      const price = flatPrice ?? list?.priceAt(usage.input);
      return price ? costAt(price, usage) : null;
    },
    noticesAt: (level) =>
      [
        level && levelNotice(label, served, level, capabilities.levels, family),
        family && apiOf(connection) === 'chat' && chatNotice(served, level, family),
        contextNotice,
      ].filter((notice) => typeof notice === 'string'),
  };
}
