import { isJsonObject, type JsonObject, objectIn } from '#shared/json.ts';

const ANY_SCALAR = { type: ['string', 'number', 'boolean', 'null'] };
const KEPT = ['description', 'minLength', 'maxLength', 'minItems', 'maxItems'];
const TOLD = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'pattern', 'format', 'default'];
const DEEPEST = 8;

const isScalar = (value: unknown) => value === null || typeof value !== 'object';

function resolved(schema: unknown, root: JsonObject): JsonObject {
  if (!isJsonObject(schema)) return {};
  const { $ref, allOf, ...own } = schema;
  const path = typeof $ref === 'string' ? $ref.split('/').slice(1) : undefined;
  const target = path?.reduce<unknown>((node, key) => (isJsonObject(node) ? node[key] : undefined), root);
  const parts = [target, ...(Array.isArray(allOf) ? allOf.map((part) => resolved(part, root)) : []), own];
  return parts.filter(isJsonObject).reduce((merged, part) => ({
    ...merged,
    ...part,
    properties: { ...(merged.properties as object), ...(part.properties as object) },
    required: [merged.required ?? [], part.required ?? []].flat(),
  }));
}

/** What a grammar cannot enforce goes into the description, or the model would never learn of it. */
function keptOf(schema: JsonObject): JsonObject {
  const kept = Object.fromEntries(Object.entries(schema).filter(([key]) => KEPT.includes(key)));
  const told = TOLD.filter((key) => key in schema).map((key) => `${key}: ${JSON.stringify(schema[key])}`);
  if (told.length === 0) return kept;
  const own = typeof schema.description === 'string' ? `${schema.description} ` : '';
  return { ...kept, description: `${own}(${told.join(', ')})` };
}

const isRequired = ({ required }: JsonObject, name: string) => Array.isArray(required) && required.includes(name);

/**
 * A tool's schema in the subset that llama.cpp's grammars take. They make every property required,
 * so an optional one may be null instead, and `withoutPlaceholders` takes those out again.
 */
export function grammarSchema(given: unknown, root = given as JsonObject, depth = 0): JsonObject {
  const schema = resolved(given, root);
  const kept = keptOf(schema);
  const nested = (child: unknown) => grammarSchema(child, root, depth + 1);
  const options: unknown = 'const' in schema ? [schema.const] : schema.enum;
  const branches = schema.anyOf ?? schema.oneOf;
  const properties = Object.entries(objectIn(schema.properties));
  const type = schema.type ?? (properties.length > 0 ? 'object' : schema.items ? 'array' : undefined);

  if (depth > DEEPEST) return ANY_SCALAR;
  if (Array.isArray(options) && options.every(isScalar)) return { ...kept, enum: options };
  if (Array.isArray(branches) && properties.length === 0) return { ...kept, oneOf: branches.map(nested) };
  if (Array.isArray(type)) return { ...kept, oneOf: type.map((one: unknown) => nested({ ...schema, type: one })) };
  if (type === 'array') return { ...kept, type, ...(isJsonObject(schema.items) && { items: nested(schema.items) }) };
  if (type !== 'object') return { ...kept, ...(type ? { type } : ANY_SCALAR) };
  if (properties.length === 0)
    return { ...kept, type, additionalProperties: depth > 0 && schema.additionalProperties !== false };
  const fields = properties.map(([name, child]): [string, JsonObject] => {
    const { description, ...field } = nested(child);
    const value = isRequired(schema, name) ? field : { oneOf: [field, { type: 'null' }] };
    return [name, description ? { description, ...value } : value];
  });
  return { ...kept, type, properties: Object.fromEntries(fields) };
}

export function withoutPlaceholders(value: unknown, given: unknown, root = given as JsonObject): unknown {
  const schema = resolved(given, root);
  const branches = schema.anyOf ?? schema.oneOf;
  const fits = (branch: JsonObject) => branch.type === (Array.isArray(value) ? 'array' : 'object');
  const shape = (Array.isArray(branches) && branches.map((branch) => resolved(branch, root)).find(fits)) || schema;
  if (Array.isArray(value)) return value.map((item) => withoutPlaceholders(item, shape.items, root));
  if (!isJsonObject(value) || !isJsonObject(shape.properties)) return value;
  const { properties } = shape;
  return Object.fromEntries(
    Object.entries(value)
      .filter(([name, item]) => item !== null || isRequired(shape, name))
      .map(([name, item]) => [name, withoutPlaceholders(item, properties[name], root)]),
  );
}
