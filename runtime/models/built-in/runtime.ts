import { fork } from 'node:child_process';
import { EventEmitter, on } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { service } from '../../base/scope.ts';
import { workerUrl } from '../../base/worker-url.ts';
import type { HelperProcess, Host, HostOptions } from '../../host/host.ts';
import { ModelError } from '../model.ts';
import type { FromRuntime, Job, ToRuntime } from './protocol.ts';

/** A model takes gigabytes, so it is not kept for long. */
const IDLE_MS = 5 * 60_000;
const CRASHED =
  'The built-in runtime stopped, most likely for lack of memory. Close other programs, or choose a smaller model.';

const forkProcess: NonNullable<HostOptions['startProcess']> = (path, listeners) => {
  // Its output must not mix with the command line's.
  const child = fork(path, { execArgv: [], stdio: ['ignore', 'ignore', 'ignore', 'ipc'] });
  child.on('message', (message) => listeners.message(message));
  child.on('error', () => listeners.exit()).on('exit', () => listeners.exit());
  return { send: (message) => void child.send(message), kill: () => void child.kill('SIGKILL') };
};

function threadsAskedFor({ env: { BUNDLE_STUDIO_THREADS: asked } }: Host): number | undefined {
  if (!asked?.trim()) return undefined;
  const most = availableParallelism();
  if (/^\s*[1-9]\d*\s*$/.test(asked)) return Math.min(Number(asked), most);
  throw new ModelError(
    'rejected-setting',
    `BUNDLE_STUDIO_THREADS is “${asked}”. Give a whole number from 1 to ${most}.`,
  );
}

/** The process that holds one model. It starts with the first job, and ends when it has had none for a while. */
class Runtime {
  readonly #host: Host;
  readonly #path: string;
  readonly #jobs = new Map<number, EventEmitter<{ message: [FromRuntime] }>>();
  #process: HelperProcess | undefined;
  #idle: NodeJS.Timeout | undefined;
  #lastId = 0;

  constructor(host: Host, path: string) {
    this.#host = host;
    this.#path = path;
    host.onClose(() => this.stop());
  }

  async *run(job: Job, signal?: AbortSignal): AsyncGenerator<object> {
    const threads = threadsAskedFor(this.#host);
    const id = ++this.#lastId;
    const inbox = new EventEmitter<{ message: [FromRuntime] }>();
    const messages = on(inbox, 'message', { signal }) as AsyncIterable<[FromRuntime]>;
    this.#jobs.set(id, inbox);
    clearTimeout(this.#idle);
    try {
      (this.#process ??= this.#start()).send({ id, path: this.#path, job, threads } satisfies ToRuntime);
      for await (const [message] of messages) {
        if ('done' in message) return;
        if ('error' in message) throw new ModelError(message.failure, message.error);
        yield message.piece;
      }
    } finally {
      this.#jobs.delete(id);
      this.#process?.send({ id, cancel: true } satisfies ToRuntime);
      if (this.#jobs.size === 0) this.#idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
  }

  stop(): void {
    clearTimeout(this.#idle);
    this.#process?.kill();
    this.#lose('The built-in runtime was stopped.');
  }

  #lose(error: string): void {
    this.#process = undefined;
    for (const [id, inbox] of this.#jobs) inbox.emit('message', { id, error, failure: 'provider' });
  }

  #start(): HelperProcess {
    const start = this.#host.options.startProcess ?? forkProcess;
    const started = start(fileURLToPath(workerUrl('llama', import.meta.url)), {
      message: (message) => this.#jobs.get((message as FromRuntime).id)?.emit('message', message as FromRuntime),
      exit: () => this.#process === started && this.#lose(CRASHED),
    });
    return started;
  }
}

const runtimesOf = service(() => new Map<string, Runtime>());

export function runtimeFor(host: Host, path: string): Runtime {
  const runtime = runtimesOf(host).get(path) ?? new Runtime(host, path);
  runtimesOf(host).set(path, runtime);
  return runtime;
}
