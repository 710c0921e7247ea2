import { z } from 'zod';
import { StudioError } from '../errors.ts';

const UNIT_MS: [RegExp, number][] = [
  [/^(?:s|secs?|seconds?)$/, 1000],
  [/^(?:m|mins?|minutes?)$/, 60_000],
  [/^(?:h|hrs?|hours?)$/, 3_600_000],
  [/^(?:d|days?)$/, 86_400_000],
  [/^(?:w|weeks?)$/, 604_800_000],
];
const PART = /(\d{1,6}(?:\.\d+)?)\s*([a-z]+)\s*/g;

/** Milliseconds, from a text such as “2 hours” or “1h 30m”. */
export function readDuration(written: string): number {
  const text = written
    .trim()
    .toLowerCase()
    .replace(/,\s|\sand\s/g, ' ');
  const ms = [...text.matchAll(PART)].reduce(
    (total, [, amount, unit = '']) =>
      total + Number(amount) * (UNIT_MS.find(([names]) => names.test(unit))?.[1] ?? NaN),
    0,
  );
  if (text && !text.replace(PART, '') && !Number.isNaN(ms)) return Math.round(ms);
  throw new StudioError(
    'invalid',
    `“${written}” is no length of time. Write one such as 30 minutes, 2 hours or 3 days.`,
  );
}

const MOMENT = /^([\d-]+)(?:[T\s](\d\d?):(\d\d)(:[\d.]+)?\s?(Z|[-+][\d:]+)?)?$/;
const moment = z.iso.datetime({ local: true, offset: true });

/** A time with no zone is the machine's own, and a date alone is the start of that day. */
export function readMoment(written: string): number {
  const [, day, hour = '0', minute = '00', second = ':00', zone = ''] = MOMENT.exec(written.trim()) ?? [];
  const full = `${day}T${hour.padStart(2, '0')}:${minute}${second}${zone}`;
  if (moment.safeParse(full).success) return Date.parse(full);
  throw new StudioError('invalid', `“${written}” is no point in time. Write one such as 2027-03-20 09:00.`);
}
