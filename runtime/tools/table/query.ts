import { withPlainFigures } from '#shared/checks/text/fold.ts';
import { StudioError } from '#shared/errors.ts';
import { plural, shorten } from '#shared/format.ts';
import { isJsonObject, type JsonObject } from '#shared/json.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import type { Table } from '../../formats/table/read-table.ts';
import { isTotalRow } from '../../formats/table/totals.ts';
import { fold, queryTerms } from '../../formats/terms.ts';
import { type Column, compareKeys, isZeroPadded, orderOn, readColumn } from './column.ts';
import { isAmbiguousDate } from './dates.ts';

type Row = Table['rows'][number];

const ORDERS = new Map<string, (order: number) => boolean>([
  ['gt', (order) => order > 0],
  ['gte', (order) => order >= 0],
  ['lt', (order) => order < 0],
  ['lte', (order) => order <= 0],
]);

const FIGURE = /\d+(?:[.,]\d+)*/g;

const plain = (value: unknown) => fold(textOf(value ?? '')).trim();
/** As written, with or without separators and trailing zeros. */
const figuresIn = (text: string) =>
  (text.match(FIGURE) ?? []).map((figure) => withPlainFigures(figure).replace(/(?<=^\d+\.\d)0$/, ''));

const columnsByTable = new WeakMap<Table, Column[]>();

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
    // A figure counts only whole, so that 417 is not found in 00417 or 14170.
    const figures = [...new Set(figuresIn(fold(query)))];
    const words = queryTerms(figures.length > 0 ? `${fold(query).replace(FIGURE, ' ')} 0` : query).filter(
      (term) => term !== '0',
    );
    const terms = [...words, ...figures];
    const counts = this.rows.map(({ cells }) => {
      const text = fold(cells.join('\n'));
      const own = figures.length > 0 ? figuresIn(text) : [];
      const listed = own.flatMap((figure) => figure.split(','));
      return (
        words.filter((word) => text.includes(word)).length +
        figures.filter((figure) => own.includes(figure) || listed.includes(figure)).length
      );
    });
    const best = counts.reduce((most, count) => Math.max(most, count), Math.min(1, terms.length));
    this.rows = this.rows.filter((_, index) => counts[index] === best);
    if (best < terms.length && this.rows.length > 0) {
      this.warnings.push(`No row has all of these words. The rows shown have ${best} of ${terms.length}.`);
    }
    if (this.rows.length === 0 && figures.length > 0) this.#pointToLonger(query);
    const asWords = (name: string) => plain(name).replaceAll('_', ' ');
    const named = this.#table.columns.find((column) => query.trim() && asWords(column).includes(asWords(query)));
    if (named && this.rows.length === 0)
      this.warnings.push(
        `“${named}” is a column, and a query searches only the cells. Leave the query out to see its values.`,
      );
  }

  /** Cells of the column's own kind come first, then other text, and empty cells last, either way. */
  sort(column: string, descending: boolean): void {
    this.#leaveOutTotal();
    const cellOf = this.#cellsIn(column);
    const { scale, isOrdered } = this.#read(column);
    const keyed = this.rows.map((row) => ({
      row,
      text: cellOf(row).trim(),
      key: isOrdered ? (scale.sortKey ?? scale.key)(cellOf(row)) : undefined,
    }));
    const rank = ({ text, key }: (typeof keyed)[number]) => Number(key === undefined) + Number(!text);
    keyed.sort((a, b) => rank(a) - rank(b) || (descending ? -1 : 1) * compareKeys(a.key ?? a.text, b.key ?? b.text));
    this.rows = keyed.map(({ row }) => row);
    if (!isOrdered) return;
    this.#warnOfUnread(
      column,
      'Sorted as text, at the end:',
      keyed.filter((each) => rank(each) === 1).map(({ row }) => row),
    );
  }

  /** It would be the largest of every column. Only the last row is taken for one, since Total is also a company. */
  #leaveOutTotal(): void {
    const last = this.#table.rows.at(-1);
    if (!last || this.rows.length < 2 || !isTotalRow(last.cells) || !this.rows.includes(last)) return;
    this.rows = this.rows.filter((row) => row !== last);
    this.warnings.push(`Row ${last.row} holds totals, and is left out of comparing and sorting.`);
  }

  #cellsIn(column: string): (row: Row) => string {
    const index = this.indexOf(column);
    return ({ cells }) => cells[index] ?? '';
  }

  #read(column: string): Column {
    const known = columnsByTable.get(this.#table) ?? [];
    columnsByTable.set(this.#table, known);
    const { rows, delimiter } = this.#table;
    return (known[this.indexOf(column)] ??= readColumn(column, rows.map(this.#cellsIn(column)), delimiter));
  }

  /** An amount or a date matches its other spellings. A code matches only as written, so that 417 is not `00417`. */
  #equalsAny(column: string, values: unknown[]): (row: Row) => boolean {
    const cellOf = this.#cellsIn(column);
    const texts = new Set(values.map(plain));
    const spelled = values.filter((value) => /\d/.test(textOf(value)) && !isZeroPadded(textOf(value)));
    if (spelled.length === 0) return (row) => texts.has(plain(cellOf(row)));
    const read = this.#read(column);
    const { scale, hasAmounts } = read;
    const keys = spelled.flatMap((value) => {
      // Text that some cell has letter for letter means that cell, as 3.1 does beside 3.10.
      const isCode =
        typeof value === 'string' &&
        (!hasAmounts || this.#table.rows.some((row) => plain(cellOf(row)) === plain(value)));
      const found = scale.holds === 'number' && isCode ? undefined : read.operand(textOf(value));
      return found && 'key' in found ? [found.key] : [];
    });
    return (row) => {
      const own = isZeroPadded(cellOf(row)) || keys.length === 0 ? undefined : scale.key(cellOf(row));
      return texts.has(plain(cellOf(row))) || (own !== undefined && keys.some((key) => orderOn(scale, own, key) === 0));
    };
  }

  #pointToLonger(query: string): void {
    const wanted = plain(query);
    const longer = this.#given
      .values()
      .flatMap(({ cells }) => cells)
      .find((cell) => plain(cell).includes(wanted));
    if (longer)
      this.warnings.push(
        `No row has “${query}” itself. “${shorten(longer, 60)}” only contains it, and is another value.`,
      );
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
    const cellOf = this.#cellsIn(column);
    const values: unknown[] = [operand].flat();
    const holds = ORDERS.get(operator);
    if (holds) {
      this.#compare(column, textOf(operand), holds);
    } else if (operator === 'eq' || operator === 'not') {
      const equals = this.#equalsAny(column, values);
      this.rows = this.rows.filter((row) => equals(row) === (operator === 'eq'));
      if (operator === 'eq' && this.rows.length === 0 && typeof operand !== 'object')
        this.#pointElsewhere(column, operand);
    } else if (operator === 'contains') {
      const parts = values.map(plain);
      this.rows = this.rows.filter((row) => parts.some((part) => plain(cellOf(row)).includes(part)));
    } else {
      throw new StudioError('invalid', `“${operator}” is not a test. Use contains, not, gt, gte, lt or lte.`);
    }
  }

  #compare(column: string, operand: string, holds: (order: number) => boolean): void {
    const cellOf = this.#cellsIn(column);
    const read = this.#read(column);
    const wanted = read.operand(operand);
    if ('problem' in wanted) throw new StudioError('invalid', wanted.problem);
    this.#leaveOutTotal();
    const undecided: Row[] = [];
    this.rows = this.rows.filter((row) => {
      const key = read.scale.key(cellOf(row));
      const order = key === undefined ? NaN : orderOn(read.scale, key, wanted.key);
      if (Number.isNaN(order) && cellOf(row).trim()) undecided.push(row);
      return holds(order);
    });
    this.#warnOfUnread(column, 'Left out', undecided);
  }

  #warnOfUnread(column: string, outcome: string, unread: Row[]): void {
    const { holds, doubt, key } = this.#read(column).scale;
    if (doubt && !this.warnings.some((warning) => warning.includes(doubt))) this.warnings.push(`“${column}” ${doubt}.`);
    const [first] = unread;
    if (!first) return;
    const cell = this.#cellsIn(column)(first);
    const notRead = isAmbiguousDate(cell) ? 'could have the day or the month first' : `is not a ${holds}`;
    const why = key(cell) === undefined ? notRead : 'needs a time zone that is unknown or could be several';
    this.warnings.push(
      `${outcome} ${plural(unread.length, 'row')} whose “${column}” ${why}, such as “${cell}” in row ${first.row}.`,
    );
  }
}
