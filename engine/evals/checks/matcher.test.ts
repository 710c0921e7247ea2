import { expect, it } from 'vitest';
import { Matcher } from './matcher.ts';

it('answers several matches in turn', async () => {
  const matcher = new Matcher();
  const answers = await Promise.all(['fee', 'tax'].map((pattern) => matcher.mismatch({ pattern, text: 'The fee' })));
  expect(answers).toEqual([null, expect.any(String)]);
});
