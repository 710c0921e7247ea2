/** The value, or a failed test if there is none. */
export function defined<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new Error(`Expected a value, but it is ${String(value)}.`);
  return value;
}
