import { expect, it } from 'vitest';
import { validateValue } from '#runtime/tools/validate.ts';
import { faultIn, mismatchOf } from './patterns.ts';

const shape = (format: string) => ({ type: 'object', properties: { it: { type: 'string', format } } });

it.each([
  ['email', 'ann@mail.example', 'x'],
  ['date', '2027-02-28', '2027-02-30'],
  ['uri', 'https://a.example/b', 'a page'],
])('holds an answer to the format %s, in a check and in an agent’s output', (format, right, wrong) => {
  const schema = shape(format);
  const faults = (it: string) => [mismatchOf({ schema, value: { it } }), validateValue(schema, { it })];
  expect(faults(right)).toEqual([null, null]);
  for (const fault of faults(wrong)) expect(fault).toContain(format);
});

it('refuses a check whose format it cannot test', () => {
  expect(faultIn(shape('emial'))).toContain('“emial”');
  expect(faultIn({ properties: { format: { const: { format: 'pdf' } } } })).toBeNull();
});
