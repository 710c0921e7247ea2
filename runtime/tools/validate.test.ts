import { expect, it } from 'vitest';
import { validateArguments } from './validate.ts';

const field = (schema: object) => ({ type: 'object', properties: { x: schema } });

it.each([
  ['Python types', { type: 'dict', properties: { x: { type: 'float' }, y: { type: 'any' } } }, 1.5, 'a', 'type number'],
  [
    'draft 4 bounds',
    { $schema: 'http://json-schema.org/draft-04/schema#', id: 'a', ...field({ minimum: 0, exclusiveMinimum: true }) },
    1,
    0,
    '> 0',
  ],
  ['draft 7 tuples', field({ items: [{ type: 'string' }] }), ['a'], [1], '“x.0” must be of type string'],
  ['OpenAPI’s nullable', field({ type: 'string', enum: ['a'], nullable: true }), null, 'b', 'one of ["a",null]'],
  [
    'a local reference',
    { ...field({ $ref: '#/definitions/n' }), definitions: { n: { type: 'integer' } } },
    1,
    1.5,
    'integer',
  ],
  ['a dangling reference', field({ $ref: 'other.json', type: 'string' }), 'a', 1, 'string'],
  ['a foreign pattern', field({ type: 'string', pattern: '(?P<n>a)', format: 'iban' }), 'b', 1, 'string'],
  ['a pattern', field({ pattern: '^\\w\\_\\d$' }), 'a_1', 'a', 'must match'],
  ['a malformed keyword', field({ type: 'number', maximum: 'ten' }), 11, 'a', 'number'],
  ['cents', field({ multipleOf: 0.01 }), 19.99, 19.995, 'multiple of'],
])('checks a schema with %s', (_dialect, schema, good, bad, reason) => {
  expect(validateArguments(schema, { x: good })).toBeNull();
  expect(validateArguments(schema, { x: bad })).toContain(reason);
});

it('gives every reason at once', () => {
  const schema = { properties: { a: { type: 'string', required: true } }, additionalProperties: false };
  expect(validateArguments(schema, { b: 1 })).toBe('“a” is required. “b” is not an argument (known: a).');
});
