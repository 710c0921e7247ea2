import type { Element } from 'hast';
import { visit } from 'unist-util-visit';
import writeXlsxFile, { type Sheet } from 'write-excel-file/node';
import { StudioError } from '#shared/errors.ts';
import { rowsOf } from '#shared/present/markdown.ts';
import { sourceLine, type Written, xmlText } from './written.ts';
import { shorten } from '#shared/format.ts';

const MOST_CELL_CHARACTERS = 32_767;
const WIDTH = { least: 10, most: 60 };
/** Only what reads back as it was written: `007`, `1.50` and a 16-digit account number stay text. */
const isPlainNumber = (text: string) => /^-?\d[\d.]{0,13}$/.test(text) && String(Number(text)) === text;

/** Chinese characters are twice as wide. */
const widthNeeded = (text: string) => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0);

function sheet(name: string, rows: string[][]): Sheet<Buffer> {
  if (rows.flat().some(({ length }) => length > MOST_CELL_CHARACTERS))
    throw new StudioError('refused', 'A cell holds more text than Excel allows. Download the table as CSV.');
  const columns = (rows[0] ?? []).map((_, at) => {
    const widest = rows.reduce((most, row) => Math.max(most, widthNeeded(row[at] ?? '')), 0);
    return { width: Math.min(WIDTH.most, Math.max(WIDTH.least, widest + 2)) };
  });
  const data = rows.map((row, at) =>
    row.map((text) => {
      const look = { alignVertical: 'top', wrap: true, fontWeight: at === 0 ? 'bold' : undefined } as const;
      // With the format “@”, a text that looks like a formula stays text when someone edits the cell.
      return at > 0 && isPlainNumber(text)
        ? { ...look, type: Number, value: Number(text) }
        : { ...look, type: String, format: '@', value: xmlText(text) };
    }),
  );
  return { sheet: name, data, columns, stickyRowsCount: 1 };
}

/** A sheet for each table, or for the one at `only`, and one for the sources that they cite. */
export function toXlsx({ tree, citations }: Written, only?: number): Promise<Buffer> {
  const all: Element[] = [];
  visit(tree, 'element', (node) => void (node.tagName === 'table' && all.push(node)));
  const tables = all.filter((_, at) => only === undefined || at === only);
  if (tables.length === 0) throw new StudioError('invalid', 'There is no table in this text.');
  const numbers = new Set<unknown>();
  for (const table of tables) visit(table, 'element', ({ properties }) => void numbers.add(properties.dataNumber));
  const cited = citations.filter(({ number }) => numbers.has(number));
  const mark = (number: number) => ` [${number}${citations[number - 1]?.source ? '' : '?'}]`;
  const sheets = tables.map((table, at) => sheet(tables.length > 1 ? `Table ${at + 1}` : 'Table', rowsOf(table, mark)));
  const sources = cited.map((each) => [
    String(each.number),
    sourceLine(each),
    shorten(each.source?.passage ?? '', MOST_CELL_CHARACTERS - 1),
  ]);
  if (cited.length > 0) sheets.push(sheet('Sources', [['Number', 'Source', 'Passage'], ...sources]));
  return writeXlsxFile(sheets).toBuffer();
}
