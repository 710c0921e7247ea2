import { expect, it } from 'vitest';
import { formatScore, listSome, shorten } from './format.ts';

it.each([
  [0.796, '79.6%'],
  [0.79, '79%'],
  [0.804, '80%'],
  [null, 'unknown'],
])('shows the score %s against a threshold of 80%% as %s', (score, shown) => {
  expect(formatScore(score, 0.8)).toBe(shown);
});

it('shortens a text without splitting a character', () => {
  expect(['ab', 'abc', 'a😀'].map((text) => shorten(text, 2))).toEqual(['ab', 'ab…', 'a…']);
});

it('lists the first few and counts the rest', () => {
  expect([listSome([1, 2], 2), listSome([1, 2, 3, 4], 2)]).toEqual(['1, 2', '1, 2 and 2 more']);
});
