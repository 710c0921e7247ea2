import { Ajv2020, type ErrorObject, type ValidateFunction } from 'ajv/dist/2020.js';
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

function compile(schema: JsonObject): ValidateFunction | undefined {
  // An instance keeps every schema it compiled, so each gets its own and both are collected together.
  const ajv = new Ajv2020({
    strict: false,
    allErrors: true,
    verbose: true,
    meta: false,
    validateSchema: false,
    validateFormats: false,
    ownProperties: true,
    multipleOfPrecision: 9,
    logger: false,
    code: { regExp: Object.assign(regExp, { code: 'regExp' }) },
  });
  try {
    return ajv.compile(schema);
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

const validators = new WeakMap<JsonObject, ValidateFunction | undefined>();

function validatorFor(input: JsonObject): ValidateFunction | undefined {
  if (!validators.has(input)) {
    const standard = standardSchema(input);
    const schema = withoutLooseEnds(standard, standard);
    validators.set(input, compile(schema) ?? compile(salvaged(schema)));
  }
  return validators.get(input);
}

function reasonFor({ instancePath, keyword, params, message, data, parentSchema }: ErrorObject): string {
  const at = (...more: unknown[]) => `“${[...instancePath.split('/').slice(1), ...more].join('.')}”`;
  const subject = instancePath ? at() : 'The arguments';
  const given = JSON.stringify(data)?.slice(0, 60);
  switch (keyword) {
    case 'required':
      return `${at(params.missingProperty)} is required.`;
    case 'additionalProperties': {
      const known = Object.keys(objectIn(parentSchema?.properties));
      return `${at(params.additionalProperty)} is not an argument (known: ${known.join(', ') || 'none'}).`;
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
  const validate = validatorFor(input);
  if (!validate || validate(args)) return null;
  return [...new Set(validate.errors?.map(reasonFor))].slice(0, MAX_REASONS).join(' ');
}
