import { StudioError } from '#shared/errors.ts';
import { plural } from '#shared/format.ts';
import { isJsonObject, type JsonObject } from '#shared/json.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import type { Table } from '../../formats/table/read-table.ts';
import { fold, queryTerms } from '../../formats/terms.ts';
import { dateIn, type DateOrder, dateOrderOf, isAmbiguousDate } from './dates.ts';
import { decimalMarkOf, numberIn } from './numbers.ts';

type Row = Table['rows'][number];

const ORDERS = new Map<string, (order: number) => boolean>([
  ['gt', (order) => order > 0],
  ['gte', (order) => order >= 0],
  ['lt', (order) => order < 0],
  ['lte', (order) => order <= 0],
]);

const UNREAD_DATE = /^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b/;

const plain = (value: unknown) => fold(textOf(value ?? '')).trim();
const collator = new Intl.Collator('en', { numeric: true });

/** One question put to a table. What it could not decide is in `warnings`, never silently dropped. */
export class TableQuery {
  readonly warnings: string[] = [];
  readonly #table: Table;
  /** All that this question may see. */
  readonly #given: Row[];
  rows: Row[];

  constructor(table: Table, rows = table.rows) {
    this.#table = table;
    this.rows = this.#given = rows;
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
    const asWords = (name: string) => plain(name).replaceAll('_', ' ');
    const named = this.#table.columns.find((column) => query.trim() && asWords(column).includes(asWords(query)));
    if (named && this.rows.length === 0)
      this.warnings.push(
        `“${named}” is a column, and a query searches only the cells. Leave the query out to see its values.`,
      );
  }

  /** Numbers come first and empty cells last, either way. */
  sort(column: string, descending: boolean): void {
    const { cellOf, numberOf, dateOf } = this.#column(column);
    const keyed = this.rows.map((row) => ({ row, text: dateOf(row) ?? cellOf(row).trim(), number: numberOf(row) }));
    const rank = ({ text, number }: (typeof keyed)[number]) => Number(!number) + Number(!text);
    keyed.sort((a, b) => {
      const order = a.number && b.number ? a.number.comparedTo(b.number) : collator.compare(a.text, b.text);
      return rank(a) - rank(b) || (descending ? -order : order);
    });
    this.rows = keyed.map(({ row }) => row);
    if (keyed.some(({ text }) => UNREAD_DATE.test(text))) {
      this.warnings.push(`The dates in “${column}” can be read in more than one way, so they are sorted as text.`);
    }
  }

  /** How a column writes numbers and dates is decided once, from all of its cells. */
  #column(column: string) {
    const index = this.indexOf(column);
    const cellOf = ({ cells }: Row) => cells[index] ?? '';
    let mark: '.' | ',' | undefined;
    let order: DateOrder | undefined;
    const numberOf = (row: Row) => numberIn(cellOf(row), (mark ??= decimalMarkOf(this.#table.rows.map(cellOf))));
    const dateOf = (row: Row) => dateIn(cellOf(row), (order ??= dateOrderOf(this.#table.rows.map(cellOf))));
    return { cellOf, numberOf, dateOf };
  }

  /** Text matches as written, so that `417` is not `00417`. Only a number or a date matches its other spellings. */
  #equalsAny(column: string, values: unknown[]): (row: Row) => boolean {
    const { cellOf, numberOf, dateOf } = this.#column(column);
    const texts = new Set(values.map(plain));
    const numbers = values.filter((value) => typeof value === 'number');
    const dates = [...texts].flatMap((text) => dateIn(text) ?? []);
    return (row) =>
      texts.has(plain(cellOf(row))) ||
      numbers.some((number) => numberOf(row)?.eq(number)) ||
      dates.some((date) => dateOf(row)?.startsWith(date));
  }

  /** A value asked of the wrong column, or in part, gives no row, which a model takes for the answer. */
  #pointElsewhere(column: string, value: unknown): void {
    const wanted = plain(value);
    const { columns } = this.#table;
    const holding = columns.filter(
      (_, at) => wanted && this.#given.some(({ cells }) => plain(cells[at]).includes(wanted)),
    );
    const isWhole = this.#given.some(this.#equalsAny(column, [value]));
    if (holding.length === 0 || isWhole) return;
    this.warnings.push(
      `No “${column}” is exactly “${textOf(value)}”, but that text occurs in: ${holding.join(', ')}. Look again with it as the query.`,
    );
  }

  #keep(column: string, operator: string, operand: unknown): void {
    const { cellOf } = this.#column(column);
    const values: unknown[] = [operand].flat();
    const holds = ORDERS.get(operator);
    if (holds) {
      this.#compare(column, textOf(operand), holds);
    } else if (operator === 'eq' || operator === 'not') {
      const equals = this.#equalsAny(column, values);
      this.rows = this.rows.filter((row) => equals(row) === (operator === 'eq'));
      if (operator === 'eq' && this.rows.length === 0 && typeof operand === 'string')
        this.#pointElsewhere(column, operand);
    } else if (operator === 'contains') {
      const parts = values.map(plain);
      this.rows = this.rows.filter((row) => parts.some((part) => plain(cellOf(row)).includes(part)));
    } else {
      throw new StudioError('invalid', `“${operator}” is not a test. Use contains, not, gt, gte, lt or lte.`);
    }
  }

  #compare(column: string, operand: string, holds: (order: number) => boolean): void {
    const { cellOf, numberOf, dateOf } = this.#column(column);
    const number = numberIn(operand);
    const date = dateIn(operand) ?? '';
    if (!number && !date) {
      throw new StudioError('invalid', `“${operand}” cannot be compared. Give a number, or a date as YYYY-MM-DD.`);
    }
    const orderOf = (row: Row) =>
      number ? numberOf(row)?.comparedTo(number) : dateOf(row)?.slice(0, date.length).localeCompare(date);
    const undecided: Row[] = [];
    this.rows = this.rows.filter((row) => {
      const order = orderOf(row);
      if (order === undefined && cellOf(row).trim()) undecided.push(row);
      return order !== undefined && holds(order);
    });
    const [first] = undecided;
    if (!first) return;
    const notADate = isAmbiguousDate(cellOf(first)) ? 'could have the day or the month first' : 'is not a date';
    this.warnings.push(
      `Left out ${plural(undecided.length, 'row')} whose “${column}” ${number ? 'is not a number' : notADate}, ` +
        `such as “${cellOf(first)}” in row ${first.row}.`,
    );
  }
}
