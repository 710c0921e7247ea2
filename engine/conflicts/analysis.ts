import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { service } from '#runtime/base/scope.ts';
import { workerUrl } from '#runtime/base/worker-url.ts';
import type { ConfigSource } from '#shared/config/resolve.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import type { Studio } from '../studio/studio.ts';
import type { Analyser, Answer, Question } from './analyser.ts';

export interface WorkerRequest {
  /** Sent only when the saved workspace has changed. */
  source?: ConfigSource;
  question: Question;
}

export type WorkerReply = Answer | { error: string };
type Ask = (source: ConfigSource, question: Question, signal?: AbortSignal) => Promise<Answer>;

interface Runner {
  ask(source: ConfigSource, question: Question): Promise<Answer>;
  close?(): unknown;
}

function inThisThread(cacheFolder: string): Runner {
  let analyser: Promise<Analyser> | undefined;
  return {
    async ask(source, question) {
      const ready = await (analyser ??= import('./analyser.ts').then((module) => new module.Analyser(cacheFolder)));
      ready.update(source);
      return ready.answer(question);
    },
  };
}

/** The worker lives as long as the studio, because what it remembers is what makes a recheck fast. */
function inWorker(cacheFolder: string): Runner {
  let running: { worker: Worker; source?: ConfigSource } | undefined;
  return {
    async ask(source, question) {
      const current = (running ??= {
        worker: new Worker(workerUrl('conflicts', import.meta.url), { workerData: cacheFolder }),
      });
      const { agents, bundles } = source;
      current.worker.postMessage({
        question,
        source: current.source === source ? undefined : { agents, bundles },
      } satisfies WorkerRequest);
      current.source = source;
      const [reply] = (await once(current.worker, 'message').catch((error: unknown) => {
        running = undefined;
        return [{ error: messageOf(error) }];
      })) as [WorkerReply];
      if ('error' in reply) throw new StudioError('unavailable', `The conflict check failed: ${reply.error}`);
      return reply;
    },
    close: () => running?.worker.terminate(),
  };
}

/**
 * Takes the offline check one slice further. An app does so in a worker, so that no text can hold up a save; a command
 * has nothing else to do.
 */
export const analysisOf = service((studio: Studio): Ask => {
  const runner = (studio.host.options.kind === 'cli' ? inThisThread : inWorker)(join(studio.host.home, 'cache'));
  const closing = new AbortController();
  let queue: Promise<unknown> = Promise.resolve();
  studio.onClose(async () => {
    closing.abort();
    // A worker that is stopped inside native code takes the process with it.
    await queue;
    await runner.close?.();
  });

  return (source, question, signal) => {
    const answer = queue.then(() => {
      // A question that was overtaken by the next keystroke while it waited is never asked.
      signal?.throwIfAborted();
      closing.signal.throwIfAborted();
      return runner.ask(source, question);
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
