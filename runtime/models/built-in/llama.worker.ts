import { registerHooks } from 'node:module';
import { messageOf } from '#shared/errors.ts';
import { ModelError } from '../model.ts';
import type { Inference } from './inference.ts';
import type { FromRuntime, Order, ToRuntime } from './protocol.ts';

/** Present when the desktop app started this as a utility process. */
const { parentPort } = process as {
  parentPort?: {
    postMessage(message: unknown): void;
    on(name: 'message', listener: (event: { data: unknown }) => void): void;
  };
};

// node-llama-cpp first tries its binary in a forked Node, and a packaged app has none to fork.
// The trial guards against a crash, which would end only this process anyway.
if (parentPort) {
  const source = 'export const testBindingBinary = async () => true;';
  registerHooks({
    load: (url, context, next) =>
      url.endsWith('/testBindingBinary.js') ? { format: 'module', source, shortCircuit: true } : next(url, context),
  });
}

const send = (message: FromRuntime) => (parentPort ? parentPort.postMessage(message) : process.send?.(message));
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

parentPort?.on('message', ({ data }) => receive(data as ToRuntime));
process.on('message', receive).on('disconnect', () => process.exit());
// Ctrl+C reaches the whole process group. The engine decides what it means.
process.on('SIGINT', () => undefined);
