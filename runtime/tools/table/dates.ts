export type DateOrder = 'day-first' | 'month-first' | 'unknown';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const TIME = /(?:t|,? )(\d\d?:\d\d.*)$/;
const YEAR_FIRST = /^(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?$/;
const DAY_THEN_NAME = /^(?<day>\d\d?)\.?[- ](?<month>[a-z]{3})[a-z]*\.?[- ](?<year>\d{4})$/;
const NAME_THEN_DAY = /^(?<month>[a-z]{3})[a-z]*\.? (?<day>\d\d?),? (?<year>\d{4})$/;
const DOTTED = /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})$/;
const EITHER_WAY = /^(\d\d?)[-/](\d\d?)[-/](\d{4})$/;

function split(text: string): { date: string; time: string } {
  const [date = '', time = ''] = text.normalize('NFKC').trim().toLowerCase().split(TIME);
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
  const pattern = [YEAR_FIRST, DOTTED, DAY_THEN_NAME, NAME_THEN_DAY].find((one) => one.test(date));
  return pattern?.exec(date)?.groups ?? {};
}

function on24HourClock(time: string): string {
  const [, hour, rest = '', half] = /^(\d\d?)(:.*?) ?([ap]m)?$/.exec(time) ?? [];
  if (!hour) return '';
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour);
  return `${String(hours).padStart(2, '0')}${rest}`;
}

/** The date in a cell as `2027-03-01` or `2027-03-01 09:30`, which compare as text. Undefined if there is none. */
export function dateIn(text: string, order: DateOrder = 'unknown'): string | undefined {
  const { date, time } = split(text);
  const { year, month = '', day = '' } = partsOf(date, order);
  const monthNumber = Number(month) || MONTHS.indexOf(month) + 1;
  if (!year || monthNumber < 1 || monthNumber > 12) return undefined;
  return `${year}-${String(monthNumber).padStart(2, '0')}-${day.padStart(2, '0')} ${on24HourClock(time)}`.trim();
}
