import { z } from 'zod';
import type { EventOf, RunEvent } from '../runs/events.ts';
import { formatMoment } from '../format.ts';

/** What a person can say of an outside call whose outcome is unknown. */
export const DOUBT_CHOICES = ['happened', 'repeat', 'stop'] as const;

export const DOUBT_LABELS: Record<(typeof DOUBT_CHOICES)[number], string> = {
  happened: 'Yes, go on',
  repeat: 'No, send it again',
  stop: 'Do not send it again',
};

/** For a doubt, `answer` is one of its choices. Approving repeats the call, and declining stops. */
export const waitResponseSchema = z.object({
  wait: z.string(),
  approved: z.boolean().optional(),
  answer: z.string().optional(),
});
export type WaitResponse = z.infer<typeof waitResponseSchema>;

/** What a run waits for. `id` names it in a response, and `item` is the title of the list's item that waits. */
export type Wait = { id: string; step: EventOf<'step'>; item?: string } & (
  | { kind: 'question'; request: EventOf<'question'> }
  /** `call` is absent for a step that only asks for approval. */
  | { kind: 'approval'; request: EventOf<'approval'>; call?: EventOf<'tool-call'> }
  /** An outside call whose outcome is unknown. */
  | { kind: 'doubt'; request: EventOf<'question'>; call: EventOf<'tool-call'> }
  | { kind: 'pause'; request: EventOf<'pause'> }
);

/** The titles of the items that an event stands in, outermost first. */
export function itemAround(
  event: RunEvent | undefined,
  byId: ReadonlyMap<string | null, RunEvent>,
): string | undefined {
  if (!event) return undefined;
  const own = event.type === 'step' && event.kind === 'item' && event.title;
  return [itemAround(byId.get(event.parent), byId), own].filter(Boolean).join(' › ') || undefined;
}

/** In the order in which they began. */
export function waitsIn(events: readonly RunEvent[]): Wait[] {
  const byId = new Map<string | null, RunEvent>();
  const open = new Map<string | null, EventOf<'question' | 'approval' | 'pause'>>();
  for (const event of events) {
    byId.set(event.id, event);
    if (event.type === 'question' || event.type === 'approval' || event.type === 'pause') open.set(event.parent, event);
    else if (['answer', 'decision', 'tool-result', 'step-result'].includes(event.type)) open.delete(event.parent);
  }
  const stepAround = (event?: RunEvent): EventOf<'step'> | undefined =>
    !event || event.type === 'step' ? event : stepAround(byId.get(event.parent));
  return [...open.values()].flatMap((request): Wait[] => {
    const [step, parent] = [stepAround(request), byId.get(request.parent)];
    if (!step) return [];
    const call = parent?.type === 'tool-call' ? parent : undefined;
    const wait = { id: request.id, step, item: itemAround(step, byId) };
    if (request.type === 'pause') return [{ ...wait, kind: 'pause', request }];
    if (request.type === 'approval') return [{ ...wait, kind: 'approval', request, call }];
    return [request.doubt && call ? { ...wait, kind: 'doubt', request, call } : { ...wait, kind: 'question', request }];
  });
}

/** The earliest time at which a run can go on by itself. */
export function wakeTime(waits: readonly Wait[]): number | undefined {
  const times = waits.flatMap((wait) => (wait.kind === 'pause' ? (wait.request.until ?? []) : []));
  return times.length > 0 ? Math.min(...times) : undefined;
}

export function waitInWords(wait: Wait): string {
  if (wait.kind === 'approval') return wait.request.text ?? `“${wait.call?.tool}” needs your approval.`;
  if (wait.kind !== 'pause') return wait.request.text;
  const { event, until } = wait.request;
  const parts = [event && `for “${event}”`, until !== undefined && `until ${formatMoment(until)}`];
  return `Waiting ${parts.filter(Boolean).join(', at most ')}.`;
}
