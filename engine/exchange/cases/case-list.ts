import { StudioError } from '#shared/errors.ts';
import { type JsonObject, objectIn } from '#shared/json.ts';
import { asText } from '../structured.ts';
import { isKnownColumn, roleOf } from './column-names.ts';
import { asList, isChat, isRecord, isWrapper } from './values.ts';

function isCase(item: unknown): boolean {
  return isRecord(item) && Object.entries(item).some(([key, value]) => isKnownColumn(key) || isWrapper(key, value));
}

/** Whether the object is itself one case, rather than something around the cases. */
function isSingleCase(root: JsonObject): boolean {
  const hasOwnField = Object.entries(root).some(
    ([key, value]) => key === 'expect' || (isKnownColumn(key) && (typeof value === 'string' || isChat(value))),
  );
  return hasOwnField && !listsBelow(root).some(({ path, items }) => path !== 'expect' && items.some(isCase));
}

/** `{ question: […], answer: […] }`, as data frames are saved. A column may also be keyed by row number. */
function fromColumns(root: JsonObject, name: string): unknown[] | undefined {
  const isColumn = (value: unknown) =>
    Array.isArray(value)
      ? !value.some(isRecord)
      : isRecord(value) && Object.keys(value).every((key) => /^\d+$/.test(key));
  const columns = Object.entries(root).flatMap(([key, value]) =>
    isColumn(value) ? [{ key, cells: Object.values<unknown>(value as JsonObject) }] : [],
  );
  const input = columns.find(({ key }) => roleOf(key) === 'input');
  if (!input) return undefined;
  const uneven = columns.find(({ key, cells }) => isKnownColumn(key) && cells.length !== input.cells.length);
  if (uneven) {
    throw new StudioError(
      'invalid',
      `${name}: “${input.key}” has ${input.cells.length} values but “${uneven.key}” has ${uneven.cells.length}, so they cannot be paired.`,
    );
  }
  const whole = columns.filter(({ cells }) => cells.length === input.cells.length);
  return input.cells.map((_cell, row) => Object.fromEntries(whole.map(({ key, cells }) => [key, cells[row]])));
}

/** `{ vat: { question: … }, fee: { question: … } }`, where each key is an id. */
function fromKeyed(root: JsonObject): unknown[] | undefined {
  const entries = Object.entries(root);
  if (entries.length === 0 || !entries.every(([, item]) => isRecord(item) && isSingleCase(item))) return undefined;
  return entries.map(([id, item]) => ({ id, ...(item as JsonObject) }));
}

function listsBelow(root: JsonObject, prefix = ''): { path: string; items: unknown[] }[] {
  return Object.entries(root).flatMap(([key, value]) => {
    if (Array.isArray(value)) return [{ path: prefix + key, items: value as unknown[] }];
    return isRecord(value) ? listsBelow(value, `${prefix}${key}.`) : [];
  });
}

function casesIn(root: JsonObject, name: string): unknown[] {
  if (typeof root.cases === 'string') {
    throw new StudioError('invalid', `${name} keeps its cases in ${root.cases}. Import that file.`);
  }
  const named = root.cases ?? root.tests;
  if (named) return (isRecord(named) && !isCase(named) && fromKeyed(named)) || asList(named);
  if (isSingleCase(root)) return [root];
  const reshaped = fromColumns(root, name) ?? fromKeyed(root);
  if (reshaped) return reshaped;
  const lists = listsBelow(root);
  const likely = lists.filter(({ items }) => items.some(isCase));
  if (likely.length > 1) {
    const paths = likely.map(({ path }) => path).join(', ');
    throw new StudioError(
      'invalid',
      `${name} has several lists (${paths}). Keep one, or put it at the top as “cases”.`,
    );
  }
  const list = likely[0] ?? lists.find(({ items }) => items.some(isRecord)) ?? lists[0];
  if (!list) throw new StudioError('invalid', `${name} holds no list of cases.`);
  return list.items;
}

/** The numbered items of a parsed JSON or YAML file. In a list of lists, the first names the columns. */
export function caseList(value: unknown, name: string): { row: number; item: unknown }[] {
  const list: unknown[] = Array.isArray(value) ? value : casesIn(objectIn(value), name);
  const items = list.map((item, index) => ({ row: index + 1, item }));
  const header = Array.isArray(list[0]) ? list[0].map(asText) : [];
  if (!header.some(isKnownColumn)) return items;
  const named = (cells: unknown[]) => Object.fromEntries(header.map((column, index) => [column, cells[index]]));
  return items.slice(1).map(({ row, item }) => ({ row, item: Array.isArray(item) ? named(item) : item }));
}
