// No library on npm both keeps a number's stored digits and applies its display format: SheetJS, ExcelJS and hucre round
// 9007199254740993, and read-excel-file shows 00417 as 417.
import { posix } from 'node:path';
import { SaxesParser } from 'saxes';
import { messageOf, StudioError } from '#shared/errors.ts';
import { type Pace, slicesOf } from '../../base/pace.ts';
import { type Archive, openArchive } from '../archive.ts';
import type { Merge } from './merged-cells.ts';
import { collectRow, columnLetter, type Row, SHEET_COLUMNS } from './rows.ts';
import { displayNumber, numberFormat, unescapeText } from './xlsx-values.ts';

interface Sheet {
  rows: Row[];
  merges: Merge[];
}

export interface Workbook {
  sheets: { name: string; hidden: boolean }[];
  read(sheet: string, pace: Pace): Promise<Sheet>;
}

type Attributes = Record<string, string | undefined>;

interface Visitor {
  open?(tag: string, attributes: Attributes): void;
  /** `text` is that of `<t>` and `<v>` elements since the last opening `<si>` or `<c>`, without phonetic guides. */
  close?(tag: string, text: string): void;
}

async function visit(archive: Archive, path: string, visitor: Visitor, pace: Pace = {}): Promise<void> {
  const bytes = await archive.get(path)?.();
  if (!bytes) return;
  const parser = new SaxesParser();
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  const open: string[] = [];
  let text = '';
  const onText = (piece: string) => {
    if ((open.at(-1) === 't' || open.at(-1) === 'v') && open.at(-2) !== 'rPh') text += piece;
  };
  parser.on('opentag', ({ name, attributes }) => {
    const tag = local(name);
    if (tag === 'si' || tag === 'c') text = '';
    open.push(tag);
    visitor.open?.(tag, attributes);
  });
  parser.on('text', onText);
  parser.on('cdata', onText);
  parser.on('closetag', () => {
    const tag = open.pop() ?? '';
    visitor.close?.(tag, text);
  });
  const decoder = new TextDecoder();
  for await (const slice of slicesOf(bytes, pace)) parser.write(decoder.decode(slice, { stream: true }));
  parser.close();
}

async function readParts(archive: Archive) {
  const links = new Map<string | undefined, { type: string; path: string }>();
  await visit(archive, 'xl/_rels/workbook.xml.rels', {
    open: (_tag, { Id, Type = '', Target = '' }) =>
      links.set(Id, { type: posix.basename(Type), path: posix.resolve('/xl', Target).slice(1) }),
  });
  const partOf = (kind: string) => [...links.values()].find(({ type }) => type === kind)?.path ?? `xl/${kind}.xml`;
  const sheets: { name: string; hidden: boolean; path: string }[] = [];
  let from1904 = false;
  await visit(archive, 'xl/workbook.xml', {
    open(tag, attributes) {
      if (tag === 'workbookPr') from1904 = /^(?:1|true)$/.test(attributes.date1904 ?? '');
      if (tag !== 'sheet') return;
      const path = links.get(Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1])?.path ?? '';
      sheets.push({ name: attributes.name ?? '', hidden: /hidden/i.test(attributes.state ?? ''), path });
    },
  });
  const strings: string[] = [];
  await visit(archive, partOf('sharedStrings'), { close: (tag, text) => tag === 'si' && strings.push(text) });
  const custom = new Map<string, string>();
  const formats: (string | undefined)[] = [];
  let inCellStyles = false;
  await visit(archive, partOf('styles'), {
    open(tag, { numFmtId = '0', formatCode = '' }) {
      if (tag === 'numFmt') custom.set(numFmtId, formatCode);
      if (tag === 'cellXfs') inCellStyles = true;
      if (tag === 'xf' && inCellStyles) formats.push(numberFormat(numFmtId, custom));
    },
    close: (tag) => tag === 'cellXfs' && (inCellStyles = false),
  });
  return { sheets, strings, formats, from1904 };
}

function columnIndex(address: string): number {
  return [...address.replace(/\d+$/, '')].reduce((index, letter) => index * 26 + letter.charCodeAt(0) - 64, 0) - 1;
}

function mergeOf(range = ''): Merge[] {
  const [, letters, first, last] = /^([A-Z]{1,3})(\d+):[A-Z]+(\d+)$/.exec(range) ?? [];
  return letters && first !== last
    ? [{ column: columnIndex(letters), firstRow: Number(first), lastRow: Number(last) }]
    : [];
}

async function readSheet(
  archive: Archive,
  { sheets, strings, formats, from1904 }: Awaited<ReturnType<typeof readParts>>,
  { name, sheet }: { name: string; sheet: string },
  pace: Pace,
): Promise<Sheet> {
  const rows: Row[] = [];
  const merges: Merge[] = [];
  let row: Row = { row: 0, cells: [] };
  let cell: Attributes = {};
  let column = -1;
  let isFormula = false;
  const display = (stored: string) => {
    if (cell.t === 's') return unescapeText(strings[Number(stored)] ?? '');
    if (cell.t === 'b') return stored === '1' ? 'TRUE' : 'FALSE';
    if (cell.t && cell.t !== 'n') return unescapeText(stored);
    return displayNumber(stored, formats[Number(cell.s ?? 0)], from1904);
  };
  const visitor: Visitor = {
    open(tag, attributes) {
      if (tag === 'mergeCell') merges.push(...mergeOf(attributes.ref));
      if (tag === 'c' || tag === 'f') isFormula = tag === 'f';
      if (tag === 'row') [row, column] = [{ row: Number(attributes.r ?? row.row + 1), cells: [] }, -1];
      if (tag === 'c') [cell, column] = [attributes, attributes.r ? columnIndex(attributes.r) : column + 1];
    },
    close(tag, text) {
      if (tag === 'row') collectRow(rows, row, name);
      if (tag === 'c' && isFormula && !text && cell.t !== 'str') {
        throw new StudioError(
          'invalid',
          `${name}, row ${row.row}: the formula in column ${columnLetter(column)} has no saved result. Open the workbook and save it again.`,
        );
      }
      if (tag !== 'c' || !text) return;
      if (!(column >= 0 && column < SHEET_COLUMNS)) throw new Error(`${cell.r} is not a cell address`);
      while (row.cells.length < column) row.cells.push('');
      row.cells[column] = display(text);
    },
  };
  await visit(archive, sheets.find((entry) => entry.name === sheet)?.path ?? '', visitor, pace);
  return { rows, merges };
}

export async function openWorkbook(bytes: Uint8Array, name: string): Promise<Workbook> {
  const explain = (error: unknown): never => {
    if (error instanceof StudioError || (error instanceof Error && error.name === 'AbortError')) throw error;
    throw new StudioError('invalid', `${name} is a damaged workbook (${messageOf(error)}). Save it again as .xlsx.`);
  };
  const archive = await openArchive(bytes, name);
  const parts = await readParts(archive).catch(explain);
  if (parts.sheets.length === 0) {
    throw new StudioError('invalid', `${name} is not an Excel workbook. Save it as .xlsx or .csv.`);
  }
  return {
    sheets: parts.sheets,
    read: (sheet, pace) => readSheet(archive, parts, { name, sheet }, pace).catch(explain),
  };
}
