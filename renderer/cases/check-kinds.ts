import { entryOf, expectedCall } from '#shared/evals/checks.ts';
import { type Check, type CheckKind, checkSchema, type CheckValue } from '#shared/workspace/suite.ts';

type KindTable = {
  [K in CheckKind]: {
    label: string;
    group: 'The answer' | 'Tools' | 'Sources and files' | 'Limits';
    blank: CheckValue<K>;
  };
};

export const CHECK_KINDS: KindTable = {
  contains: { label: 'Contains', group: 'The answer', blank: '' },
  contains_any: { label: 'Contains one of', group: 'The answer', blank: [''] },
  not_contains: { label: 'Does not contain', group: 'The answer', blank: '' },
  starts_with: { label: 'Starts with', group: 'The answer', blank: '' },
  equals: { label: 'Equals', group: 'The answer', blank: '' },
  matches: { label: 'Matches a pattern', group: 'The answer', blank: '' },
  number: { label: 'States a number', group: 'The answer', blank: NaN },
  json: { label: 'Is JSON', group: 'The answer', blank: true },
  judge: { label: 'A model judges', group: 'The answer', blank: '' },
  calls: { label: 'Calls', group: 'Tools', blank: '' },
  calls_in_order: { label: 'Calls in order', group: 'Tools', blank: ['', ''] },
  never_calls: { label: 'Never calls', group: 'Tools', blank: '' },
  asks_before: { label: 'Asks before', group: 'Tools', blank: true },
  retrieves: { label: 'Retrieves', group: 'Sources and files', blank: '' },
  cites: { label: 'Cites', group: 'Sources and files', blank: '' },
  file: { label: 'Leaves a file', group: 'Sources and files', blank: { path: '' } },
  max_calls: { label: 'At most … calls', group: 'Limits', blank: NaN },
  max_tokens: { label: 'At most … tokens', group: 'Limits', blank: NaN },
};

export function makeCheck<K extends CheckKind>(kind: K, value: CheckValue<K>): Check {
  const check: Partial<Record<CheckKind, unknown>> = { [kind]: value };
  return check as Check;
}

/** A half-filled check is not saved: an empty “contains” would pass every answer. */
export function isComplete(check: Check): boolean {
  const { kind, value } = entryOf(check);
  if (!checkSchema.safeParse(check).success) return false;
  if (kind === 'file') return value.path !== '';
  if (kind === 'calls' || kind === 'never_calls' || kind === 'calls_in_order')
    return [value].flat().every((call) => expectedCall(call).tool !== '');
  return ![value].flat().includes('');
}
