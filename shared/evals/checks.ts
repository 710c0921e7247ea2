import { plural } from '../format.ts';
import type { Check, CheckKind, CheckValue } from '../workspace/suite.ts';

export type CheckEntry = { [K in CheckKind]: { kind: K; value: CheckValue<K> } }[CheckKind];

/** A check in a form that `switch` can narrow. */
export function entryOf(check: Check): CheckEntry {
  const [kind, value] = Object.entries<unknown>(check)[0] ?? [];
  return { kind, value } as CheckEntry;
}

interface ExpectedCall {
  tool: string;
  with?: Record<string, unknown>;
}

export function expectedCall(call: CheckValue<'calls'>): ExpectedCall {
  return typeof call === 'string' ? { tool: call } : call;
}

/** The tools that a check expects to be called. */
export function toolsExpectedBy(check: Check): string[] {
  const { kind, value } = entryOf(check);
  if (kind === 'calls') return [expectedCall(value).tool];
  return kind === 'calls_in_order' ? value.map((call) => expectedCall(call).tool) : [];
}

export function toolsNamedBy(check: Check): string[] {
  const { kind, value } = entryOf(check);
  if (kind === 'never_calls') return [expectedCall(value).tool];
  return kind === 'asks_before' && value !== true ? [value] : toolsExpectedBy(check);
}

function describeCall(call: CheckValue<'calls'>): string {
  const { tool, with: args } = expectedCall(call);
  return args ? `${tool} with ${JSON.stringify(args)}` : tool;
}

function describeFile({ path, exists, contains, not_contains, equals }: CheckValue<'file'>): string {
  const demands = [
    contains !== undefined && `contains “${contains}”`,
    not_contains !== undefined && `does not contain “${not_contains}”`,
    equals !== undefined && `equals “${equals}”`,
  ].filter(Boolean);
  return `File ${path} ${exists === false ? 'does not exist' : demands.join(' and ') || 'exists'}`;
}

export function describeCheck(check: Check): string {
  const { kind, value } = entryOf(check);
  switch (kind) {
    case 'calls':
      return `Calls ${describeCall(value)}`;
    case 'calls_in_order':
      return `Calls ${value.map(describeCall).join(', then ')}`;
    case 'never_calls':
      return `Never calls ${describeCall(value)}`;
    case 'asks_before':
      return `Asks before ${value === true ? 'changing anything' : `calling ${value}`}`;
    case 'retrieves':
      return `Retrieves ${[value].flat().join(', ')}`;
    case 'cites':
      return `Cites ${[value].flat().join(', ')}`;
    case 'contains':
      return `Contains “${value}”`;
    case 'contains_any':
      return `Contains ${value.map((text) => `“${text}”`).join(' or ')}`;
    case 'not_contains':
      return `Does not contain “${value}”`;
    case 'starts_with':
      return `Starts with “${value}”`;
    case 'equals':
      return `Equals “${value}”`;
    case 'matches':
      return `Matches /${value}/`;
    case 'number':
      if (typeof value === 'number') return `States the number ${value}`;
      return `States the number ${value.value}${value.tolerance ? ` ± ${value.tolerance}` : ''}`;
    case 'json':
      return value === true ? 'Is JSON' : 'Is JSON of the given shape';
    case 'file':
      return describeFile(value);
    case 'max_calls':
      return `At most ${plural(value, 'tool call')}`;
    case 'max_tokens':
      return `At most ${plural(value, 'token')}`;
    case 'judge':
      return `Judge: ${value}`;
  }
}
