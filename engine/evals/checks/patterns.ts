import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import type { Match } from '#shared/checks/kind.ts';
import { messageOf } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import { mapSubschemas, standardSchema } from '#shared/tools/schema.ts';

function compilePattern(pattern: string): RegExp {
  try {
    return new RegExp(pattern, 'iu');
  } catch (error) {
    // Unicode mode refuses harmless escapes such as `\-`. Without it `\p{…}` would silently mean something else.
    if (/\\p\{/i.test(pattern)) throw error;
    return new RegExp(pattern, 'i');
  }
}

const validators = new Map<string, (value: unknown) => string | null>();

function compileSchema(schema: JsonObject): (value: unknown) => string | null {
  const key = JSON.stringify(schema);
  const known = validators.get(key);
  if (known) return known;
  const ajv = new Ajv2020({ strict: false, meta: false, validateSchema: false, formats: fullFormats, logger: false });
  const validate = ajv.compile(standardSchema(schema));
  const mismatch = (value: unknown) =>
    validate(value) ? null : ajv.errorsText(validate.errors, { dataVar: 'answer' });
  validators.set(key, mismatch);
  return mismatch;
}

const draft7 = new Ajv({ strict: false, logger: false });

function withKnownFormats(schema: JsonObject): JsonObject {
  const { format } = schema;
  if (typeof format === 'string' && !Object.hasOwn(fullFormats, format))
    throw new Error(`the format “${format}” cannot be checked, so write a pattern in its place`);
  return mapSubschemas(schema, withKnownFormats);
}

/** A misspelt type would otherwise constrain nothing. Draft 7's rules admit both old and new schemas. */
function vetSchema({ $schema, ...schema }: JsonObject): void {
  if (!draft7.validateSchema(schema))
    throw new Error(draft7.errorsText(draft7.errors?.slice(0, 1), { dataVar: 'shape' }));
  compileSchema(withKnownFormats(schema));
}

/** Why a pattern or a schema cannot be used, or null. */
export function faultIn(source: string | JsonObject): string | null {
  try {
    if (typeof source === 'string') compilePattern(source);
    else vetSchema(source);
    return null;
  } catch (error) {
    return messageOf(error);
  }
}

/** Null when it matches. */
export function mismatchOf(match: Match): string | null {
  if ('schema' in match) return compileSchema(match.schema)(match.value);
  const pattern = match.flags === undefined ? compilePattern(match.pattern) : new RegExp(match.pattern, match.flags);
  return pattern.test(match.text) ? null : 'The answer does not match.';
}
