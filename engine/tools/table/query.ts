import { StudioError } from '#shared/errors.ts';
import { plural } from '#shared/format.ts';
import { isJsonObject, type JsonObject } from '#shared/json.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import type { Table } from '../../exchange/table/read-table.ts';
import { fold, queryTerms } from '../terms.ts';
import { dateIn, decimalMarkOf, numberIn } from './values.ts';

type Row = Table['rows'][number];

const ORDERS = new Map<string, (order: number) => boolean>([
  ['gt', (order) => order > 0],
  ['gte', (order) => order >= 0],
  ['lt', (order) => order < 0],
  ['lte', (order) => order <= 0],
]);

const plain = (value: unknown) => fold(textOf(value ?? '')).trim();
const collator = new Intl.Collator('en', { numeric: true });

/** One question put to a table. What it could not decide is in `warnings`, never silently dropped. */
export class TableQuery {
  readonly warnings: string[] = [];
  readonly #table: Table;
  rows: Row[];

  constructor(table: Table) {
    this.#table = table;
    this.rows = table.rows;
  }

  indexOf(column: string): number {
    const { columns } = this.#table;
    const index = columns.includes(column) ? columns.indexOf(column) : columns.map(plain).indexOf(plain(column));
    if (index >= 0) return index;
    throw new StudioError('invalid', `There is no column “${column}”. The columns are: ${columns.join(', ')}.`);
  }

  where(conditions: JsonObject): this {
    for (const [column, condition] of Object.entries(conditions)) {
      const tests = isJsonObject(condition) ? Object.entries(condition) : [['eq', condition] as const];
      for (const [operator, operand] of tests) this.#keep(column, operator, operand);
    }
    return this;
  }

  /** Keeps the rows that have every word, or failing that those that have most. */
  search(query: string): void {
    const terms = queryTerms(query);
    const counts = this.rows.map(({ cells }) => {
      const text = fold(cells.join('\n'));
      return terms.filter((term) => text.includes(term)).length;
    });
    const best = counts.reduce((most, count) => Math.max(most, count), Math.min(1, terms.length));
    this.rows = this.rows.filter((_, index) => counts[index] === best);
    if (best < terms.length && this.rows.length > 0) {
      this.warnings.push(`No row has all of these words. The rows shown have ${best} of ${terms.length}.`);
    }
  }

  /** Empty cells come last either way. */
  sort(column: string, descending: boolean): void {
    const { cellOf, numberOf } = this.#column(column);
    const keyed = this.rows.map((row) => ({ row, text: cellOf(row).trim(), number: numberOf(row) }));
    const rank = ({ text, number }: (typeof keyed)[number]) => (number ? 0 : text ? 1 : 2);
    keyed.sort((a, b) => {
      const order = a.number && b.number ? a.number.comparedTo(b.number) : collator.compare(a.text, b.text);
      return rank(a) - rank(b) || (descending ? -order : order);
    });
    this.rows = keyed.map(({ row }) => row);
    if (keyed.some(({ text }) => /^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b/.test(text))) {
      this.warnings.push(`The dates in “${column}” do not start with the year, so they are sorted as text.`);
    }
  }

  #column(column: string) {
    const index = this.indexOf(column);
    const cellOf = ({ cells }: Row) => cells[index] ?? '';
    let mark: '.' | ',' | undefined;
    const numberOf = (row: Row) => numberIn(cellOf(row), (mark ??= decimalMarkOf(this.#table.rows.map(cellOf))));
    return { cellOf, numberOf };
  }

  #keep(column: string, operator: string, operand: unknown): void {
    const { cellOf, numberOf } = this.#column(column);
    const wanted = [operand].flat().map((value) => ({ value, text: plain(value) }));
    const equals = (row: Row) =>
      wanted.some(({ value, text }) => plain(cellOf(row)) === text || (typeof value === 'number' && numberOf(row)?.eq(value)));
    const holds = ORDERS.get(operator);
    if (holds) this.#compare(column, textOf(operand), holds);
    else if (operator === 'eq') this.rows = this.rows.filter(equals);
    else if (operator === 'not') this.rows = this.rows.filter((row) => !equals(row));
    else if (operator === 'contains') {
      this.rows = this.rows.filter((row) => wanted.some(({ text }) => plain(cellOf(row)).includes(text)));
    } else throw new StudioError('invalid', `“${operator}” is not a test. Use contains, not, gt, gte, lt or lte.`);
  }

  #compare(column: string, operand: string, holds: (order: number) => boolean): void {
    const { cellOf, numberOf } = this.#column(column);
    const [number, date] = [numberIn(operand), dateIn(operand)];
    if (!number && !date) {
      throw new StudioError('invalid', `“${operand}” cannot be compared. Give a number, or a date as YYYY-MM-DD.`);
    }
    const undecided: Row[] = [];
    this.rows = this.rows.filter((row) => {
      const order = number ? numberOf(row)?.comparedTo(number) : dateIn(cellOf(row))?.slice(0, date?.length).localeCompare(date ?? '');
      if (order === undefined && cellOf(row).trim()) undecided.push(row);
      return order !== undefined && holds(order);
    });
    const [first] = undecided;
    if (!first) return;
    this.warnings.push(
      `Left out ${plural(undecided.length, 'row')} whose “${column}” is not ${number ? 'a number' : 'a year-first date'}, ` +
        `such as “${cellOf(first)}” in row ${first.row}.`,
    );
  }
}
