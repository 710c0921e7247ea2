import { expect, it } from 'vitest';
import { fieldsOf, typeOf, withField, withFieldRenamed, withRequired } from './input-fields.ts';

const schema = {
  type: 'object',
  properties: { day: { type: 'string', format: 'date' }, amount: { anyOf: [{ $ref: '#/$defs/money' }] } },
  required: ['day', 'amount'],
  additionalProperties: false,
  $defs: { money: { type: 'number' } },
};

it('keeps the order, and everything that the builder does not understand', () => {
  const edited = withRequired(withFieldRenamed(schema, 'day', 'date'), 'amount', false);
  expect(edited).toEqual({
    ...schema,
    properties: { date: schema.properties.day, amount: schema.properties.amount },
    required: ['date'],
  });
  expect(fieldsOf(edited).map((field) => [field.name, typeOf(field.schema)])).toEqual([
    ['date', 'string'],
    ['amount', 'custom'],
  ]);
});

it('no longer requires a field that was removed', () => {
  expect(withField(schema, 'day', undefined).required).toEqual(['amount']);
});
