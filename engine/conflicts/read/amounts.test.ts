import { expect, it } from 'vitest';
import { compareAmount, readAmounts } from './amounts.ts';

it.each([
  ['two weeks', '14 days', ['equal']],
  ['within 48 hours', 'three business days', ['lower']],
  ['twenty-five words', '1,200 words', ['lower']],
  ['$5k', '600 dollars', ['higher']],
  ['4 tags', 'between 2 and 6 tags', ['between']],
  ['1-2 hours', '90 minutes', ['lower', 'higher']],
  ['三百五十字', '349 words', ['higher']],
  ['半年', '六个月', ['equal']],
  ['百分之三十', '10%', ['higher']],
  ['一万二千元', '12000元', ['equal']],
  ['30 days', '$30', [undefined]],
  ['P1 一律 v2', '3 items', []],
])('compares the amounts of “%s” with “%s”', (one, other, comparisons) => {
  expect(readAmounts(one).map((amount) => compareAmount(amount, readAmounts(other)))).toEqual(comparisons);
});
