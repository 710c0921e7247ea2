import { z } from 'zod';
import { StudioError } from '#shared/errors.ts';
import { BUILT_IN } from '#shared/models/built-in.ts';
import { splitRef } from '#shared/models/capabilities.ts';
import { DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import type { Host } from '../host/host.ts';
import { fileProblem } from './built-in/library.ts';
import { runtimeFor } from './built-in/runtime.ts';
import { type Endpoint, readJson } from './endpoint.ts';
import { ModelError } from './model.ts';
import { withRetries } from './retry.ts';
import { modelsSettingsOf } from './settings.ts';
import { connectTo, flagTarget, namedTarget, type Target } from './target.ts';

const BATCH_SIZE = 64;

const replySchema = z.object({
  data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()) })),
});

/** `--model` names a chat model, so only the endpoint of the flags applies here. Dry run calls nobody. */
function embeddingTarget(host: Host, ref: string): Target {
  const { baseUrl, model } = host.options.modelOverride ?? {};
  const parts = splitRef(ref);
  if (parts?.connection !== BUILT_IN) {
    if (baseUrl) return flagTarget(host, { baseUrl, model: parts?.model ?? ref });
    if (model === DRY_RUN_MODEL) return { kind: 'dry-run', ref: model, isFallback: false };
  }
  return namedTarget(host, modelsSettingsOf(host).read(), ref);
}

async function embedBatch(endpoint: Endpoint, model: string, input: string[], signal?: AbortSignal) {
  const response = await endpoint.request('embeddings', { model, input, encoding_format: 'float' }, signal);
  const { data = [] } = replySchema.safeParse(await readJson(endpoint, response)).data ?? {};
  if (data.length !== input.length) {
    throw new ModelError('provider', `${endpoint.name} gave ${data.length} embeddings for ${input.length} texts.`);
  }
  return data.sort((a, b) => a.index - b.index).map(({ embedding }) => embedding);
}

/** Fails if there is no such connection, key or file. It calls nobody. */
export async function requireEmbeddingModel(host: Host, ref: string): Promise<void> {
  const target = embeddingTarget(host, ref);
  if (target.kind === 'remote') await connectTo(host, target);
  const problem = target.kind === 'built-in' && fileProblem(host, target.file, 'embedding');
  if (problem) throw new StudioError('invalid', problem);
}

/** One vector for each text, in their order. */
export async function embed(host: Host, ref: string, texts: string[], signal?: AbortSignal): Promise<number[][]> {
  const target = embeddingTarget(host, ref);
  if (target.kind === 'dry-run') throw new StudioError('unavailable', 'Dry run makes no embeddings.');
  if (target.kind === 'built-in') {
    const problem = fileProblem(host, target.file, 'embedding');
    if (problem) throw new StudioError('invalid', problem);
    return (await Array.fromAsync(
      runtimeFor(host, target.file.path).run({ type: 'embed', texts }, signal),
    )) as number[][];
  }
  const { endpoint } = await connectTo(host, target);
  const vectors: number[][] = [];
  for (let start = 0; start < texts.length; start += BATCH_SIZE) {
    const batch = texts.slice(start, start + BATCH_SIZE);
    vectors.push(...(await withRetries(() => embedBatch(endpoint, target.model, batch, signal), signal)));
  }
  return vectors;
}
