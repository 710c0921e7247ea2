import { type JsonObject, objectIn } from '#shared/json.ts';
import { parseKeepingDigits } from '#shared/tools/exact-json.ts';
import { allowedTypes, type Field, fieldsOf, resolved } from './json-schema.ts';

// Small models write every argument, and null for those that they do not mean to give. Held to the schema, they would
// write the text "null" or make a value up. So null is allowed for an optional argument, and read as leaving it out.

function optionalWithoutNull(parameters: JsonObject): Field[] {
  return fieldsOf(resolved(parameters, parameters), parameters).filter(({ schema, isRequired }) => {
    const types = allowedTypes(schema, parameters);
    return !isRequired && types.length > 0 && !types.includes('null');
  });
}

export function allowingUnset(parameters: JsonObject): JsonObject {
  const widened = optionalWithoutNull(parameters).map(
    ({ name, schema }) => [name, { anyOf: [schema, { type: 'null' }] }] as const,
  );
  return { ...parameters, properties: { ...objectIn(parameters.properties), ...Object.fromEntries(widened) } };
}

export function droppingUnset(json: string, parameters: JsonObject): string {
  const args = objectIn(parseKeepingDigits(json));
  const unset = optionalWithoutNull(parameters).filter(({ name }) => args[name] === null);
  if (unset.length === 0) return json;
  return JSON.stringify(
    Object.fromEntries(Object.entries(args).filter(([key]) => !unset.some(({ name }) => name === key))),
  );
}
