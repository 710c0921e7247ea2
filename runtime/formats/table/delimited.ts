import { pipeline } from 'node:stream/promises';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseNow } from 'csv-parse/sync';
import { StudioError } from '#shared/errors.ts';
import { LIMITS, overLimit } from '#shared/exchange/limits.ts';
import { plural } from '#shared/format.ts';
import { type Pace, slicesOf } from '../../base/pace.ts';
import { findHeader, type KnownColumn, knownCount, SAMPLE_ROWS } from './header.ts';
import { collectRow, isFilled, type Row, SHEET_COLUMNS } from './rows.ts';

interface DelimitedOptions extends Pace {
  name: string;
  delimiter?: string;
  isKnownColumn?: KnownColumn;
}

/** Decoded text holds no NUL, so nothing splits at it. */
const SINGLE_COLUMN = '\0';
const SEP_LINE = /^"?sep=(.)"?[,;\t]*(?=\r|\n)/i;
const MARKDOWN_RULE = /^(?=.*---)[-:| ]+\s*$/;
/** It is also the comma of every Chinese sentence, so it takes two known names in the header to count. */
const WIDE_COMMA = '，';
const SAMPLE_CHARACTERS = 1_000_000;

/** Hand-typed files put a space after each delimiter, and a quotation mark opens a cell only at its very start. */
function isSpaced(text: string, delimiter: string): boolean {
  const [, ...later] = (/\S.*/.exec(text)?.[0] ?? '').split(delimiter);
  return later.length > 0 && later.every((name) => name.startsWith(' '));
}

function dialect(text: string, delimiter: string): Options {
  return {
    ltrim: delimiter !== '\t' && isSpaced(text, delimiter),
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
  };
}

function sampleRows(text: string, delimiter: string): Row[] {
  const options = { ...dialect(text, delimiter), to: SAMPLE_ROWS * 2, skip_records_with_error: true };
  return parseNow(text.slice(0, SAMPLE_CHARACTERS), options).map((cells, index) => ({ row: index + 1, cells }));
}

/** The delimiter under which the header has known names, and then under which most rows are as wide as the header. */
function detectDelimiter(text: string, { name, isKnownColumn }: DelimitedOptions): string {
  const candidates = /\.csv$/i.test(name) ? [',', ';', '\t', '|'] : ['\t', ',', ';', '|'];
  const readings = [...candidates, WIDE_COMMA].map((delimiter) => {
    const records = sampleRows(text, delimiter);
    const rows = records.filter(({ cells }) => cells.some(isFilled));
    const at = findHeader(rows, isKnownColumn);
    const width = rows[at]?.cells.length ?? 0;
    const even = records.slice((rows[at]?.row ?? 1) - 1).filter(({ cells }) => cells.length === width).length;
    const isTable = width > 1 && (at === 0 || even * 2 >= rows.length - at);
    const misfits = isTable ? records.length - even : SAMPLE_ROWS * 2;
    return { delimiter, at, misfits, even: isTable ? even : 0, known: knownCount(rows[at], isKnownColumn) };
  });
  const [best] = readings
    .filter(({ delimiter, known }) => delimiter !== WIDE_COMMA || known > 1)
    .toSorted((a, b) => b.known - a.known || a.misfits - b.misfits || a.at - b.at);
  return best?.even && (best.known > 0 || best.at === 0 || best.even > 1) ? best.delimiter : SINGLE_COLUMN;
}

/** The parser would need gigabytes for a row of millions of cells before it could be counted. */
function refuseEndlessRow(text: string, delimiter: string, name: string): void {
  let [row, cells, isQuoted] = [1, 1, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isQuoted = !isQuoted;
    if (character === '\n' || (character === '\r' && text[at + 1] !== '\n'))
      [row, cells] = [isQuoted ? row : row + 1, 1];
    if (character === delimiter && !isQuoted && ++cells > SHEET_COLUMNS) {
      throw overLimit(`${name}, row ${row},`, plural(LIMITS.columns, 'column'));
    }
  }
}

function isQuotedIn(raw: string, cell: string): boolean {
  return raw.includes(`"${cell.replaceAll('"', '""')}"`);
}

/** A quote that is not closed runs on to the next quote in the file, swallowing the rows between. */
function hasRunawayQuote(cells: string[], raw: string): boolean {
  return cells.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell) && !isQuotedIn(raw, cell));
}

/** Takes off the quotes of `="00417"`, by which exports protect a number, and those that a stray space kept on. */
function unwrapped(cell: string, raw: string): string {
  if (!cell.includes('"')) return cell;
  const padded = isQuotedIn(raw, cell) ? undefined : /^ *"([^"]*)" *$/.exec(cell)?.[1];
  return /^="([^"]*)"$/.exec(cell)?.[1] ?? padded ?? cell;
}

export async function readDelimited(
  source: string,
  options: DelimitedOptions,
): Promise<{ rows: Row[]; delimiter?: string }> {
  const declared = SEP_LINE.exec(source);
  const text = source.slice(declared?.[0].length ?? 0);
  const delimiter = options.delimiter ?? declared?.[1] ?? detectDelimiter(text, options);
  refuseEndlessRow(text, delimiter, options.name);
  const rows: Row[] = [];
  let row = 0;
  const unclosedQuote = (at: number) =>
    new StudioError(
      'invalid',
      `${options.name}, row ${at}: a quotation mark opens a cell and is never closed. Close it, or remove it.`,
    );
  const parser = parse({ ...dialect(text, delimiter), raw: true });
  parser.on('data', ({ record, raw }: { record: string[]; raw: string }) => {
    try {
      row++;
      if (hasRunawayQuote(record, raw)) throw unclosedQuote(row);
      if (delimiter === '|' && MARKDOWN_RULE.test(raw)) return;
      collectRow(rows, { row, cells: record.map((cell) => unwrapped(cell, raw)) }, options.name);
    } catch (error) {
      parser.destroy(error as Error);
    }
  });
  try {
    await pipeline(slicesOf(Buffer.from(text), options), parser);
  } catch (error) {
    throw error instanceof CsvError ? unclosedQuote(Number(error.records) + 1) : error;
  }
  return { rows, delimiter: delimiter === SINGLE_COLUMN ? undefined : delimiter };
}
