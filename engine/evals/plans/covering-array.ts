import { range } from './trials.ts';

function* subsets(from: number, size: number): Generator<number[], void, void> {
  if (size === 0) return yield [];
  for (const last of range(from - size + 1, size - 1)) {
    for (const rest of subsets(last, size - 1)) yield [...rest, last];
  }
}

/**
 * Sets of ids to leave out, such that with the whole config they show every two ids both on, both off, and each off
 * alone. Each id is off in its own set of more than half the rows: two such sets overlap, and neither holds the other.
 */
export function coveringRows(ids: readonly string[]): string[][] {
  for (let rows = 3; ; rows++) {
    const columns = [...subsets(rows, Math.floor(rows / 2) + 1)];
    if (columns.length >= ids.length)
      return range(rows).map((row) => ids.filter((_, at) => columns[at]?.includes(row)));
  }
}
