const SHORTEST_LOOP = 256;
const LONGEST_PERIOD = 128;
const FEWEST_ROUNDS = 6;

/** Whether the tokens end in one stretch said over and over, for longer than any real value would. */
export function endsInLoop(tokens: readonly number[]): boolean {
  for (let period = 1; period <= LONGEST_PERIOD; period++) {
    const length = Math.max(SHORTEST_LOOP, period * FEWEST_ROUNDS);
    if (length > tokens.length) return false;
    let same = 0;
    while (same < length - period && tokens.at(-1 - same) === tokens.at(-1 - same - period)) same++;
    if (same === length - period) return true;
  }
  return false;
}
