import { canonicalJson, isJsonObject } from '#shared/json.ts';

export function isSame(a: unknown, b: unknown): boolean {
  return a === b || canonicalJson(a) === canonicalJson(b);
}

function identityOf(item: unknown): string | undefined {
  const identity = isJsonObject(item) ? (item.id ?? item.use ?? item.name) : item;
  return typeof identity === 'string' ? identity : undefined;
}

/** For each new item, the index of the old item that it continues: an equal one, a namesake, or the one in its place. */
export function alignItems(before: unknown[], after: unknown[]): (number | undefined)[] {
  const origins = after.map((): number | undefined => undefined);
  const free = new Set(before.keys());
  const byPosition = (_item: unknown, index: number) => String(index);
  for (const keyOf of [canonicalJson, identityOf, byPosition]) {
    const candidates = Map.groupBy(free, (index) => keyOf(before[index], index));
    candidates.delete(undefined);
    for (const [index, item] of after.entries()) {
      if (origins[index] !== undefined) continue;
      const origin = candidates.get(keyOf(item, index))?.shift();
      origins[index] = origin;
      if (origin !== undefined) free.delete(origin);
    }
  }
  return origins;
}
