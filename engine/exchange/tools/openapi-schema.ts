import { StudioError } from '#shared/errors.ts';
import { type JsonObject, listIn, objectIn } from '#shared/json.ts';
import { mapSubschemas, resolvePointer, standardSchema } from '#shared/tools/schema.ts';

/** References multiply: past these a schema says only that something goes there. */
const MAX_DEPTH = 10;
const MIN_DEPTH = 2;
const MAX_NODES = 400;
const NOT_FOR_THE_MODEL = /^(x-|xml$|externalDocs$|discriminator$|readOnly$|writeOnly$|example$)/;

/** The object itself, or what its `$ref` leads to. */
export function dereferenced(document: JsonObject, value: unknown, hops = 0): JsonObject {
  const { $ref, ...rest } = objectIn(value);
  if (typeof $ref !== 'string') return objectIn(value);
  const target = hops < MAX_DEPTH ? resolvePointer(document, $ref) : undefined;
  if (target === undefined) throw new StudioError('invalid', `It refers to ${$ref}, which is not in this document.`);
  return { ...dereferenced(document, target, hops + 1), ...rest };
}

function mergedAllOf({ allOf, ...own }: JsonObject): JsonObject {
  if (!allOf) return own;
  const parts = [...listIn(allOf).map(objectIn), own];
  const properties = Object.fromEntries(parts.flatMap((part) => Object.entries(objectIn(part.properties))));
  const required = [...new Set(parts.flatMap((part) => listIn(part.required)))];
  return {
    ...Object.fromEntries(parts.flatMap((part) => Object.entries(part))),
    ...(Object.keys(properties).length > 0 && { properties }),
    ...(required.length > 0 && { required }),
  };
}

/** What only the server sets is no argument. */
function withoutReadOnly(document: JsonObject, schema: JsonObject): JsonObject {
  const properties = Object.entries(objectIn(schema.properties));
  const dropped = properties.filter(([, property]) => dereferenced(document, property).readOnly).map(([name]) => name);
  if (dropped.length === 0) return schema;
  return {
    ...schema,
    properties: Object.fromEntries(properties.filter(([name]) => !dropped.includes(name))),
    required: listIn(schema.required).filter((name) => !dropped.includes(name as string)),
  };
}

/** A schema that stands alone, as deep as fits, with cycles cut. */
export function inlinedSchema(document: JsonObject, root: unknown): JsonObject {
  for (let maxDepth = MAX_DEPTH; ; maxDepth--) {
    let nodes = 0;
    const inline = (written: JsonObject, trail: unknown[], depth: number): JsonObject => {
      const { oneOf, ...schema } = withoutReadOnly(document, dereferenced(document, written));
      const isOverBudget = ++nodes > MAX_NODES && maxDepth > MIN_DEPTH;
      const isCycle = written.$ref !== undefined && trail.includes(written.$ref);
      const isCut = isOverBudget || isCycle || depth > maxDepth || trail.length > 2 * MAX_DEPTH;
      // Alternatives that were cut short overlap, and `oneOf` would then reject every value.
      const keywords = Object.entries(oneOf ? { ...schema, anyOf: oneOf } : schema).filter(([key]) =>
        isCut ? key === 'description' : !NOT_FOR_THE_MODEL.test(key),
      );
      const visit = (inner: JsonObject) =>
        inline(inner, [...trail, written.$ref], listIn(schema.allOf).includes(inner) ? depth : depth + 1);
      return mergedAllOf(mapSubschemas(Object.fromEntries(keywords), visit));
    };
    const schema = inline(objectIn(root), [], 0);
    if (nodes <= MAX_NODES || maxDepth === MIN_DEPTH) return standardSchema(schema);
  }
}
