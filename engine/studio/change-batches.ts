import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from '#runtime/host/host.ts';
import type { Topic } from '#shared/api/topics.ts';

const MIN_GAP_MS = 100;

/** A lone change goes out at once; a burst is merged, so that a busy run cannot flood the window. */
export async function* changeBatches(host: Host, signal?: AbortSignal): AsyncGenerator<Topic[]> {
  const pending = new Set<Topic>();
  let wake = () => {};
  const listener = (topic: Topic) => {
    pending.add(topic);
    wake();
  };
  host.changes.on('change', listener);
  signal?.addEventListener('abort', () => wake(), { once: true });
  try {
    yield [];
    while (!signal?.aborted) {
      if (pending.size === 0) await new Promise<void>((resolve) => (wake = resolve));
      const batch = [...pending];
      pending.clear();
      yield batch;
      await sleep(MIN_GAP_MS);
    }
  } finally {
    host.changes.off('change', listener);
  }
}
