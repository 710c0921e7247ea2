import { expect, it } from 'vitest';
import { timeLeft } from './time-left.ts';

const atSeconds = (...seconds: number[]) => seconds.map((second, done) => ({ time: second * 1000, done }));

it.each([
  [atSeconds(0, 1, 11, 21), 33, 'about 5 min left'],
  [atSeconds(0, 1, 41, 81), 368, 'about 4 h left'],
  [atSeconds(0, 1, 11, 21), 4, undefined],
  [atSeconds(0, 60, 120), 100, undefined],
  [atSeconds(0, 1, 2, 3), 1000, undefined],
])('tells the time left only from a pace that it has seen: %#', (sightings, total, words) => {
  expect(timeLeft(sightings, total)).toBe(words);
});
