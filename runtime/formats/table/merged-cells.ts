import type { Row } from './rows.ts';

/** A cell of a workbook that is merged downwards. */
export interface Merge {
  column: number;
  firstRow: number;
  lastRow: number;
}

/** A workbook stores a merged cell's text in its first row only, though it stands beside all of them. */
export function fillMergedCells(rows: Row[], merges: Merge[]): void {
  if (merges.length === 0) return;
  const indexes = new Map(rows.map(({ row }, index) => [row, index]));
  for (const { column, firstRow, lastRow } of merges) {
    const first = indexes.get(firstRow) ?? rows.length;
    const text = rows[first]?.cells[column];
    for (let at = first + 1, row = rows[at]; text && row && row.row <= lastRow; row = rows[++at]) {
      // Merges cannot overlap. Stopping here bounds the work for a file in which they do.
      if (row.cells[column]) break;
      row.cells[column] = text;
    }
  }
}
