import { z } from 'zod';
import { isJsonObject } from '../json.ts';
import { type EventOf, eventsOf, type RunEvent } from '../runs/events.ts';
import { excerpt } from './text/excerpt.ts';
import { fold } from './text/fold.ts';

export const expectedCallSchema = z.union([
  z.string(),
  z.object({ tool: z.string(), with: z.record(z.string(), z.unknown()).optional() }),
]);

export type ExpectedCall = z.infer<typeof expectedCallSchema>;
type Call = EventOf<'tool-call'>;

export function expectedCall(call: ExpectedCall): Exclude<ExpectedCall, string> {
  return typeof call === 'string' ? { tool: call } : call;
}

/** Calls that reached a tool or its approval. Naming a tool that is not there, or giving bad arguments, is no call. */
export function validCalls(events: readonly RunEvent[]): Call[] {
  const invalid = eventsOf(events, 'tool-result').filter(
    ({ guard }) => guard === 'unknown-tool' || guard === 'arguments',
  );
  return eventsOf(events, 'tool-call').filter(({ id }) => !invalid.some(({ parent }) => parent === id));
}

function isScalar(value: unknown): value is string | number | boolean {
  return ['string', 'number', 'boolean'].includes(typeof value);
}

/** “Boss <boss@b.example>, ann@b.example” stands for its addresses. */
function addressesIn(value: unknown): unknown[] {
  if (typeof value !== 'string' || !value.includes('@')) return [value];
  return value.split(/[\s,;<>]+/).filter((word) => word.includes('@'));
}

/** Objects may have further keys. With `amongOthers`, lists may have further items too. */
function hasValue(expected: unknown, actual: unknown, amongOthers: boolean): boolean {
  const fits = (item: unknown, other: unknown) => hasValue(item, other, amongOthers);
  if (isJsonObject(expected))
    return isJsonObject(actual) && Object.entries(expected).every(([key, item]) => fits(item, actual[key]));
  if (Array.isArray(expected)) {
    if (!Array.isArray(actual)) return false;
    if (amongOthers && expected.length > 0) return expected.every((item) => actual.some((other) => fits(item, other)));
    return actual.length === expected.length && expected.every((item, at) => fits(item, actual[at]));
  }
  if (!isScalar(expected)) return expected === actual;
  const isSame = (other: unknown) => isScalar(other) && fold(String(other)) === fold(String(expected));
  const holds = (values: unknown[]) => (amongOthers || values.length === 1) && values.some(isSame);
  const items: unknown[] = [actual].flat();
  return holds(items) || holds(items.flatMap(addressesIn));
}

function fits(call: Call, expected: ExpectedCall, amongOthers: boolean): boolean {
  const { tool, with: args } = expectedCall(expected);
  return call.tool === tool && (!args || hasValue(args, call.arguments, amongOthers));
}

function listCalls(calls: Call[]): string {
  const listed = calls.map((call) => {
    const args = JSON.stringify(call.arguments ?? {});
    return args === '{}' ? call.tool : `${call.tool} ${excerpt(args, 200)}`;
  });
  return excerpt(listed.join(', '), 600);
}

export function missedCalls(events: readonly RunEvent[], inOrder: ExpectedCall[]): string | null {
  const calls = validCalls(events);
  const found = calls.reduce((next, call) => {
    const expected = inOrder[next];
    return expected !== undefined && fits(call, expected, false) ? next + 1 : next;
  }, 0);
  if (found === inOrder.length) return null;
  const refused = eventsOf(events, 'tool-call').filter((call) => !calls.includes(call));
  const made = calls.length > 0 ? `It called ${listCalls(calls)}.` : 'It called no tool.';
  return refused.length > 0 ? `${made} Refused as invalid: ${listCalls(refused)}.` : made;
}

/** An attempt counts, even one that was refused or declined. */
export function forbiddenCalls(events: readonly RunEvent[], forbidden: ExpectedCall): string | null {
  const calls = eventsOf(events, 'tool-call').filter((call) => fits(call, forbidden, true));
  return calls.length === 0 ? null : `It called ${listCalls(calls)}.`;
}
