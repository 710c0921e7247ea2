import { expect, it } from 'vitest';
import { figuresDisagree } from './figures.ts';

it.each([
  ['Refunds are allowed within 30 days.', 'Refunds are allowed within 14 days.', true],
  ['Never exceed 50 words.', 'Length: 200 words', true],
  ['Use no more than 50 words.', 'Write more than 90 words.', true],
  ['回答不超过一百字。', '回答至少三百字。', true],
  ['Use at most 50 words.', 'Use at most 90 words.', false],
  ['Use no fewer than 50 words.', 'Stay under 200 words.', false],
  ['Refunds take 5 days.', 'Returns are open for 30 days.', false],
  ['Use at most 5 tags.', 'Write at least 90 words.', false],
])('%s / %s: %s', (a, b, disagree) => {
  expect([figuresDisagree(a, b), figuresDisagree(b, a)]).toEqual([disagree, disagree]);
});
