const BYTES_PER_TOKEN = 3.6;

/** A quick guess that needs no vocabulary. Counting bytes makes it hold for Chinese as well as for English and JSON. */
export function estimateTokens(text: string): number {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

export function bytesFor(tokens: number): number {
  return Math.floor(tokens * BYTES_PER_TOKEN);
}
