import { messageOf, StudioError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import { success } from '#shared/runs/result.ts';
import { contextBindings } from '#shared/tools/context.ts';
import { bundlePath } from '#shared/tools/data-paths.ts';
import { describeTool } from '#shared/tools/describe.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { hashJson, hashOf } from '../../base/hash.ts';
import { recent } from '../../base/recent.ts';
import { EncodingError } from '../../formats/decode.ts';
import { sourceFor } from '../../formats/documents/source.ts';
import { readTable, type Table } from '../../formats/table/read-table.ts';
import { contextValue } from '../context.ts';
import { pageOf } from '../paging.ts';
import type { LoadedKind, Perform, ToolCall, ToolContext } from '../tool.ts';
import { TableQuery } from './query.ts';

const PAGE_SIZE = 20;

interface TableArguments {
  query?: string;
  where?: JsonObject;
  columns?: string[];
  sort_by?: string;
  descending?: boolean;
}

const tables = recent<Table>(8);

export async function tableOf(
  { name, file, sheet, encoding }: ToolOfKind<'table'>,
  { bundle, data }: ToolContext,
): Promise<Table> {
  const path = bundlePath(bundle.id, file);
  if (!(await data.list(path)).includes(path)) {
    const reason = file ? `its table ${path} is missing` : 'it has no table yet';
    throw new StudioError('invalid', `${paths.bundle(bundle.id)}: “${name}” cannot be used: ${reason}. Add the file.`);
  }
  const bytes = await data.read(path);
  const howToName = `choose the encoding of “${name}” in the app, or as “encoding” in ${paths.bundle(bundle.id)}`;
  return tables(hashJson([hashOf(bytes), sheet, encoding]), () =>
    readTable(bytes, { name: path, sheet, encoding }),
  ).catch(EncodingError.advising(howToName));
}

/** The rows that the filter leaves. The model cannot ask for the others. */
function visibleRows(whole: Table, { name, filter = {} }: ToolOfKind<'table'>, bundleId: string): Table {
  try {
    return { ...whole, rows: new TableQuery(whole).where(filter).rows };
  } catch (error) {
    throw new StudioError(
      'invalid',
      `${paths.bundle(bundleId)}: the filter of “${name}” is wrong. ${messageOf(error)}`,
    );
  }
}

/** Exactly as written: `c-17` may be another customer than `C-17`. */
function contextFilter(table: Table, definition: ToolOfKind<'table'>, bundleId: string) {
  const bound = contextBindings(definition).map(([column, name]) => {
    try {
      return { at: new TableQuery(table).indexOf(column), name };
    } catch (error) {
      throw new StudioError(
        'invalid',
        `${paths.bundle(bundleId)}: “${definition.name}” cannot be bound to the context. ${messageOf(error)}`,
      );
    }
  });
  return (context: ToolCall['context']) =>
    bound.reduce((rows, { at, name }) => {
      const wanted = String(contextValue(context, name)).trim();
      return rows.filter(({ cells }) => cells[at]?.trim() === wanted);
    }, table.rows);
}

export async function loadTable(definition: ToolOfKind<'table'>, context: ToolContext): Promise<LoadedKind> {
  const table = visibleRows(await tableOf(definition, context), definition, context.bundle.id);
  const location = bundlePath(context.bundle.id, definition.file);
  const rowsFor = contextFilter(table, definition, context.bundle.id);
  const perform: Perform = async (args, call) => {
    const { query, where = {}, columns, sort_by: sortBy, descending = false }: TableArguments = args;
    const found = new TableQuery(table, rowsFor(call.context)).where(where);
    if (query) found.search(query);
    if (sortBy) found.sort(sortBy, descending);
    const shown = (columns?.length ? columns : table.columns).map((column) => found.indexOf(column));
    const { items, next } = pageOf(found.rows, args, PAGE_SIZE);
    const rows = items.map(({ cells }) => Object.fromEntries(shown.map((at) => [table.columns[at] ?? '', cells[at]])));
    const { warnings } = found;
    const lines = [shown.map((at) => table.columns[at]), ...items.map(({ cells }) => shown.map((at) => cells[at]))];
    const source = sourceFor(location, lines.map((cells) => cells.join(' | ')).join('\n'));
    return success(
      { total: found.rows.length, rows },
      { next, ...(warnings.length > 0 && { warnings }), ...(rows.length > 0 && { sources: [source] }) },
    );
  };
  const tool = describeTool(definition);
  return { tools: [{ ...tool, description: `${tool.description}\nColumns: ${table.columns.join(', ')}.`, perform }] };
}
