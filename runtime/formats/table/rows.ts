import { LIMITS, overLimit } from '#shared/exchange/limits.ts';
import { plural } from '#shared/format.ts';

/** Excel's last column is XFD. Its exports may pad a row with empty cells that far. */
export const SHEET_COLUMNS = 16_384;

export interface Row {
  /** As a spreadsheet counts: from 1, with empty rows, and a cell of several lines in one row. */
  row: number;
  cells: string[];
}

export function isFilled(cell: string | undefined): boolean {
  return cell !== undefined && /\S/.test(cell);
}

/** Adds a row unless it is empty. */
export function collectRow(rows: Row[], row: Row, name: string): void {
  const last = row.cells.findLastIndex(isFilled);
  if (last < 0) return;
  if (last >= LIMITS.columns) throw overLimit(`${name}, row ${row.row},`, plural(LIMITS.columns, 'column'));
  // One more, for the header.
  if (rows.push(row) > LIMITS.rows + 1) throw overLimit(name, plural(LIMITS.rows, 'row'));
}

export function columnLetter(index: number): string {
  return (index >= 26 ? columnLetter(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}
