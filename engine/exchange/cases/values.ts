import { isJsonObject, type JsonObject } from '#shared/json.ts';
import { SpelledNumber } from '../../workspace/read/plain-values.ts';
import { isKnownColumn, WRAPPERS } from './column-names.ts';

export function isRecord(value: unknown): value is JsonObject {
  return isJsonObject(value) && !(value instanceof SpelledNumber);
}

export function isChat(value: unknown): value is JsonObject[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => isRecord(item) && 'role' in item);
}

/** An object such as `inputs: { question: … }`, whose fields are the columns. */
export function isWrapper(key: string, value: unknown): value is JsonObject {
  return isRecord(value) && WRAPPERS.includes(key.toLowerCase()) && Object.keys(value).some(isKnownColumn);
}

export function asList(value: unknown): unknown[] {
  return [value ?? []].flat();
}
