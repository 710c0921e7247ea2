import { z } from 'zod';
import type { ListedModel } from '#shared/models/connection.ts';
import { REASONING_LEVELS } from '#shared/workspace/agent.ts';
import { type Endpoint, readJson } from './endpoint.ts';
import { ModelError } from './model.ts';

const maybe = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const tokens = maybe(z.number().int().positive());
/** OpenRouter gives dollars for one token, as text, and a negative number where the price varies. */
const perMillion = z.coerce
  .number<string>()
  .min(0)
  .transform((price) => Number((price * 1e6).toPrecision(10)));

/** Beyond `id`, each field is one provider's own. */
const entrySchema = z.object({
  id: z.string(),
  context_length: tokens,
  max_model_len: tokens,
  max_input_tokens: tokens,
  meta: maybe(z.object({ n_ctx: tokens })),
  architecture: maybe(z.object({ input_modalities: z.array(z.string()) })),
  reasoning: maybe(z.object({ supported_efforts: z.array(z.string()), mandatory: maybe(z.boolean()) })),
  pricing: maybe(
    z.object({
      prompt: perMillion,
      completion: perMillion,
      input_cache_read: maybe(perMillion),
      input_cache_write: maybe(perMillion),
    }),
  ),
});

function listedModel(entry: z.output<typeof entrySchema>): ListedModel {
  const { reasoning, pricing } = entry;
  return {
    id: entry.id.replace(/^models\//, ''),
    contextWindow: entry.context_length ?? entry.max_model_len ?? entry.max_input_tokens ?? entry.meta?.n_ctx,
    takesImages: entry.architecture?.input_modalities.includes('image'),
    levels:
      reasoning &&
      REASONING_LEVELS.filter((level) =>
        level === 'none' ? !reasoning.mandatory : reasoning.supported_efforts.includes(level),
      ),
    price: pricing && {
      input: pricing.prompt,
      output: pricing.completion,
      cached: pricing.input_cache_read,
      cacheWrite: pricing.input_cache_write,
    },
  };
}

export async function listModels(endpoint: Endpoint, signal: AbortSignal): Promise<ListedModel[]> {
  const body = await readJson(endpoint, await endpoint.request('models', undefined, signal));
  const list = z.array(entrySchema).safeParse('data' in body ? (body.data ?? []) : body);
  if (!list.success)
    throw new ModelError('provider', `${endpoint.name} answered with something other than a list of models.`);
  return list.data.map(listedModel);
}
