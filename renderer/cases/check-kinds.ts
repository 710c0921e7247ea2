import { entryOf, referencesIn, toolsNamedBy } from '#shared/evals/checks.ts';
import { type JsonObject, listIn, objectIn } from '#shared/json.ts';
import { type Check, type CheckKind, checkSchema, type CheckValue } from '#shared/workspace/suite.ts';

export function makeCheck<K extends CheckKind>(kind: K, value: CheckValue<K>): Check {
  const check: Partial<Record<CheckKind, unknown>> = { [kind]: value };
  return check as Check;
}

/** A half-filled check is not saved: it would stop every run. */
export function isComplete(check: Check): boolean {
  const texts: unknown[] = [entryOf(check).value, toolsNamedBy(check), referencesIn(check).path].flat();
  return checkSchema.safeParse(check).success && texts.every((text) => typeof text !== 'string' || text.trim() !== '');
}

/** The form shows “any JSON” as an object with no fields, so that is what a shape with none left means. */
export function shapeOrAny(schema: JsonObject): CheckValue<'json'> {
  const { type, properties, required, ...rest } = schema;
  const isBare = type === 'object' && Object.keys({ ...objectIn(properties), ...rest }).length === 0;
  return (isBare && listIn(required).length === 0) || schema;
}

/** A check as its fields show it, and as the file holds it. */
export interface CheckRow {
  shown: Check;
  saved?: Check;
}

/** A check whose text was cleared stays in the file as it was. Only its remove button takes it away. */
export function editedRow(shown: Check, before?: CheckRow): CheckRow {
  return { shown, saved: isComplete(shown) ? shown : before?.saved };
}

export function savedChecks(rows: CheckRow[]): Check[] {
  return rows.flatMap(({ saved }) => saved ?? []);
}
