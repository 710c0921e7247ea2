/** The share of their members that two sets have in common, from 0 to 1. */
export function similarity(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const member of a) if (b.has(member)) shared++;
  return shared === 0 ? 0 : shared / (a.size + b.size - shared);
}

export function letterPairs(name: string): Set<string> {
  return new Set(Array.from(name.slice(1), (_letter, index) => name.slice(index, index + 2)));
}
