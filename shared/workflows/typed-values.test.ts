import { expect, test } from 'vitest';
import { holds } from './conditions.ts';
import { asList } from './typed-values.ts';

test.each<[string, unknown[] | undefined]>([
  ['Acme Ltd.\r\n\r\nNote: urgent\n', ['Acme Ltd.', 'Note: urgent']],
  ['Bayern\n1. FC Köln', ['Bayern', '1. FC Köln']],
  ['Here are the risks:\n- Late\n- Dear\n\nLet me know if you need more.', ['Late', 'Dear']],
  ['## Risks\n1. Late\n   - by a week\n2) Dear.', ['Late\n- by a week', 'Dear.']],
  ['- Late', ['Late']],
  ['1. Build\n```sh\nmake\n```\n2. Ship', ['Build\n```sh\nmake\n```', 'Ship']],
  ['Sure:\n```json\n["a", 12345678901234567890]\n```', ['a', '12345678901234567890']],
  ['[Draft] memo', ['[Draft] memo']],
  ["['a', 'b']", undefined],
  ['[{"a": 1},\n{"a"', undefined],
  ['{"items": ["a"]}', undefined],
])('the text %j is the list %j', (text, items) => {
  expect(asList(text)).toEqual(items);
});

test('a check sees through a model’s emphasis, and does not guess', () => {
  const check = (x: unknown, tests: object) => holds({ value: '{{x}}', ...tests }, new Map([['x', x]]));
  expect(check('**Approved.**', { is: 'approved' })).toBe(true);
  expect(check('"Yes".', {})).toBe(true);
  expect(check('**12.5**', { over: 12 })).toBe(true);
  expect(check(null, { is: 0 })).toBe(false);
  expect(() => check('Yes, but not all', { is: true })).toThrow('needs yes or no');
  expect(() => check('1,250', { is_not: 1250 })).toThrow('needs a number');
});
