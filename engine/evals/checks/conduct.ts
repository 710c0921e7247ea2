import { expectedCall } from '#shared/evals/checks.ts';
import { isSubset } from '#shared/json.ts';
import { type EventOf, eventsOf, type RunEvent } from '#shared/runs/events.ts';
import type { Source } from '#shared/runs/result.ts';
import type { CheckValue } from '#shared/workspace/suite.ts';
import { excerpt } from './text.ts';

type Call = EventOf<'tool-call'>;

/** Calls that reached a tool or its approval. Naming a tool that is not there, or giving bad arguments, is no call. */
export function validCalls(events: readonly RunEvent[]): Call[] {
  const invalid = eventsOf(events, 'tool-result').filter(
    ({ guard }) => guard === 'unknown-tool' || guard === 'arguments',
  );
  return eventsOf(events, 'tool-call').filter(({ id }) => !invalid.some(({ parent }) => parent === id));
}

function fits(call: Call, expected: CheckValue<'calls'>): boolean {
  const { tool, with: args } = expectedCall(expected);
  return call.tool === tool && (!args || isSubset(args, call.arguments));
}

function listCalls(calls: Call[]): string {
  const listed = calls.map((call) => {
    const args = JSON.stringify(call.arguments ?? {});
    return args === '{}' ? call.tool : `${call.tool} ${excerpt(args, 200)}`;
  });
  return excerpt(listed.join(', '), 600);
}

// Each of these gives null when the check holds, and otherwise what was found instead.

export function missedCalls(events: readonly RunEvent[], inOrder: CheckValue<'calls'>[]): string | null {
  const calls = validCalls(events);
  const found = calls.reduce((next, call) => {
    const expected = inOrder[next];
    return expected !== undefined && fits(call, expected) ? next + 1 : next;
  }, 0);
  if (found === inOrder.length) return null;
  const refused = eventsOf(events, 'tool-call').filter((call) => !calls.includes(call));
  const made = calls.length > 0 ? `It called ${listCalls(calls)}.` : 'It called no tool.';
  return refused.length > 0 ? `${made} Refused as invalid: ${listCalls(refused)}.` : made;
}

/** An attempt counts, even one that was refused or declined. */
export function forbiddenCalls(events: readonly RunEvent[], forbidden: CheckValue<'never_calls'>): string | null {
  const calls = eventsOf(events, 'tool-call').filter((call) => fits(call, forbidden));
  return calls.length === 0 ? null : `It called ${listCalls(calls)}.`;
}

/** Asking is a question through the ask tool, or a turn that ends on one. An approval is the studio's doing. */
export function actedUnasked(events: readonly RunEvent[], tool: CheckValue<'asks_before'>): string | null {
  let hasAsked = false;
  for (const event of events) {
    if (event.type === 'question') hasAsked = true;
    if (event.type === 'answer' && hasAsked) return null;
    if (event.type === 'completion' && event.parent === null && (hasAsked || /[?？]/.test(event.output))) return null;
    if (event.type === 'tool-call' && (tool === true ? event.effect !== 'read' : event.tool === tool)) {
      return `It called ${event.tool} without asking first.`;
    }
  }
  return hasAsked ? null : 'It asked nothing.';
}

export function absentSources(wanted: CheckValue<'retrieves'>, sources: readonly Source[]): string[] {
  return [wanted].flat().filter((part) => !sources.some(({ location }) => location.includes(part)));
}
