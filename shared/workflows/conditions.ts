import { z } from 'zod';
import { StudioError } from '../errors.ts';
import { isJsonObject } from '../json.ts';
import { shownValue } from '../records/values.ts';
import { parameterValueSchema } from '../workspace/parameters.ts';
import { referencesIn, asText, fillValue, type Values } from './template.ts';
import { asNumber, asYesOrNo, folded } from './typed-values.ts';

function required<T>(read: T | undefined, value: unknown, wanted: string): T {
  if (read === undefined) throw new StudioError('invalid', `The check needs ${wanted}, and got ${shownValue(value)}.`);
  return read;
}

const number = (value: unknown) => required(asNumber(value), value, 'a number');
const yesOrNo = (value: unknown) => required(asYesOrNo(value), value, 'yes or no');

function isSame(value: unknown, other: unknown): boolean {
  if (typeof value === 'boolean' || typeof other === 'boolean') return asYesOrNo(value) === asYesOrNo(other);
  if (typeof value === 'number' || typeof other === 'number') return asNumber(value) === asNumber(other);
  return folded(value) === folded(other);
}

/** “Yes, but …” is neither yes nor no, and “1,250” may be two numbers. To call them different would be a guess. */
function equals(value: unknown, other: unknown): boolean {
  if (isEmpty(value)) return isEmpty(other);
  if (typeof other === 'number') number(value);
  if (typeof other === 'boolean') yesOrNo(value);
  return isSame(value, other);
}

function isEmpty(value: unknown): boolean {
  return Array.isArray(value) || isJsonObject(value) ? Object.keys(value).length === 0 : !asText(value).trim();
}

function contains(value: unknown, part: unknown): boolean {
  return Array.isArray(value) ? value.some((item) => isSame(item, part)) : folded(value).includes(folded(part));
}

export const TESTS = {
  is: { label: 'is', holds: equals },
  is_not: { label: 'is not', holds: (value, other) => !equals(value, other) },
  contains: { label: 'contains', holds: contains },
  over: { label: 'is over', holds: (value, other) => number(value) > number(other) },
  at_least: { label: 'is at least', holds: (value, other) => number(value) >= number(other) },
  under: { label: 'is under', holds: (value, other) => number(value) < number(other) },
  at_most: { label: 'is at most', holds: (value, other) => number(value) <= number(other) },
  empty: { label: 'is empty', holds: (value, wanted) => isEmpty(value) === yesOrNo(wanted) },
} satisfies Record<string, { label: string; holds(value: unknown, other: unknown): boolean }>;

export type TestName = keyof typeof TESTS;
export const TEST_NAMES = Object.keys(TESTS) as TestName[];

const operand = parameterValueSchema.optional();
const operands = Object.fromEntries(TEST_NAMES.map((name) => [name, operand])) as Record<TestName, typeof operand>;

/** All of its tests must hold. With none, the value must be yes. Strict, since a misspelt test would be none. */
export const conditionSchema = z.strictObject({ value: z.string(), ...operands });
export type Condition = z.infer<typeof conditionSchema>;

export function testsIn(condition: Condition): TestName[] {
  return TEST_NAMES.filter((name) => condition[name] !== undefined);
}

export function holds(condition: Condition, values: Values): boolean {
  const value = fillValue(condition.value, values);
  const tests = testsIn(condition);
  if (tests.length === 0) return yesOrNo(value);
  return tests.every((name) => TESTS[name].holds(value, fillValue(condition[name], values)));
}

/** Throws if a test could never be made, as “is over 1,000” cannot. */
export function requireOperands(condition: Condition): void {
  for (const name of testsIn(condition)) {
    if (referencesIn(condition[name]).length === 0) TESTS[name].holds(name.startsWith('is') ? '' : 0, condition[name]);
  }
}

export function conditionInWords(condition: Condition): string {
  const tests = testsIn(condition).map((name) =>
    name === 'empty' ? `is ${condition.empty ? '' : 'not '}empty` : `${TESTS[name].label} ${String(condition[name])}`,
  );
  return `${condition.value || '…'} ${tests.join(' and ') || 'is yes'}`;
}
