/** `cached` and `cacheWrite` are parts of `input`; `reasoning` is a part of `output`. */
export interface TokenUsage {
  input: number;
  cached: number;
  cacheWrite: number;
  output: number;
  reasoning: number;
}

/** A sum with an unknown term is unknown. */
export function addKnown(a: number | null, b: number | null): number | null {
  return a === null || b === null ? null : a + b;
}
