import { StudioError } from '#shared/errors.ts';
import { isSameValue, shownValue } from '#shared/records/values.ts';
import type { ActionTest } from '#shared/tools/kinds/action.ts';
import { dateIn } from '../table/dates.ts';
import { compareDates } from '../table/zones.ts';

/** `what` names the value in the error. */
export function asNumber(value: unknown, what: string): number {
  const number = typeof value === 'string' && /^\s*-?\d+(\.\d+)?\s*$/.test(value) ? Number(value) : value;
  if (typeof number === 'number') return number;
  throw new StudioError('invalid', `${what} is ${shownValue(value)}, which is not a number. Nothing was changed.`);
}

/** Twice among the wanted needs twice in the list: one lamp cannot be returned two times. */
function holdsAll(list: unknown[], wanted: unknown[]): boolean {
  const count = (items: unknown[], item: unknown) => items.filter((other) => isSameValue(item, other)).length;
  return wanted.every((item) => count(wanted, item) <= count(list, item));
}

const isDate = (value: unknown): value is string => typeof value === 'string' && /^\d{4}-\d\d-\d\d/.test(value);
const isGiven = (value: unknown) => value !== undefined && value !== null;

type Test = (actual: unknown, wanted: unknown, field: string) => boolean;

function ordered(holds: (difference: number) => boolean): Test {
  return (actual, wanted, field) => {
    if (!isGiven(actual) || !isGiven(wanted)) return false;
    if (isDate(actual) && isDate(wanted)) {
      const [a, b] = [dateIn(actual) ?? actual, dateIn(wanted) ?? wanted];
      // A day stands for all of its hours, on either side.
      const [order, reverse] = [compareDates(a, b), compareDates(b, a)];
      if (!Number.isNaN(order)) return holds(reverse === 0 ? 0 : order);
      throw new StudioError(
        'invalid',
        `${field} is “${actual}”, which cannot be compared with “${wanted}”: a time zone is unknown. Nothing was changed.`,
      );
    }
    const [a, b] = [asNumber(actual, field), asNumber(wanted, `What ${field} is compared with`)];
    return holds(isSameValue(a, b) ? 0 : a - b);
  };
}

export const TESTS: Record<ActionTest, Test> = {
  is: (actual, wanted) => isGiven(actual) && isSameValue(actual, wanted),
  is_not: (actual, wanted) => !isSameValue(actual, wanted),
  one_of: (actual, wanted) => isGiven(actual) && holdsAll([wanted].flat(), [actual].flat()),
  contains(actual, wanted) {
    if (typeof actual === 'string') return typeof wanted === 'string' && actual.includes(wanted);
    return Array.isArray(actual) && holdsAll(actual, [wanted].flat());
  },
  at_least: ordered((difference) => difference >= 0),
  at_most: ordered((difference) => difference <= 0),
  more_than: ordered((difference) => difference > 0),
  less_than: ordered((difference) => difference < 0),
  exists: isGiven,
  missing: (actual) => !isGiven(actual),
};
