import { once } from 'node:events';
import { parentPort, Worker } from 'node:worker_threads';
import { messageOf, StudioError } from '#shared/errors.ts';

const IDLE_MS = 30_000;

type Answer<Output> = { output: Output } | { error: string };

interface Limit {
  /** Counted from when a worker takes the task. */
  ms: number;
  /** What to say when the time is up. */
  message: string;
  signal?: AbortSignal;
}

/** The worker's side of `WorkerPool`. */
export function serveTasks<Input, Output>(work: (input: Input) => Promise<Output>): void {
  const answer = (message: Answer<Output> | 'ready') => parentPort?.postMessage(message);
  parentPort?.on('message', (input: Input) => {
    work(input).then(
      (output) => answer({ output }),
      (error: unknown) => answer({ error: messageOf(error) }),
    );
  });
  answer('ready');
}

/** Reused threads for work that may never end. One that overruns is terminated; an idle one keeps no process alive. */
export class WorkerPool<Input, Output> {
  readonly #url: URL;
  readonly #idle = new Map<Worker, NodeJS.Timeout>();
  readonly #waiting: (() => void)[] = [];
  #free: number;

  constructor(url: URL, size: number) {
    this.#url = url;
    this.#free = size;
  }

  async run(input: Input, limit: Limit): Promise<Output> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      limit.signal?.throwIfAborted();
      const answer = await this.#ask(await this.#take(), input, limit);
      if ('error' in answer) throw new StudioError('invalid', answer.error);
      return answer.output;
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    }
  }

  async #take(): Promise<Worker> {
    for (const [worker, timer] of this.#idle) {
      clearTimeout(timer);
      this.#idle.delete(worker);
      worker.ref();
      return worker;
    }
    const worker = new Worker(this.#url, { env: {}, resourceLimits: { maxOldGenerationSizeMb: 1024 } });
    worker.on('error', () => this.#retire(worker));
    await once(worker, 'message');
    return worker;
  }

  async #ask(worker: Worker, input: Input, { ms, message, signal }: Limit): Promise<Answer<Output>> {
    const timeout = AbortSignal.timeout(Math.ceil(ms));
    try {
      worker.postMessage(input);
      const stop = AbortSignal.any(signal ? [signal, timeout] : [timeout]);
      const [answer] = (await once(worker, 'message', { signal: stop })) as [Answer<Output>];
      worker.unref();
      this.#idle.set(worker, setTimeout(() => this.#retire(worker), IDLE_MS).unref());
      return answer;
    } catch (error) {
      this.#retire(worker);
      signal?.throwIfAborted();
      return { error: timeout.aborted ? message : messageOf(error) };
    }
  }

  #retire(worker: Worker): void {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
    void worker.terminate();
  }
}
