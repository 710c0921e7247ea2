import { expect, it } from 'vitest';
import { withoutPlace, withSuiteName } from './problem-words.ts';

it.each([
  ['bundles/tax/evals.yaml, case “a”: It has no checks.', 'It has no checks.'],
  ['agents/desk.evals.yaml, case “a” and 2 others: It has no checks.', 'It has no checks. The same goes for 2 others.'],
  ['There is no judge.', 'There is no judge.'],
])('words “%s” for the case’s own form', (message, shown) => {
  expect(withoutPlace(message)).toBe(shown);
});

it('names a suite in place of its file', () => {
  expect(withSuiteName('bundles/tax/evals.yaml is empty.', 'Tax $&')).toBe('The suite of Tax $& is empty.');
});
