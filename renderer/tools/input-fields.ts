import { type JsonObject, listIn, objectIn } from '#shared/json.ts';
import { unlessEmpty, withKey, withKeyRenamed } from './records.ts';

export const FIELD_TYPES = {
  string: 'Text',
  number: 'Number',
  integer: 'Whole number',
  boolean: 'Yes or no',
  choice: 'Choice',
  array: 'List',
  object: 'Group',
  any: 'Anything',
};

/** `custom` is a schema that the builder cannot show. It stays as it is unless another type is chosen. */
export type FieldType = keyof typeof FIELD_TYPES | 'custom';

interface InputField {
  name: string;
  schema: JsonObject;
  isRequired: boolean;
}

const SHOWN_KEYWORDS = ['type', 'description', 'enum', 'items', 'properties', 'required'];
const TYPE_KEYWORDS = [
  'type',
  'enum',
  'const',
  'items',
  'prefixItems',
  'properties',
  'required',
  'anyOf',
  'oneOf',
  'allOf',
  '$ref',
  'default',
];

export function fieldsOf(group: JsonObject | undefined = {}): InputField[] {
  return Object.entries(objectIn(group.properties)).map(([name, schema]) => ({
    name,
    schema: objectIn(schema),
    isRequired: listIn(group.required).includes(name),
  }));
}

export function typeOf(schema: JsonObject): FieldType {
  if (Array.isArray(schema.enum)) return 'choice';
  if (typeof schema.type === 'string' && schema.type in FIELD_TYPES) return schema.type as FieldType;
  return TYPE_KEYWORDS.some((keyword) => keyword !== 'default' && keyword in schema) ? 'custom' : 'any';
}

/** What the schema says beyond what the builder shows. */
export function hiddenKeywords(schema: JsonObject): string[] {
  return Object.keys(schema).filter((keyword) => schema[keyword] !== undefined && !SHOWN_KEYWORDS.includes(keyword));
}

export function withType(schema: JsonObject, type: FieldType): JsonObject {
  const kept = Object.fromEntries(Object.entries(schema).filter(([keyword]) => !TYPE_KEYWORDS.includes(keyword)));
  if (type === 'choice') return { type: 'string', ...kept, enum: ['first', 'second'] };
  if (type === 'array') return { type, ...kept, items: { type: 'string' } };
  return type === 'any' ? kept : { type, ...kept };
}

function withFields(group: JsonObject, properties: JsonObject, required: unknown[]): JsonObject {
  return withKey<unknown>({ type: 'object', ...group, properties }, 'required', unlessEmpty(required));
}

/** Sets a field's schema or, for undefined, removes the field. */
export function withField(group: JsonObject, name: string, schema: JsonObject | undefined): JsonObject {
  const required = listIn(group.required).filter((other) => schema !== undefined || other !== name);
  return withFields(group, withKey(objectIn(group.properties), name, schema), required);
}

export function withRequired(group: JsonObject, name: string, isRequired: boolean): JsonObject {
  const others = listIn(group.required).filter((other) => other !== name);
  return withFields(group, objectIn(group.properties), isRequired ? [...others, name] : others);
}

export function withFieldRenamed(group: JsonObject, from: string, to: string): JsonObject {
  const required = listIn(group.required).map((name) => (name === from ? to : name));
  return withFields(group, withKeyRenamed(objectIn(group.properties), from, to), required);
}
