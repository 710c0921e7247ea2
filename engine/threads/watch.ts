import { setTimeout as sleep } from 'node:timers/promises';
import type { ThreadUpdate } from '#shared/runs/thread.ts';
import type { Threads } from './threads.ts';

/** Enough to fill a screen, so that a long thread opens as fast as a short one. */
const FIRST_EVENTS = 120;
const MIN_GAP_MS = 40;
/** Another process gives no sign when it writes, or when it dies. */
const LOOK_AGAIN_MS = 1000;

export async function* watchThread(threads: Threads, id: string, signal?: AbortSignal): AsyncGenerator<ThreadUpdate> {
  let isStale: boolean;
  let wake = () => {};
  const onChange = () => {
    isStale = true;
    wake();
  };
  let from = Math.max(0, threads.get(id).eventCount - FIRST_EVENTS);
  let sent = '';
  threads.changes.on(id, onChange);
  signal?.addEventListener('abort', onChange, { once: true });
  try {
    while (!signal?.aborted) {
      isStale = false;
      const [thread, draft] = [threads.get(id), threads.draft(id)];
      const state = JSON.stringify([thread, draft.length]);
      if (state !== sent) {
        yield { thread, draft, from, events: threads.events(id, from, thread.eventCount) };
        [sent, from] = [state, thread.eventCount];
      }
      await sleep(MIN_GAP_MS);
      if (isStale) continue;
      const timer = setTimeout(onChange, LOOK_AGAIN_MS);
      await new Promise<void>((resolve) => (wake = resolve));
      clearTimeout(timer);
    }
  } finally {
    threads.changes.off(id, onChange);
  }
}
