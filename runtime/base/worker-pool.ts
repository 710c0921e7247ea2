import { once } from 'node:events';
import { parentPort, Worker } from 'node:worker_threads';
import { messageOf, StudioError } from '#shared/errors.ts';

const IDLE_MS = 30_000;

type Answer<Output> = { output: Output } | { error: string };

interface Limit {
  /** Counted from when a worker takes the task. `message` is what to say when the time is up. */
  timeout?: { ms: number; message: string };
  signal?: AbortSignal;
}

/** The worker's side of `WorkerPool`. */
export function serveTasks<Input, Output>(work: (input: Input) => Output | Promise<Output>): void {
  const answer = (message: Answer<Output> | 'ready') => parentPort?.postMessage(message);
  parentPort?.on('message', (input: Input) => {
    Promise.resolve(input)
      .then(work)
      .then(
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
  readonly #memoryMb: number;
  #free: number;

  constructor(url: URL, size: number, memoryMb = 1024) {
    this.#memoryMb = memoryMb;
    this.#url = url;
    this.#free = size;
  }

  async run(input: Input, limit: Limit = {}): Promise<Output> {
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
    const worker = new Worker(this.#url, { env: {}, resourceLimits: { maxOldGenerationSizeMb: this.#memoryMb } });
    worker.on('error', () => this.#retire(worker));
    await once(worker, 'message');
    return worker;
  }

  async #ask(worker: Worker, input: Input, { timeout, signal }: Limit): Promise<Answer<Output>> {
    const timer = timeout && AbortSignal.timeout(Math.ceil(timeout.ms));
    try {
      worker.postMessage(input);
      const stop = AbortSignal.any([signal, timer].filter((one) => one !== undefined));
      const [answer] = (await once(worker, 'message', { signal: stop })) as [Answer<Output>];
      worker.unref();
      this.#idle.set(worker, setTimeout(() => this.#retire(worker), IDLE_MS).unref());
      return answer;
    } catch (error) {
      this.#retire(worker);
      signal?.throwIfAborted();
      return { error: timeout && timer?.aborted ? timeout.message : messageOf(error) };
    }
  }

  #retire(worker: Worker): void {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
    void worker.terminate();
  }
}
