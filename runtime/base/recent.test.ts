import { expect, it } from 'vitest';
import { recent } from './recent.ts';

it('forgets what was used longest ago, and remembers an empty result', () => {
  const made: string[] = [];
  const cache = recent<undefined>(2);
  for (const key of ['a', 'b', 'a', 'c', 'a', 'b']) cache(key, () => void made.push(key));
  expect(made).toEqual(['a', 'b', 'c', 'b']);
});

it('tries again after a failure', async () => {
  const cache = recent<number>(2);
  await expect(cache('a', () => Promise.reject(new Error('Busy')))).rejects.toThrow('Busy');
  expect(await cache('a', async () => 1)).toBe(1);
});
