import { formatDuration } from '#shared/format.ts';

/**
 * Gives up on work after `ms` or when `parent` aborts, even if the work ignores its signal.
 * `extend` restarts the clock, for work that reports a wait of its own.
 */
export async function withTimeLimit<T>(
  ms: number,
  parent: AbortSignal,
  work: (signal: AbortSignal, extend: (waitMs: number) => void) => Promise<T>,
): Promise<T> {
  parent.throwIfAborted();
  const controller = new AbortController();
  const { promise: abandoned, reject } = Promise.withResolvers<never>();
  const abandon = (reason: unknown) => {
    controller.abort(reason);
    reject(reason);
  };
  const follow = () => abandon(parent.reason);
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;
  const extend = (waitMs: number) => {
    clearTimeout(timer);
    if (isOver) return;
    timer = setTimeout(() => abandon(new Error(`It gave no answer within ${formatDuration(ms)}.`)), ms + waitMs);
  };
  extend(0);
  parent.addEventListener('abort', follow);
  try {
    return await Promise.race([abandoned, work(controller.signal, extend)]);
  } finally {
    isOver = true;
    clearTimeout(timer);
    parent.removeEventListener('abort', follow);
  }
}
