import { chooseModel } from '#runtime/models/choose.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { StudioError } from '#shared/errors.ts';
import type { Release } from '#shared/evals/release.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';
import { Studio } from '../studio/studio.ts';

/** A model as a job's spec records it. */
export interface FrozenModel {
  ref: string;
  reasoning?: Reasoning;
  identity: string;
  endpoint?: string;
  dryRun: boolean;
  settings: Record<string, unknown>;
  facts?: Release['modelFacts'];
}

export function frozenModel(model: ChosenModel): FrozenModel {
  const { ref, reasoning, identity, endpoint, isDryRun, settings, contextWindow, takesImages, price } = model;
  const facts = { contextWindow: contextWindow ?? undefined, takesImages, price: price ?? undefined };
  return { ref, reasoning, identity, endpoint, dryRun: isDryRun, settings: { ...settings }, facts };
}

/** The answers of two models must never be mixed in one result. */
export async function thaw(studio: Studio, frozen: FrozenModel): Promise<ChosenModel> {
  const model = await chooseModel(studio.host, frozen.ref, frozen.reasoning);
  if (model.identity === frozen.identity) return model;
  const advice = 'Go back to the endpoint and settings that it started with, or start a new run.';
  throw new StudioError(
    'refused',
    `This run used ${frozen.ref}, which is not the model that would answer now. ${advice}`,
  );
}
