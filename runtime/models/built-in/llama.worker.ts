import { messageOf } from '#shared/errors.ts';
import { ModelError } from '../model.ts';
import type { Inference } from './inference.ts';
import type { FromRuntime, Order, ToRuntime } from './protocol.ts';

const send = (message: FromRuntime) => process.send?.(message);
const running = new Map<number, AbortController>();
let loaded: Inference | undefined;
let queue = Promise.resolve();

async function run({ path, job, threads }: Order, signal: AbortSignal, emit: (piece: object) => void): Promise<void> {
  const { Inference, inspect } = await import('./inference.ts');
  signal.throwIfAborted();
  if (job.type === 'inspect') return emit(await inspect(path));
  loaded ??= await Inference.load(path, threads);
  if (job.type === 'chat') return loaded.chat(job.body, job.contextSize, signal, emit);
  for (const text of job.texts) {
    signal.throwIfAborted();
    emit(await loaded.embed(text));
  }
}

function receive(message: ToRuntime): void {
  const { id } = message;
  if ('cancel' in message) return running.get(id)?.abort();
  const cancellation = new AbortController();
  running.set(id, cancellation);
  queue = queue.then(async () => {
    try {
      await run(message, cancellation.signal, (piece) => send({ id, piece }));
      send({ id, done: true });
    } catch (error) {
      send({ id, error: messageOf(error), failure: error instanceof ModelError ? error.failure : 'provider' });
    }
    running.delete(id);
  });
}

process.on('message', receive).on('disconnect', () => process.exit());
// Ctrl+C reaches the whole process group. The engine decides what it means.
process.on('SIGINT', () => undefined);
