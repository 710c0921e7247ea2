/** The record with one key renamed, in the same order. */
export function withKeyRenamed<T>(record: Record<string, T>, from: string, to: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));
}

/** The record with one key set or, for undefined, removed. */
export function withKey<T>(
  record: Record<string, T> | undefined,
  key: string,
  value: NoInfer<T> | undefined,
): Record<string, T> {
  if (value !== undefined) return { ...record, [key]: value };
  return Object.fromEntries(Object.entries(record ?? {}).filter(([other]) => other !== key));
}

/** Keeps empty lists and maps out of the file. */
export function unlessEmpty<T extends object>(value: T): T | undefined {
  return Object.values(value).some((item) => item !== undefined) ? value : undefined;
}
