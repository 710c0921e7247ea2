import { StudioError } from '#shared/errors.ts';
import { listSome } from '#shared/format.ts';
import { gatherAt } from '#shared/records/values.ts';
import type { EventOf, RunEvent } from '#shared/runs/events.ts';
import { everyStep } from '#shared/workflows/steps.ts';
import { referencesIn } from '#shared/workflows/template.ts';
import { waitsIn } from '#shared/workflows/waits.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import { partsRead } from './missing-reply.ts';
import type { OutsideEvent } from './options.ts';

export type SentEvent = Pick<OutsideEvent, 'name' | 'data' | 'wait'>;

export function isMeantFor(
  pause: EventOf<'pause'>,
  { name, time = -Infinity, wait = pause.id }: OutsideEvent,
): boolean {
  return name === pause.event && wait === pause.id && time <= (pause.until ?? Infinity);
}

/** A step would take the event for good, and the one that reads it could then never go on. */
function requireUsableData(workflow: Workflow, takers: string[], { name, data }: SentEvent): void {
  const reads = takers.map((id) => [...new Set(partsRead(workflow, id).flatMap((path) => path.split('.')[0] || []))]);
  const isUnusable = (fields: string[]) =>
    fields.length > 0 && fields.every((field) => gatherAt(data, [field]) === undefined);
  if (!reads[0] || !reads.every(isUnusable)) return;
  const example = JSON.stringify(Object.fromEntries(reads[0].map((field) => [field, '…'])));
  throw new StudioError(
    'invalid',
    `Later steps read fields of “${name}”, so nothing was sent. Give JSON such as ${example}.`,
  );
}

/** Refuses an event that no step of the run could take, or go on with. `earlier` are those that it has been sent. */
export function requireTakeable(
  workflow: Workflow,
  journal: readonly RunEvent[],
  earlier: readonly OutsideEvent[],
  sent: SentEvent,
): void {
  const { name, wait } = sent;
  const steps = everyStep(workflow.steps).flatMap((step) =>
    'wait' in step && step.wait.event ? { id: step.id, event: step.wait.event.trim() } : [],
  );
  const awaited = steps.map(({ event }) => event);
  if (!awaited.includes(name) && referencesIn(awaited).length === 0)
    throw new StudioError('invalid', `No step waits for “${name}”. Its events: ${listSome(awaited, 12) || 'none'}.`);
  const waiting = waitsIn(journal)
    .filter((each) => each.kind === 'pause' && each.request.event === name && each.id === (wait ?? each.id))
    .map(({ step }) => step.step);
  if (wait !== undefined && (waiting.length === 0 || earlier.some((each) => each.wait === wait)))
    throw new StudioError('conflict', `That step is not waiting for “${name}”, so nothing was sent.`);
  const named = wait === undefined ? steps.filter(({ event }) => event === name).map(({ id }) => id) : [];
  requireUsableData(workflow, [...new Set([...waiting, ...named])], sent);
}
