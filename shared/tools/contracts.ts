import type { JsonObject } from '../json.ts';
import type { Effect } from './fields.ts';

/** What the model is told of a tool whose author did not say. */
export interface Contract {
  description: string;
  input: JsonObject;
  effect: Effect;
  phrase?: string;
}

export function object(properties: JsonObject, ...required: string[]): JsonObject {
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

export const text = (description: string) => ({ type: 'string', description });
export const offset = { type: 'integer', minimum: 0, description: 'How many to skip, for the next page.' };
export const limit = (maximum: number) => ({ type: 'integer', minimum: 1, maximum });

export const JOB_DEFAULTS = {
  status: 'status',
  done: ['done', 'completed', 'complete', 'succeeded', 'success', 'finished'],
  failed: ['failed', 'error', 'cancelled', 'canceled', 'expired'],
  every: 2,
  timeout: 600,
};

/** The time limit of one call, unless the author sets another. */
export const SECONDS = { script: 5, http: 30, mcp: 60 };
