import { isJsonObject, type JsonObject, listIn, objectIn } from '#shared/json.ts';

/** References that lead only to each other end here. */
const DEEPEST = 16;

function referredTo(reference: unknown, root: JsonObject): unknown {
  if (typeof reference !== 'string' || !reference.startsWith('#')) return undefined;
  const path = reference.split('/').slice(1);
  return path.reduce<unknown>((node, key) => objectIn(node)[key.replaceAll('~1', '/').replaceAll('~0', '~')], root);
}

export function merged(first: JsonObject, second: JsonObject): JsonObject {
  const hasProperties = 'properties' in first || 'properties' in second;
  return {
    ...first,
    ...second,
    ...(hasProperties && { properties: { ...objectIn(first.properties), ...objectIn(second.properties) } }),
    required: [...listIn(first.required), ...listIn(second.required)],
  };
}

/** A schema with its `$ref` and `allOf` worked in. */
export function resolved(schema: unknown, root: JsonObject, depth = 0): JsonObject {
  if (!isJsonObject(schema) || depth > DEEPEST) return {};
  const { $ref, allOf, ...own } = schema;
  const parts = [referredTo($ref, root), ...listIn(allOf)].map((part) => resolved(part, root, depth + 1));
  return [...parts, own].reduce(merged);
}

export const branchesOf = (schema: JsonObject): unknown[] => listIn(schema.anyOf ?? schema.oneOf);

/** The values that a schema lists, if it does. */
export function listedValues(schema: JsonObject): unknown[] | undefined {
  if ('const' in schema) return [schema.const];
  return listIn(schema.enum).length > 0 ? listIn(schema.enum) : undefined;
}

/** The types that a schema allows. None means any. */
export function allowedTypes(given: unknown, root: JsonObject, depth = 0): unknown[] {
  const schema = resolved(given, root);
  if (schema.type) return [schema.type, ...(schema.nullable === true ? ['null'] : [])].flat();
  if (schema.properties) return ['object'];
  if (schema.items) return ['array'];
  const listed = listedValues(schema);
  if (listed) return listed.map((value) => typeof value);
  const branches = depth < DEEPEST ? branchesOf(schema).map((branch) => allowedTypes(branch, root, depth + 1)) : [];
  return branches.some((types) => types.length === 0) ? [] : branches.flat();
}

export interface Field {
  name: string;
  schema: unknown;
  isRequired: boolean;
}

/** An object's fields. Those that only some of its branches have are optional. */
export function fieldsOf(schema: JsonObject, root: JsonObject): Field[] {
  const required = listIn(schema.required).filter((name) => typeof name === 'string');
  const inBranches = branchesOf(schema).flatMap((branch) =>
    Object.entries(objectIn(resolved(branch, root).properties)),
  );
  const own = Object.entries(objectIn(schema.properties));
  const schemas = new Map([...own, ...inBranches.filter(([name]) => !own.some(([other]) => other === name))]);
  for (const [name] of inBranches) {
    const options = inBranches.flatMap(([other, option]) => (other === name ? [option] : []));
    if (options.length > 1 && !own.some(([other]) => other === name)) schemas.set(name, { anyOf: options });
  }
  return [...new Set([...schemas.keys(), ...required])].map((name) => ({
    name,
    schema: schemas.get(name),
    isRequired: required.includes(name),
  }));
}
