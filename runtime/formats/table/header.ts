import { isFilled, type Row } from './rows.ts';

/** Whether a cell is a column name that the caller knows. It settles which row is the header. */
export type KnownColumn = (cell: string) => boolean;

export const SAMPLE_ROWS = 60;
const TITLE_ROWS = 20;

function filledCount({ cells }: Row): number {
  return cells.filter(isFilled).length;
}

export function knownCount(row: Row | undefined, isKnown?: KnownColumn): number {
  return isKnown && row ? row.cells.filter(isKnown).length : 0;
}

/** Skips titles and notes: rows at the top that are much narrower than the table, or narrower and set apart. */
function headerByShape(rows: Row[]): number {
  const counts = rows.map(filledCount);
  const width = counts.toSorted((a, b) => a - b)[Math.floor(counts.length * 0.75)] ?? 0;
  const index = rows.slice(0, TITLE_ROWS).findIndex((row, at) => {
    const filled = filledCount(row);
    const next = rows[at + 1];
    if (filled >= width || !next) return true;
    if (next.row > row.row + 1) return false;
    const lacksOnlyFirstName = filled === width - 1 && !isFilled(row.cells[0]) && isFilled(next.cells[0]);
    return filled > width / 2 || lacksOnlyFirstName;
  });
  return Math.max(0, index);
}

/** The index of the header among rows that are not empty. */
export function findHeader(all: Row[], isKnown?: KnownColumn): number {
  const rows = all.slice(0, SAMPLE_ROWS);
  const byShape = headerByShape(rows);
  const known = rows.slice(0, TITLE_ROWS).map((row) => knownCount(row, isKnown));
  // A single column has no shape that would tell its title from its name.
  const isUnderTitle = known[1] === 1 && (!known[0] || rows[1]?.row !== (rows[0]?.row ?? 0) + 1);
  if (isUnderTitle && rows.every((row) => filledCount(row) === 1)) return 1;
  // One known word below the likely header may be a value; two in a row are a header under wide notes.
  const candidates = known.map((count, at) => (at <= byShape || (count > 1 && !known[byShape]) ? count : 0));
  const best = Math.max(0, ...candidates);
  if (best === 0) return byShape;
  const index = known[byShape] === best ? byShape : candidates.indexOf(best);
  const isTitle = index < byShape && best === 1 && rows.slice(byShape).every((row) => filledCount(row) > 1);
  return isTitle && rows[byShape]?.row !== (rows[index]?.row ?? 0) + 1 ? byShape : index;
}
