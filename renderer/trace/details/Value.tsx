import { Fragment } from 'react';
import { plural } from '#shared/format.ts';
import { isJsonObject, type JsonObject } from '#shared/json.ts';
import { textOf } from '#shared/tools/exact-json.ts';

const MAX_TEXT = 8000;
const MAX_ITEMS = 40;
const MAX_DEPTH = 4;
const MAX_CELL = 80;

const isNested = (value: unknown) => typeof value === 'object' && value !== null;
const isCell = (value: unknown) => !isNested(value) && String(value).length <= MAX_CELL;
const isRow = (item: unknown): item is JsonObject => isJsonObject(item) && Object.values(item).every(isCell);

function More({ count, noun }: { count: number; noun: string }) {
  return count > 0 && <p className="text-faint">And {plural(count, `more ${noun}`)}, in the JSON.</p>;
}

function Text({ text }: { text: string }) {
  return (
    <div className="min-w-0">
      <p className="wrap-anywhere whitespace-pre-wrap">{text.slice(0, MAX_TEXT)}</p>
      <More count={text.length - MAX_TEXT} noun="character" />
    </div>
  );
}

function Rows({ rows }: { rows: JsonObject[] }) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return (
    <div tabIndex={0} className="overflow-x-auto">
      <table className="text-left whitespace-nowrap [&_:is(td,th)]:pr-4 [&_td]:border-t [&_td]:py-0.5">
        <thead>
          <tr className="text-muted *:font-normal">
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {columns.map((column) => (
                <td key={column}>{textOf(row[column])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Items({ items, depth }: { items: unknown[]; depth: number }) {
  const shown = items.slice(0, MAX_ITEMS);
  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      {shown.every(isRow) ? (
        <Rows rows={shown} />
      ) : (
        shown.map((item, index) => (
          <div key={index} className="border-l-2 pl-2">
            <Value value={item} depth={depth + 1} />
          </div>
        ))
      )}
      <More count={items.length - MAX_ITEMS} noun="item" />
    </div>
  );
}

function Fields({ fields, depth }: { fields: [string, unknown][]; depth: number }) {
  return (
    <div className="min-w-0">
      <dl className="grid grid-cols-[fit-content(30%)_minmax(0,1fr)] gap-x-3 gap-y-1">
        {fields.slice(0, MAX_ITEMS).map(([name, value]) => (
          <Fragment key={name}>
            <dt className="wrap-break-word text-muted">{name}</dt>
            <dd>
              <Value value={value} depth={depth + 1} />
            </dd>
          </Fragment>
        ))}
      </dl>
      <More count={fields.length - MAX_ITEMS} noun="field" />
    </div>
  );
}

/** JSON for people who do not read JSON: fields, lists, tables, and text with its line breaks. */
export function Value({ value, depth = 0 }: { value: unknown; depth?: number }) {
  if (!isNested(value)) return <Text text={String(value)} />;
  if (Object.keys(value).length === 0) return <p className="text-faint">none</p>;
  if (depth >= MAX_DEPTH) return <Text text={JSON.stringify(value)} />;
  return Array.isArray(value) ? (
    <Items items={value} depth={depth} />
  ) : (
    <Fields fields={Object.entries(value)} depth={depth} />
  );
}
