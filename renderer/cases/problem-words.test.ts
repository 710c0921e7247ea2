import { expect, it } from 'vitest';
import { atCase } from '#shared/advice.ts';
import { paths } from '#shared/workspace/paths.ts';
import { withoutPlace, withSuiteName } from './problem-words.ts';

it.each([
  [atCase(paths.bundleSuite('tax'), 'a', 0, 'It has no checks.'), 'It has no checks.'],
  [atCase(paths.agentSuite('desk'), 'a', 2, 'It has no checks.'), 'It has no checks. The same goes for 2 others.'],
  ['There is no judge.', 'There is no judge.'],
])('words “%s” for the case’s own form', (message, shown) => {
  expect(withoutPlace(message)).toBe(shown);
});

it('names a suite in place of its file', () => {
  expect(withSuiteName(`${paths.bundleSuite('tax')} is empty.`, 'Tax $&')).toBe('The suite of Tax $& is empty.');
});
