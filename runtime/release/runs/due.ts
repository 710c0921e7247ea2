import { waitsIn, wakeTime } from '#shared/workflows/waits.ts';
import type { RunFolder } from './folder.ts';
import { lastEnding } from './view.ts';
import { isMeantFor } from '../../workflows/outside-events.ts';

/** When the run has something to do without being asked. */
export function dueTime(folder: RunFolder): number | undefined {
  const events = folder.events();
  const ending = lastEnding(events);
  if (!ending) return 0;
  if (ending.status !== 'waiting') return undefined;
  const waits = waitsIn(events);
  const taken = new Set(events.flatMap((event) => (event.type === 'step-result' && event.took) || []));
  const hasCome = folder
    .outsideEvents()
    .some(
      (each) => !taken.has(each.id) && waits.some((wait) => wait.kind === 'pause' && isMeantFor(wait.request, each)),
    );
  return hasCome || waits.length === 0 ? 0 : wakeTime(waits);
}
