import { shorten } from '#shared/format.ts';
import { isJson, isJsonObject, type JsonObject } from '#shared/json.ts';
import { passageLines, passageTable } from '#shared/present/passage.ts';
import type { Source, ToolResult } from '#shared/runs/result.ts';

const MAX_PASSAGES = 3;
const MAX_ITEMS = 25;
const MAX_TEXT = 600;

const inWords = (name: string) =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[_.]+/g, ' ')
    .toLowerCase();

function inline(value: unknown): string {
  const flatten = (item: unknown): string => {
    if (Array.isArray(item)) return item.map(flatten).join(', ');
    if (!isJsonObject(item)) return typeof item === 'string' ? item : JSON.stringify(item ?? undefined) || '';
    return Object.entries(item)
      .map(([key, field]) => `${inWords(key)}: ${flatten(field)}`)
      .join('; ');
  };
  return shorten(flatten(value).replace(/\s+/g, ' ').trim(), MAX_TEXT);
}

function table(columns: unknown[], rows: unknown[][]): string {
  const line = (cells: unknown[]) => `| ${cells.map((cell) => inline(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return [columns, columns.map(() => '---'), ...rows.slice(0, MAX_ITEMS)].map(line).join('\n');
}

function list(items: unknown[]): string {
  if (items.length === 0) return 'Nothing.';
  if (!items.every(isJsonObject))
    return items
      .slice(0, MAX_ITEMS)
      .map((item) => `- ${inline(item)}`)
      .join('\n');
  const columns = [...new Set(items.flatMap(Object.keys))];
  return table(
    columns.map(inWords),
    items.map((item) => columns.map((column) => item[column])),
  );
}

function record(payload: JsonObject): string {
  const { rows, columns } = payload;
  if (Array.isArray(rows) && Array.isArray(columns) && rows.every(Array.isArray)) return table(columns, rows);
  if (Array.isArray(rows)) return list(rows);
  return list(Object.entries(payload).map(([key, value]) => `${inWords(key)}: ${inline(value)}`));
}

function cited(source: Source): string {
  const found = passageTable(source);
  if (found) return `${table(found.heading, found.rows)}\n\n[${source.id}]`;
  // On one line, a heading's mark would make a heading of the whole quotation.
  const lines = passageLines(source.passage).filter(({ text, isHeading }) => !isHeading || text !== source.title);
  const quoted = lines.map(({ text, isHeading }) => (isHeading ? `**${text}.**` : text)).join('');
  return `> ${inline(quoted)} [${source.id}]`;
}

function bodyOf({ error, sources = [], payload, summary }: ToolResult): string {
  if (error) return `It failed: ${error}`;
  // A table's source quotes only its first rows.
  const isTable = isJsonObject(payload) && Array.isArray(payload.rows);
  if (isTable && sources[0]) return `${record(payload)}\n\nSource: [${sources[0].id}]`;
  const passages = sources.slice(0, MAX_PASSAGES).map(cited);
  if (passages.length > 0) return passages.join('\n\n');
  if (Array.isArray(payload)) return list(payload);
  if (isJsonObject(payload)) return record(payload);
  return shorten(typeof payload === 'string' ? payload : inline(payload ?? summary), MAX_TEXT) || 'Nothing.';
}

/** A tool's result as Markdown. It is only rearranged and shortened. */
export function quoteResult(tool: string, text: string): string {
  const parsed: unknown = isJson(text) ? JSON.parse(text) : text;
  const result = isJsonObject(parsed) && 'status' in parsed ? parsed : { status: 'success', payload: parsed };
  return `From **${inWords(tool)}**:\n\n${bodyOf(result as unknown as ToolResult)}`;
}
