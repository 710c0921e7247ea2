import { Ajv2020, type ErrorObject, type Options, type ValidateFunction } from 'ajv/dist/2020.js';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { messageOf } from '#shared/errors.ts';
import { isJsonObject, type JsonObject, objectIn } from '#shared/json.ts';
import { mapSubschemas, resolvePointer, standardSchema } from '#shared/tools/schema.ts';
import { bounded } from '../base/bounded.ts';

const MAX_REASONS = 8;
const PATTERN_MS = 2000;

/** A pattern in a dialect that JavaScript cannot read constrains nothing; one that never ends does not match. */
function regExp(source: string) {
  for (const flags of ['u', '']) {
    try {
      const pattern = new RegExp(source, flags);
      return { test: (text: string) => bounded(PATTERN_MS, () => pattern.test(text)) ?? false, toString: () => source };
    } catch {
      continue;
    }
  }
  return { test: () => true, toString: () => source };
}

function compileOrThrow(schema: JsonObject, formats?: Options['formats']): ValidateFunction {
  // An instance keeps every schema it compiled, so each gets its own and both are collected together.
  const ajv = new Ajv2020({
    strict: false,
    allErrors: true,
    verbose: true,
    meta: false,
    validateSchema: false,
    formats,
    ownProperties: true,
    multipleOfPrecision: 9,
    logger: false,
    code: { regExp: Object.assign(regExp, { code: 'regExp' }) },
  });
  return ajv.compile(schema);
}

function compile(schema: JsonObject, formats?: Options['formats']): ValidateFunction | undefined {
  try {
    return compileOrThrow(schema, formats);
  } catch {
    return undefined;
  }
}

function withoutLooseEnds(schema: JsonObject, root: JsonObject): JsonObject {
  const { $id, id, $async, $ref, ...rest } = mapSubschemas(schema, (inner) => withoutLooseEnds(inner, root));
  return typeof $ref === 'string' && resolvePointer(root, $ref) ? { ...rest, $ref } : rest;
}

/** Leaves out only the keywords that cannot be compiled, so that one mistake does not switch off every check. */
function salvaged(schema: JsonObject): JsonObject {
  const keywords = Object.entries(mapSubschemas(schema, salvaged));
  return Object.fromEntries(keywords.filter(([key, value]) => compile({ [key]: value })));
}

/** What a JSON value is for. */
interface Use {
  whole: string;
  part: string;
  formats?: Options['formats'];
  validators: WeakMap<JsonObject, ValidateFunction | undefined>;
}

/** Only the tool knows what it takes: many a `time` is `14:30`, which the standard refuses. */
const ARGUMENTS: Use = { whole: 'The arguments', part: 'an argument', validators: new WeakMap() };
const ANSWER: Use = { whole: 'It', part: 'a field', formats: fullFormats, validators: new WeakMap() };

function validatorFor(input: JsonObject, { validators, formats }: Use): ValidateFunction | undefined {
  if (!validators.has(input)) {
    const standard = standardSchema(input);
    const schema = withoutLooseEnds(standard, standard);
    validators.set(input, compile(schema, formats) ?? compile(salvaged(schema), formats));
  }
  return validators.get(input);
}

function reasonFor({ instancePath, keyword, params, message, data, parentSchema }: ErrorObject, use: Use): string {
  const at = (...more: unknown[]) => `“${[...instancePath.split('/').slice(1), ...more].join('.')}”`;
  const subject = instancePath ? at() : use.whole;
  const given = JSON.stringify(data)?.slice(0, 60);
  switch (keyword) {
    case 'required':
      return `${at(params.missingProperty)} is required.`;
    case 'additionalProperties': {
      const known = Object.keys(objectIn(parentSchema?.properties));
      return `${at(params.additionalProperty)} is not ${use.part} (known: ${known.join(', ') || 'none'}).`;
    }
    case 'enum':
      return `${subject} must be one of ${JSON.stringify(params.allowedValues)}, not ${given}.`;
    case 'const':
      return `${subject} must be ${JSON.stringify(params.allowedValue)}, not ${given}.`;
    case 'type':
      return `${subject} must be of type ${[params.type].flat().join(' or ')}, not ${given}.`;
    default:
      return `${subject} ${message ?? 'is not valid'}.`;
  }
}

/** Null if the arguments fit the schema. Otherwise why not, in words for the model. Compiles once per schema object. */
export function validateArguments(input: JsonObject, args: unknown): string | null {
  if (!isJsonObject(args)) return 'The arguments must be a JSON object.';
  return faultsIn(input, args, ARGUMENTS);
}

/** The same for an answer, whose `format`s count too. */
export function validateValue(schema: JsonObject, value: unknown): string | null {
  return faultsIn(schema, value, ANSWER);
}

function faultsIn(schema: JsonObject, value: unknown, use: Use): string | null {
  const validate = validatorFor(schema, use);
  if (!validate || validate(value)) return null;
  return [...new Set(validate.errors?.map((error) => reasonFor(error, use)))].slice(0, MAX_REASONS).join(' ');
}

/** Why a schema cannot be compiled as it is written, if it cannot. */
export function schemaFault(schema: JsonObject): string | undefined {
  try {
    compileOrThrow(schema);
    return undefined;
  } catch (error) {
    return `${messageOf(error)}.`;
  }
}
