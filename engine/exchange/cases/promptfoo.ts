import { posix } from 'node:path';
import { decodeText, withUnixLineEnds } from '#runtime/formats/decode.ts';
import { StudioError } from '#shared/errors.ts';
import { isJsonObject, type JsonObject, objectIn } from '#shared/json.ts';
import type { FileSet } from '../file-set.ts';
import { asText } from '../structured.ts';
import { fillVariables, variablesIn } from './mapping.ts';
import { type Assertion, convertAssertion, isScript, parseAssertion } from './promptfoo-assertions.ts';
import { cellText, type SourceRow } from './source.ts';
import { asList } from './values.ts';

/** The file that is being imported, and what it may refer to. */
export interface PromptfooContext {
  name: string;
  config: JsonObject;
  beside: FileSet;
  notes: Set<string>;
}

const FILE = 'file://';
const EXPECTED_COLUMN = /^__expected\d*$/i;

export function isPromptfooTable(columns: string[]): boolean {
  return columns.some((column) => EXPECTED_COLUMN.test(column));
}

export function isPromptfooTest(item: unknown): boolean {
  return isJsonObject(item) && (isJsonObject(item.vars) || Array.isArray(item.assert));
}

/** A row of a promptfoo table, as the test that it stands for. */
export function testFromCells(cells: SourceRow['cells']): JsonObject {
  const entries = [...cells].map(([column, cell]): [string, string] => [column, cellText(cell)]);
  return {
    vars: Object.fromEntries(entries.filter(([column]) => !column.startsWith('__'))),
    assert: entries
      .filter(([column, cell]) => EXPECTED_COLUMN.test(column) && cell)
      .map(([, cell]) => parseAssertion(cell)),
    options: { prefix: cells.get('__prefix'), suffix: cells.get('__suffix') },
  };
}

export function referencedPath(reference: string, { name }: PromptfooContext): string {
  return posix.join(posix.dirname(name), reference.replace(FILE, '').replace(/^[\\/]/, '../'));
}

/** Only text files in or below the imported file's folder, and no hidden ones such as `.env`. */
async function referencedText(reference: string, context: PromptfooContext): Promise<string | undefined> {
  const path = referencedPath(reference, context);
  const isText = /\.(?:txt|md|json|ya?ml|csv|html?|xml|j2)$/i.test(path) && !/(?:^|\/)\./.test(path);
  const bytes = isText ? await context.beside.read(path) : null;
  return bytes ? withUnixLineEnds(decodeText(bytes, { name: path })).trim() : undefined;
}

function dereference(value: unknown, { name, config }: PromptfooContext): unknown {
  if (!isJsonObject(value) || typeof value.$ref !== 'string') return value;
  const [file, ...keys] = value.$ref.split('/');
  const target = keys.reduce<unknown>((at, key) => (at as JsonObject | undefined)?.[key], config);
  if (file === '#' && target) return target;
  throw new StudioError('invalid', `${name}: the reference ${value.$ref} points to nothing in this file.`);
}

function assertionsIn(list: unknown, context: PromptfooContext, inSet = false): Assertion[] {
  return asList(dereference(list, context)).flatMap((entry): Assertion[] => {
    const item = dereference(entry, context);
    if (!isJsonObject(item)) return [parseAssertion(asText(item))];
    const type = asText(item.type).normalize('NFKC').trim().toLowerCase();
    if (item.transform) return [{ type: 'javascript', value: item.transform }];
    if (type === 'assert-set' && !item.threshold && !inSet) return assertionsIn(item.assert, context, true);
    return [{ type, value: item.value }];
  });
}

/** The first prompt, if it is text in which only plain variables are filled. */
export async function promptOf(context: PromptfooContext): Promise<string | undefined> {
  const { config, notes } = context;
  const [first, ...others] = asList(config.prompts);
  if (first === undefined) return undefined;
  const written = asText(isJsonObject(first) ? (first.raw ?? first.id) : first);
  const isFile = written.startsWith(FILE) || /^\S+\.\w+$/.test(written);
  const [prompt, ...more] = (isFile ? await referencedText(written, context) : written)?.split(/\n---\n/) ?? [];
  const variables = variablesIn(prompt ?? '');
  if (!prompt || /^\s*(?:\[|- role:)|\{%/.test(prompt) || !variables.every((name) => /^[\p{L}\p{N}_]+$/u.test(name))) {
    const why = prompt ? 'is more than text with variables' : 'is not a text file beside the tests';
    notes.add(`The prompt${isFile ? ` ${written}` : ''} ${why}, so the inputs are made from the variables alone.`);
    return undefined;
  }
  if (others.length + more.length > 0) notes.add('There are several prompts. The inputs are made from the first.');
  return prompt;
}

export async function promptfooRow(test: JsonObject, row: number, context: PromptfooContext): Promise<SourceRow> {
  const defaults = objectIn(context.config.defaultTest);
  const objectAt = (value: unknown) => (isJsonObject(value) ? (dereference(value, context) as JsonObject) : {});
  const options = { ...objectAt(defaults.options), ...objectAt(test.options) };
  const cells = new Map<string, string>();
  let skip = typeof test.vars === 'string' ? `Its variables are in another file, ${test.vars}.` : undefined;
  for (const [variable, value] of Object.entries({ ...objectAt(defaults.vars), ...objectAt(test.vars) })) {
    const written = asText(value);
    const text = written.startsWith(FILE) ? await referencedText(written, context) : written;
    const why = isScript(written) ? 'is code, which is never run' : 'is not a text file beside the tests';
    if (text === undefined) skip = `The variable “${variable}” comes from ${written}, which ${why}.`;
    if (Array.isArray(value))
      context.notes.add('A variable that is a list stays one value. It does not multiply the test.');
    cells.set(variable, text ?? written);
  }
  if (options.prefix || options.suffix) context.notes.add('Prompt prefixes and suffixes are left out.');
  if (options.transform) context.notes.add('Output transforms are code. The checks see the whole answer instead.');
  const fill = (value: unknown): unknown =>
    typeof value === 'string' ? fillVariables(value, (name) => cells.get(name)) : value;
  const inherited = options.disableDefaultAsserts ? [] : assertionsIn(defaults.assert, context);
  const converted = [...inherited, ...assertionsIn(test.assert, context)].map(({ type, value }) =>
    convertAssertion({ type, value: Array.isArray(value) ? value.map(fill) : fill(value) }, context.notes),
  );
  return {
    row,
    cells,
    skip,
    checks: converted.filter((item) => typeof item !== 'string').flat(),
    unsupported: converted.filter((item) => typeof item === 'string'),
  };
}
