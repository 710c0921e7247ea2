import type { ModelFacts } from '#shared/models/capabilities.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';
import type { Profile } from '../capabilities.ts';
import { FREE } from '../prices.ts';
import type { ModelFile } from './library.ts';
import { NO_TOOLS } from './protocol.ts';

/** A level is the most tokens that the model may spend on thought. */
export const THOUGHT_BUDGETS: Partial<Record<Reasoning, number>> = { none: 0, low: 256, medium: 1024, high: 3072 };

export function builtInProfile(file: ModelFile, override: ModelFacts = {}): Profile {
  const { name, thinks, contextWindow, callsTools } = file;
  const levels = thinks === false ? [] : (Object.keys(THOUGHT_BUDGETS) as Reasoning[]);
  const levelNotices = (level: Reasoning | undefined): string[] => {
    if (!level || (level === 'none' && !thinks)) return [];
    if (thinks === false) return [`${name} does not reason, so the level “${level}” does nothing.`];
    if (!levels.includes(level))
      return [`The built-in runtime ignores the level “${level}”. It takes ${levels.join(', ')}.`];
    return thinks ? [] : [`The level “${level}” does nothing unless ${name} is a reasoning model.`];
  };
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
    noticesAt: (level) => [...(callsTools === false ? [`${name} ${NO_TOOLS}`] : []), ...levelNotices(level)],
  };
}
