import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { service } from '#runtime/base/scope.ts';
import { workerUrl } from '#runtime/base/worker-url.ts';
import type { ConfigSource } from '#shared/config/resolve.ts';
import type { Finding } from '#shared/conflicts/finding.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import type { Studio } from '../studio/studio.ts';
import type { Analyser, Question } from './analyser.ts';

export interface WorkerRequest {
  /** Sent only when the saved workspace has changed. */
  source?: ConfigSource;
  question: Question;
}

export type WorkerReply = { findings: Finding[][] } | { error: string };
type Ask = (source: ConfigSource, question: Question, signal?: AbortSignal) => Promise<Finding[][]>;

function inThisThread(): Ask {
  let analyser: Promise<Analyser> | undefined;
  return async (source, question) => {
    const ready = await (analyser ??= import('./analyser.ts').then((module) => new module.Analyser()));
    ready.update(source);
    return ready.answer(question);
  };
}

/** The worker lives as long as the studio, because what it remembers is what makes a recheck fast. */
function inWorker(studio: Studio): Ask {
  const closing = new AbortController();
  let running: { worker: Worker; source?: ConfigSource } | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  studio.onClose(() => {
    closing.abort();
    return running?.worker.terminate();
  });

  const ask: Ask = async (source, question, signal) => {
    // A question that was overtaken by the next keystroke while it waited is never asked.
    signal?.throwIfAborted();
    closing.signal.throwIfAborted();
    const current = (running ??= { worker: new Worker(workerUrl('conflicts', import.meta.url)) });
    const { agents, bundles } = source;
    current.worker.postMessage({
      question,
      source: current.source === source ? undefined : { agents, bundles },
    } satisfies WorkerRequest);
    current.source = source;
    const [reply] = (await once(current.worker, 'message', { signal: closing.signal }).catch((error: unknown) => {
      if (!closing.signal.aborted) running = undefined;
      return [{ error: messageOf(error) }];
    })) as [WorkerReply];
    if ('error' in reply) throw new StudioError('unavailable', `The conflict check failed: ${reply.error}`);
    return reply.findings;
  };

  return (...request) => {
    const answer = queue.then(() => ask(...request));
    queue = answer.catch(() => undefined);
    return answer;
  };
}

/** Runs the rules. An app does so in a worker, so that no text can hold up a save; a command has nothing else to do. */
export const analysisOf = service((studio: Studio) =>
  studio.host.options.kind === 'cli' ? inThisThread() : inWorker(studio),
);
