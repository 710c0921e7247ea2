import { Decimal } from 'decimal.js';
import { dateIn, dateOrderOf, isAmbiguousDate, timeIn } from './dates.ts';
import { decimalMarkOf } from './numbers.ts';
import { quantityIn } from './units.ts';
import { clockAndZone, compareDates, inUtc } from './zones.ts';

/** How the values of a column are put in order. */
export interface Scale {
  holds: 'number' | 'date' | 'time of day' | 'code';
  /** Undefined for a cell that is not of the column's kind. Texts compare by `collator`. */
  key: (text: string) => Decimal | string | undefined;
  /** In place of `key` for a sort, where keys are on different clocks. */
  sortKey?: (text: string) => string | undefined;
  /** Why the order may mislead. */
  doubt?: string;
}

const collator = new Intl.Collator('en', { numeric: true });
const ZERO_PADDED = /^\s*0\d+\s*$/;
const DOTTED_CODE = /^\s*v?\d+(?:\.\d+)*\s*$/i;
const CODE_COLUMN = /\b(?:version|release|clause|section|chapter|paragraph|article)\b/i;

export function compareKeys(a: Decimal | string, b: Decimal | string): number {
  return typeof a === 'string' || typeof b === 'string' ? collator.compare(String(a), String(b)) : a.comparedTo(b);
}

/** NaN if that cannot be told. */
export function orderOn({ holds }: Scale, own: Decimal | string, wanted: Decimal | string): number {
  return holds === 'date' ? compareDates(String(own), String(wanted)) : compareKeys(own, wanted);
}

/** `00417` is a name that looks like a number. */
export function isZeroPadded(text: string): boolean {
  return ZERO_PADDED.test(text);
}

/** In versions and clauses, 1.10 comes after 1.9 and is not 1.1. */
function holdsCodes(name: string, cells: string[]): boolean {
  const isVersion = (cell: string) =>
    DOTTED_CODE.test(cell) && /v|\..*\./i.test(cell) && !/^\d{1,3}(?:\.\d{3})+$/.test(cell.trim());
  return (
    (CODE_COLUMN.test(name) || cells.some(isVersion)) &&
    cells.filter((cell) => DOTTED_CODE.test(cell)).length * 2 > cells.length
  );
}

function numberScale(cells: string[], delimiter?: string): Scale & { count: number; hasSeveralUnits: boolean } {
  const mark = decimalMarkOf(cells.map((cell) => cell.replace(/ ?\p{L}+\.?$/u, '')));
  const amounts = cells.flatMap((cell) => quantityIn(cell, mark) ?? []);
  const kinds = [...new Set(amounts.map(({ kind }) => kind))].filter(Boolean);
  const hasSeveralUnits = new Set(amounts.map(({ unit }) => unit).filter(Boolean)).size > 1;
  const marked = cells.filter((cell) => /\d[.,]\d/.test(cell));
  // Semicolons come from countries that write a decimal comma.
  const isUnsettled =
    delimiter === ';' && marked.length > 0 && marked.every((cell) => /^\D*[1-9]\d{0,2}[.,]\d{3}\D*$/.test(cell));
  const doubt =
    (kinds.length > 1 && `mixes ${kinds.slice(0, 4).join(', ')}, which are compared by their figures alone`) ||
    (isUnsettled && 'has figures like 1.234 or 1,234, which are read with a decimal point and not a decimal comma') ||
    undefined;
  return {
    holds: 'number',
    key: (text) => quantityIn(text, mark)?.value,
    doubt,
    count: amounts.length,
    hasSeveralUnits,
  };
}

function dateScale(cells: string[]): Scale & { count: number } {
  const order = dateOrderOf(cells);
  const key = (text: string) => dateIn(text, order);
  const keys = cells.map(key);
  const zones = new Set(keys.flatMap((date) => (date?.includes(':') ? clockAndZone(date)[1] : [])));
  const hasSeveralZones = zones.size - Number(zones.has('')) > 1;
  return {
    holds: 'date',
    key,
    sortKey(text) {
      const date = key(text);
      return date && (hasSeveralZones ? inUtc(date) : clockAndZone(date)[0]);
    },
    doubt:
      hasSeveralZones && zones.has('') ? 'has times in several zones, and some in none, which sort as UTC' : undefined,
    count: cells.filter((cell, at) => keys[at] ?? isAmbiguousDate(cell)).length,
  };
}

/** What a column holds is decided once, from all of its cells. */
export function readColumn(name: string, all: string[], delimiter?: string) {
  const cells = all.filter((cell) => cell.trim());
  const dates = dateScale(cells);
  const times: Scale = { holds: 'time of day', key: timeIn };
  const codes: Scale = {
    holds: 'code',
    key: (text) => (DOTTED_CODE.test(text) ? text.trim().replace(/^v/i, '') : undefined),
  };
  const numbers = numberScale(cells, delimiter);
  const dated = dates.count;
  const timed = cells.filter(timeIn).length;
  const most = Math.max(dated, timed, numbers.count);
  const best = most === numbers.count ? numbers : most === dated ? dates : times;
  const scale = holdsCodes(name, cells) && dated * 2 < cells.length ? codes : best;
  const [sample] =
    scale === numbers
      ? cells
          .values()
          .flatMap((cell) => [quantityIn(cell) ?? []].flat())
          .filter(({ unit }) => unit)
      : [];
  return {
    scale,
    /** False for words, among which a few may look like numbers. */
    isOrdered: scale === codes || (most > 0 && most * 2 >= cells.length),
    /** Whether `9.5` may be written `9.50` here. Among padded codes, `417` is another value than `00417`. */
    hasAmounts: scale === numbers && !cells.some(isZeroPadded),
    /** What a question's value stands for in this column, or why that cannot be told. */
    operand(text: string): { key: Decimal | string } | { problem: string } {
      const amount = scale === numbers ? (quantityIn(text) ?? quantityIn(text, ',')) : undefined;
      if (amount && !amount.unit && numbers.hasSeveralUnits && !numbers.doubt) {
        return { problem: `“${name}” is written in several units. Give the value with its unit.` };
      }
      // A bare number is in the column's own unit.
      const size =
        amount && !amount.unit && sample && !sample.written.isZero() && !/^\p{Sc}|^[A-Z]{3}$/u.test(sample.unit)
          ? sample.value.div(sample.written)
          : new Decimal(1);
      const key =
        amount?.value.times(size) ??
        scale.key(text) ??
        (scale === dates ? /^\d{4}$/.exec(text.trim())?.[0] : undefined);
      if (key === undefined && scale === numbers && dateIn(text)) {
        return {
          problem: `“${name}” holds numbers, not dates. If they count days, as a spreadsheet’s do, format them as dates and save the file again.`,
        };
      }
      const example = {
        number: 'a number',
        date: 'a date as YYYY-MM-DD',
        'time of day': 'a time as HH:MM',
        code: 'a code such as 1.2',
      };
      return key === undefined
        ? { problem: `“${text}” cannot be compared with “${name}”. Give ${example[scale.holds]}.` }
        : { key };
    },
  };
}

export type Column = ReturnType<typeof readColumn>;
