import { posix } from 'node:path';
import type { Pace } from '#runtime/base/pace.ts';
import { decodeWithEncoding, withoutWrapping, withUnixLineEnds } from '#runtime/formats/decode.ts';
import { isWorkbook, readTable } from '#runtime/formats/table/read-table.ts';
import { StudioError } from '#shared/errors.ts';
import type { Reading, ReadOptions } from '#shared/exchange/cases.ts';
import { LIMITS, overLimit, requireSize } from '#shared/exchange/limits.ts';
import { plural } from '#shared/format.ts';
import { isJsonObject, type JsonObject } from '#shared/json.ts';
import type { FileSet } from '../file-set.ts';
import { isKnownColumn } from './column-names.ts';
import { type CaseDocument, documentFormat, readDocument } from './documents.ts';
import { itemRow } from './items.ts';
import { isScript } from './promptfoo-assertions.ts';
import * as promptfoo from './promptfoo.ts';
import { type CaseSource, columnsOf, type SourceRow } from './source.ts';
import { isChat } from './values.ts';

export interface CaseFile {
  /** Its path among `beside`. */
  name: string;
  bytes: Uint8Array;
  /** What a promptfoo file may refer to. */
  beside: FileSet;
}

type Content = { reading: Reading } & ({ rows: SourceRow[] } | { document: CaseDocument });

/** Spaces around a one-line cell are a slip; a text of several lines is kept whole. */
function tidy(cell: string): string {
  return /[\r\n]/.test(cell) ? withUnixLineEnds(cell) : cell.replaceAll('\u200b', '').trim();
}

async function readContent(name: string, bytes: Uint8Array, options: ReadOptions & Pace): Promise<Content> {
  requireSize(name, bytes.length);
  if (!isWorkbook(bytes) && !/\.[ct]sv$/i.test(name)) {
    const { text: decoded, encoding } = decodeWithEncoding(bytes, { name, encoding: options.encoding });
    const text = withoutWrapping(withUnixLineEnds(decoded));
    const format = documentFormat(name, text);
    const document = format && (await readDocument(text, name, format, options));
    if (document) return { reading: { format: document.format, encoding, columns: [] }, document };
  }
  const { rows, ...table } = await readTable(bytes, { ...options, name, isKnownColumn });
  return {
    reading: { format: table.sheets ? 'Excel workbook' : 'Delimited text', ...table },
    rows: rows.map(({ row, cells }) => ({
      row,
      cells: new Map(table.columns.map((column, index) => [column, tidy(cells[index] ?? '')])),
    })),
  };
}

function itemsOf(content: Content): CaseDocument['items'] {
  if ('document' in content) return content.document.items;
  return content.rows.map(({ row, cells }) => ({ row, item: promptfoo.testFromCells(cells) }));
}

/** The tests in the files that a `file://` entry names. Those files cannot refer to further ones. */
async function referencedTests(reference: string, context: promptfoo.PromptfooContext): Promise<unknown[]> {
  const pattern = promptfoo.referencedPath(reference, context);
  const paths = /[*?]/.test(pattern)
    ? (await context.beside.list()).filter((path) => path !== context.name && posix.matchesGlob(path, pattern))
    : [pattern];
  const tests: unknown[][] = [];
  for (const path of paths.length > 0 ? paths : [pattern]) {
    const bytes = /\.(?:[ct]sv|xlsx|jsonl?|ya?ml)$/i.test(path) && (await context.beside.read(path));
    if (!bytes) {
      throw new StudioError(
        'invalid',
        `${context.name} refers to ${reference}, which is not a test file in its folder. Put the files together and import them together.`,
      );
    }
    tests.push(itemsOf(await readContent(path, bytes, {})).map(({ item }) => item));
  }
  return tests.flat();
}

async function readPromptfoo(file: CaseFile, content: Content, config: JsonObject): Promise<CaseSource> {
  const context = { ...file, config, notes: new Set<string>() };
  const rows: SourceRow[] = [];
  let shift = 0;
  for (const { row, item } of itemsOf(content)) {
    const tests = typeof item === 'string' && !isScript(item) ? await referencedTests(item, context) : [item];
    for (const [index, test] of tests.entries()) {
      const at = row + shift + index;
      const skip = 'These tests come from code or from a further file. Code is never run.';
      const isTest = isJsonObject(test) && !('path' in test);
      rows.push(isTest ? await promptfoo.promptfooRow(test, at, context) : { row: at, cells: new Map(), skip });
    }
    shift += tests.length - 1;
    if (rows.length > LIMITS.rows) throw overLimit(file.name, plural(LIMITS.rows, 'row'));
  }
  if (config.scenarios) context.notes.add('Scenarios are left out. Only the list of tests is imported.');
  if (typeof config.defaultTest === 'string')
    context.notes.add(`The default test, ${config.defaultTest}, is left out.`);
  const prompt = await promptfoo.promptOf(context);
  const reading = { ...content.reading, format: 'promptfoo tests', columns: columnsOf(rows) };
  return { name: file.name, reading, rows, variables: { prompt }, notes: context.notes };
}

/** Reads a file of cases in any supported format into rows, before any column has a role. */
export async function readCaseSource(file: CaseFile, options: ReadOptions & Pace): Promise<CaseSource> {
  const { name } = file;
  const content = await readContent(name, file.bytes, options);
  const notes = new Set<string>();
  if ('rows' in content) {
    const { reading, rows } = content;
    if (promptfoo.isPromptfooTable(reading.columns)) return readPromptfoo(file, content, {});
    const others = reading.sheets?.filter((sheet) => sheet !== reading.sheet) ?? [];
    if (others.length > 0) notes.add(`Read the sheet “${reading.sheet}”. The workbook also has: ${others.join(', ')}.`);
    return { name, reading, rows, notes };
  }
  const { items, root } = content.document;
  const refersToTests = 'tests' in root && items.some(({ item }) => typeof item === 'string' && item.includes('.'));
  if (refersToTests || items.some(({ item }) => promptfoo.isPromptfooTest(item))) {
    return readPromptfoo(file, content, root);
  }
  const spellings = new Map<string, string>();
  const rows = items.map(({ row, item }) => itemRow(item, row, spellings, notes));
  const first = items[0]?.item;
  const format = isJsonObject(first) && isChat(first.input) ? 'OpenAI evals' : content.reading.format;
  return { name, reading: { ...content.reading, format, columns: columnsOf(rows) }, rows, notes };
}
