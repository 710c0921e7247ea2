import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { service } from '#runtime/base/scope.ts';
import { workerUrl } from '#runtime/base/worker-url.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import type { Studio } from '../studio/studio.ts';
import type { Analyser, Answer, CheckedSource, Question } from './analyser.ts';

export interface WorkerRequest {
  /** Sent only when the saved workspace has changed. */
  source?: CheckedSource;
  question: Question;
  cacheFolder: string;
}

export type WorkerReply = Answer | { error: string };
type Ask = (source: CheckedSource, question: Question, signal?: AbortSignal) => Promise<Answer>;

function inThisThread(cacheFolder: string): Ask {
  let analyser: Promise<Analyser> | undefined;
  return async (source, question) => {
    const ready = await (analyser ??= import('./analyser.ts').then((module) => new module.Analyser(cacheFolder)));
    ready.update(source);
    return ready.answer(question);
  };
}

/** One for the life of the process: once a worker has ended, no other can load ONNX Runtime again. */
let running: { worker: Worker; source?: CheckedSource; cacheFolder?: string } | undefined;
let queue: Promise<unknown> = Promise.resolve();

function inWorker(cacheFolder: string): Ask {
  return async (source, question) => {
    const current = (running ??= { worker: new Worker(workerUrl('conflicts', import.meta.url)) });
    const { agents, bundles, workflows } = source;
    const isKnown = current.source === source && current.cacheFolder === cacheFolder;
    const request: WorkerRequest = {
      question,
      cacheFolder,
      source: isKnown ? undefined : { agents, bundles, workflows },
    };
    current.worker.ref();
    current.worker.postMessage(request);
    Object.assign(current, { source, cacheFolder });
    const [reply] = (await once(current.worker, 'message').catch((error: unknown) => {
      running = undefined;
      return [{ error: messageOf(error) }];
    })) as [WorkerReply];
    current.worker.unref();
    if ('error' in reply) throw new StudioError('unavailable', `The conflict check failed: ${reply.error}`);
    return reply;
  };
}

/**
 * Takes the offline check one slice further. An app does so in a worker, so that no text can hold up a save; a command
 * has nothing else to do.
 */
export const analysisOf = service((studio: Studio): Ask => {
  const ask = (studio.host.options.kind === 'cli' ? inThisThread : inWorker)(join(studio.host.home, 'cache'));
  const closing = new AbortController();
  studio.onClose(async () => {
    closing.abort();
    // The process must not end while the worker is inside native code.
    await queue;
  });

  return (source, question, signal) => {
    const answer = queue.then(() => {
      // A question that was overtaken by the next keystroke while it waited is never asked.
      signal?.throwIfAborted();
      closing.signal.throwIfAborted();
      return ask(source, question);
    });
    queue = answer.catch(() => undefined);
    return answer;
  };
});

/** Asks until the check is done. */
export async function analyseFully(studio: Studio, ...request: Parameters<Ask>): Promise<Answer> {
  for (;;) {
    const answer = await analysisOf(studio)(...request);
    if (!answer.checking) return answer;
  }
}
