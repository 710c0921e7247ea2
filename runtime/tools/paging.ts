import type { JsonObject } from '#shared/json.ts';

/** One page of a list, and the arguments that fetch the next if there is one. */
export function pageOf<T>(all: readonly T[], args: JsonObject, defaultSize: number): { items: T[]; next?: JsonObject } {
  const start = typeof args.offset === 'number' ? args.offset : 0;
  const end = start + (typeof args.limit === 'number' ? args.limit : defaultSize);
  return { items: all.slice(start, end), ...(end < all.length && { next: { ...args, offset: end } }) };
}
