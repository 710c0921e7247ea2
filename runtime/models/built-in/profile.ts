import type { ModelFacts } from '#shared/models/capabilities.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';
import type { Profile } from '../capabilities.ts';
import { FREE } from '../prices.ts';
import type { ModelFile } from './library.ts';

/** A level is the most tokens that the model may spend on thought. */
export const THOUGHT_BUDGETS: Partial<Record<Reasoning, number>> = { none: 0, low: 256, medium: 1024, high: 3072 };

export function builtInProfile({ name, thinks, contextWindow }: ModelFile, override: ModelFacts = {}): Profile {
  const levels = thinks === false ? [] : (Object.keys(THOUGHT_BUDGETS) as Reasoning[]);
  return {
    capabilities: {
      levels,
      defaultLevel: null,
      contextWindow: override.contextWindow ?? contextWindow,
      maxOutput: override.maxOutput ?? null,
      takesImages: false,
      price: FREE,
    },
    costOf: () => 0,
    noticesAt(level) {
      if (!level || (level === 'none' && !thinks)) return [];
      if (thinks === false) return [`${name} does not reason, so the level “${level}” does nothing.`];
      if (!levels.includes(level))
        return [`The built-in runtime ignores the level “${level}”. It takes ${levels.join(', ')}.`];
      return thinks ? [] : [`The level “${level}” does nothing unless ${name} is a reasoning model.`];
    },
  };
}
