import { setImmediate } from 'node:timers/promises';

/** How long work reports and is stopped. */
export interface Pace {
  signal?: AbortSignal;
  /** The share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

const SLICE = 256 * 1024;

/** Reports, then lets the engine answer other requests. */
export async function breathe({ signal, onProgress }: Pace, share: number): Promise<void> {
  onProgress?.(share);
  await setImmediate();
  signal?.throwIfAborted();
}

export async function* slicesOf(bytes: Uint8Array, pace: Pace): AsyncGenerator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += SLICE) {
    if (at > 0) await breathe(pace, at / bytes.length);
    yield bytes.subarray(at, at + SLICE);
  }
}

/** The pace of one stage, which covers `from` to `to` of the whole. */
export function stage({ signal, onProgress }: Pace, from: number, to: number): Pace {
  return { signal, onProgress: (share) => onProgress?.(from + share * (to - from)) };
}
