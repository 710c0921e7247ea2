import type { EventOf, RunEvent } from './events.ts';

/** A tool call that waits for a person. */
export interface Pending {
  request: EventOf<'approval' | 'question'>;
  call: EventOf<'tool-call'>;
}

export function pendingOf(events: readonly RunEvent[]): Pending[] {
  const calls = new Map<string | null, EventOf<'tool-call'>>();
  const pending = new Map<string | null, Pending>();
  for (const event of events) {
    if (event.type === 'tool-call') calls.set(event.id, event);
    else if (event.type === 'approval' || event.type === 'question') {
      const call = calls.get(event.parent);
      if (call) pending.set(event.parent, { request: event, call });
    } else if (event.type === 'decision' || event.type === 'answer' || event.type === 'tool-result') {
      pending.delete(event.parent);
    }
  }
  return [...pending.values()];
}
