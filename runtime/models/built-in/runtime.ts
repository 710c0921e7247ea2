import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter, on } from 'node:events';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { pinnedNode } from '../../base/pinned-node.ts';
import { service } from '../../base/scope.ts';
import { workerUrl } from '../../base/worker-url.ts';
import type { Host } from '../../host/host.ts';
import { ModelError } from '../model.ts';
import type { FromRuntime, Job, ToRuntime } from './protocol.ts';

/** A model takes gigabytes, so it is not kept for long. */
const IDLE_MS = 5 * 60_000;
const CRASHED =
  'The built-in runtime stopped, most likely for lack of memory. Close other programs, or choose a smaller model.';

const NO_NODE =
  'The built-in runtime needs the Node that Bundle Studio brings, which is missing. Install again without --omit=optional.';

/** A packaged app keeps what a plain Node must read beside its archive. */
const unpacked = (path: string) => path.replace(/(?<=[/\\]app\.asar)(?=[/\\])/, '.unpacked');

/** Never on Electron, whose allocator ends a process that asks for a gigabyte at once, as any real model does. */
function startWorker(): ChildProcess {
  const node = process.versions.electron ? pinnedNode() : process.execPath;
  if (!node) throw new ModelError('rejected-setting', NO_NODE);
  const { NODE_OPTIONS, ...env } = process.env;
  const script = fileURLToPath(workerUrl('llama', import.meta.url));
  // Its output must not mix with the command line's.
  return spawn(unpacked(node), [unpacked(script)], {
    env,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    windowsHide: true,
  });
}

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
  #process: ChildProcess | undefined;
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
    this.#process?.kill('SIGKILL');
    this.#lose('The built-in runtime was stopped.');
  }

  #lose(error: string): void {
    this.#process = undefined;
    for (const [id, inbox] of this.#jobs) inbox.emit('message', { id, error, failure: 'provider' });
  }

  #start(): ChildProcess {
    const started = startWorker();
    const onEnd = () => this.#process === started && this.#lose(CRASHED);
    started.on('message', (message: FromRuntime) => this.#jobs.get(message.id)?.emit('message', message));
    started.on('error', onEnd).on('exit', onEnd);
    return started;
  }
}

const runtimesOf = service(() => new Map<string, Runtime>());

export function runtimeFor(host: Host, path: string): Runtime {
  const runtime = runtimesOf(host).get(path) ?? new Runtime(host, path);
  runtimesOf(host).set(path, runtime);
  return runtime;
}
