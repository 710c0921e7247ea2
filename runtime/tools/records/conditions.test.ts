import { expect, it } from 'vitest';
import { TESTS } from './conditions.ts';

it.each([
  ['2027-03-01T09:00+09:00', '2027-03-01T08:00Z', true],
  ['2027-03-01T09:00', '2027-03-01 10:00', true],
  ['2027-03-01T08:00:00.000Z', '2027-03-01T09:00+01:00', false],
  ['2027-03-01', '2027-03-01T23:00Z', false],
  ['2027-03-01T01:00+09:00', '2027-03-01', false],
])('takes %s to be before %s: %s', (actual, wanted, isBefore) => {
  expect(TESTS.less_than(actual, wanted, 'at')).toBe(isBefore);
});

it('refuses to compare with a zone that it cannot place', () => {
  expect(() => TESTS.less_than('2027-03-01 09:00 IST', '2027-03-01T08:00Z', 'at')).toThrow('time zone');
});
