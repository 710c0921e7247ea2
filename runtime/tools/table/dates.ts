import { zoneFrom } from './zones.ts';

export type DateOrder = 'day-first' | 'month-first' | 'unknown';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const TIME = /(?:t|,? )(\d\d?:\d\d.*)$/;
/** The dash of `09:00-10:00`, which starts no offset. */
const SPAN = /(?<= (\d\d?):\d\d)(?: ?– ?| - |- ?)(?=(\d\d?):\d\d)/;
const YEAR_FIRST = /^(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?$/;
const DAY_THEN_NAME = /^(?<day>\d\d?)\.?[- ](?<month>[a-z]{3})[a-z]*\.?[- ](?<year>\d{4}|\d\d)$/;
const MONTH_ONLY = /^(?<year>\d{4})(?:-|年)(?<month>\d\d|\d(?=月))月?$/;
const MONTH_NAME = /^(?<month>[a-z]{3})[a-z]*\.?(?: (?=\d{4})|-)(?<year>\d{4}|\d\d)$/;
const NAME_THEN_DAY = /^(?<month>[a-z]{3})[a-z]*\.? (?<day>\d\d?),? (?<year>\d{4})$/;
const DOTTED = /^(?<day>\d\d|\d(?=.*\d{4}))\.(?<month>\d\d|\d(?=\.\d{4}))\.(?<year>\d{4}|\d\d)$/;
const EITHER_WAY = /^(\d\d?)[-/](\d\d?)[-/](\d{4}|\d\d)$/;
/** As in spreadsheets, 29 is 2029 and 30 is 1930. */
const FIRST_YEAR_OF_LAST_CENTURY = 30;

function split(text: string): { date: string; time: string } {
  const [date = '', time = ''] = text
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?<=\d)(?:st|nd|rd|th)\b/g, '')
    .replace(SPAN, (dash, from: string, to: string) => (parseInt(to) >= parseInt(from) ? ' to ' : dash))
    .split(TIME);
  return { date, time };
}

/** `01/02/2027` means two things, so only a number above 12 somewhere in the column says which. */
export function dateOrderOf(cells: string[]): DateOrder {
  const dates = cells.map((cell) => EITHER_WAY.exec(split(cell).date));
  const holdsDays = (position: number) => dates.some((parts) => Number(parts?.[position]) > 12);
  if (holdsDays(1) === holdsDays(2)) return 'unknown';
  return holdsDays(1) ? 'day-first' : 'month-first';
}

export function isAmbiguousDate(text: string): boolean {
  return EITHER_WAY.test(split(text).date);
}

function partsOf(date: string, order: DateOrder): Partial<Record<'year' | 'month' | 'day', string>> {
  const [, first, second, year] = EITHER_WAY.exec(date) ?? [];
  if (year && order === 'day-first') return { year, month: second, day: first };
  if (year && order === 'month-first') return { year, month: first, day: second };
  const pattern = [YEAR_FIRST, DOTTED, DAY_THEN_NAME, NAME_THEN_DAY, MONTH_ONLY, MONTH_NAME].find((one) =>
    one.test(date),
  );
  return pattern?.exec(date)?.groups ?? {};
}

function on24HourClock(time: string): string {
  const [, hour, rest = '', half, zone = ''] =
    /^(\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?(?:([ap])\.?m\b\.?)?(.*)$/.exec(time) ?? [];
  if (!hour) return '';
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  return `${String(hours).padStart(2, '0')}${rest.replace(',', '.')}${zoneFrom(zone)}`;
}

/** A cell that is only a time, as `09:30:00`. */
export function timeIn(text: string): string | undefined {
  const [, hour, minutes = ':00', seconds = ':00', half] =
    /^(\d\d?)(:[0-5]\d)?(:[0-5]\d)? ?([ap]m)?$/.exec(text.trim().toLowerCase()) ?? [];
  return hour && (half ?? text.includes(':')) ? on24HourClock(`${hour}${minutes}${seconds}${half ?? ''}`) : undefined;
}

/** The date in a cell as `2027-03`, `2027-03-01`, `2027-03-01 09:30` or `2027-03-01 09:30+09:00`. Undefined if there is none. */
export function dateIn(text: string, order: DateOrder = 'unknown'): string | undefined {
  const { date, time } = split(text);
  const { year, month = '', day = '' } = partsOf(date, order);
  const monthNumber = Number(month) || MONTHS.indexOf(month) + 1;
  if (!year || monthNumber < 1 || monthNumber > 12) return undefined;
  const century = year.length > 2 ? '' : Number(year) < FIRST_YEAR_OF_LAST_CENTURY ? '20' : '19';
  const parts = [century + year, String(monthNumber), day].filter(Boolean).map((part) => part.padStart(2, '0'));
  return `${parts.join('-')} ${on24HourClock(time)}`.trim();
}
