import { isJsonObject } from '#shared/json.ts';

export type ValuePath = readonly PropertyKey[];

/** A number whose spelling in the file is not the one JavaScript would give it. */
export class SpelledNumber {
  readonly value: number;
  readonly source: string;

  constructor(value: number, source: string) {
    this.value = value;
    this.source = source;
  }

  /** `1.50` and `1e3` are quantities. `00417`, `0x1F` and `9007199254740993` are names that look like numbers. */
  get isQuantity(): boolean {
    const digits = /^[-+]?(?!0\d)(\d*)\.?(\d*)(?:e[-+]?\d+)?$/i.exec(this.source);
    if (!digits || !Number.isFinite(this.value)) return false;
    return digits[2] ? true : Math.abs(this.value) <= Number.MAX_SAFE_INTEGER;
  }
}

export function spelled(value: unknown, source: string | undefined): unknown {
  const differs = typeof value === 'number' && source !== undefined && String(value) !== source;
  return differs ? new SpelledNumber(value, source) : value;
}

/** Below these keys lies the author's own data, where a null or a key called `name` means nothing to the studio. */
const FREE_FORM = new Set<unknown>(['records', 'value', 'result', 'when', 'with', 'input', 'output', 'json', 'filter']);
const TEXT_KEYS = new Set<unknown>(['name', 'owner', 'summary', 'description', 'model', 'use', 'title', 'bundles']);
const READ_AS_WRITTEN = new Set<unknown>(['result', 'parameters', 'filter', 'bundles', 'tasks', 'cases']);
const COMPUTED_WITH = new Set<unknown>([
  'records',
  'number',
  'json',
  'with',
  'max_calls',
  'max_tokens',
  'weight',
  'min_score',
]);

/** In a workflow's step. A tool that wants a number gets one, whatever its spelling. */
const PASSED_ON = new Set<unknown>(['with', 'options', 'for_each', 'collect', 'if', 'until']);

function keepsSpelling(path: ValuePath): boolean {
  if (path[0] === 'inputs') return true;
  if (path[0] === 'steps' && path.some((key) => PASSED_ON.has(key))) return true;
  if (path[0] === 'cases') return !path.some((key) => COMPUTED_WITH.has(key));
  return path.some((key) => READ_AS_WRITTEN.has(key));
}

/**
 * Parsed YAML or JSON as its author meant it: a key with no value is absent, a name of digits is text,
 * and a number that people or models will read stays as written.
 */
export function plainValue(value: unknown, path: ValuePath = []): unknown {
  const isFreeForm = () => path.some((key) => FREE_FORM.has(key));
  if (typeof value === 'number' || value instanceof SpelledNumber) {
    const isText = TEXT_KEYS.has(path.findLast((key) => typeof key === 'string')) && !isFreeForm();
    if (typeof value === 'number') return isText ? String(value) : value;
    return isText || keepsSpelling(path) || !value.isQuantity ? value.source : value.value;
  }
  if (Array.isArray(value)) return value.map((item, index) => plainValue(item, [...path, index]));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key, item]) => item !== undefined && (item !== null || key === 'result' || isFreeForm()))
      .map(([key, item]) => [key, plainValue(item, [...path, key])]),
  );
}
