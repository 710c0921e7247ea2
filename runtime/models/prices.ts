import type { ModelPrice } from '@pydantic/genai-prices';
import type { Price } from '#shared/models/capabilities.ts';
import type { TokenUsage } from '#shared/runs/usage.ts';

export const FREE: Price = { input: 0, output: 0 };

export interface ListPrice {
  price: Price;
  /** The price of one call, since a long prompt can fall in a dearer tier. */
  priceAt(inputTokens: number): Price;
  contextWindow: number | null;
}

/** Reasoning tokens are a part of the output, and cached tokens a part of the input, so neither is added. */
export function costAt(price: Price, { input, cached, cacheWrite, output }: TokenUsage): number {
  const perMillion =
    Math.max(0, input - cached - cacheWrite) * price.input +
    cached * (price.cached ?? price.input) +
    cacheWrite * (price.cacheWrite ?? price.input) +
    output * price.output;
  return perMillion / 1e6;
}

function tierOf(rates: ModelPrice, inputTokens: number): Price {
  const rate = (key: string) => {
    const entry = rates[key];
    return typeof entry === 'object'
      ? (entry.tiers.findLast(({ start }) => inputTokens > start)?.price ?? entry.base)
      : entry;
  };
  return {
    input: rate('input_mtok') ?? 0,
    output: rate('output_mtok') ?? 0,
    cached: rate('cache_read_mtok'),
    cacheWrite: rate('cache_write_mtok'),
  };
}

/** From the price list that ships with the studio. Nothing is fetched. */
export async function listPrice(providerId: string, model: string): Promise<ListPrice | null> {
  const { calcPrice } = await import('@pydantic/genai-prices');
  const found = calcPrice({}, model, { providerId });
  if (found?.model_price.input_mtok === undefined) return null;
  return {
    price: tierOf(found.model_price, 0),
    priceAt: (inputTokens) => tierOf(found.model_price, inputTokens),
    contextWindow: found.model.context_window ?? null,
  };
}
