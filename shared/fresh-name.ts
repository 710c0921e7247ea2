/** `stem`, or else the first of `stem_2`, `stem_3` and so on that is not taken. */
export function freshName(stem: string, taken: readonly string[] | ReadonlySet<string>): string {
  const used = 'has' in taken ? taken : new Set(taken);
  let name = stem;
  for (let n = 2; used.has(name); n++) name = `${stem}_${n}`;
  return name;
}
