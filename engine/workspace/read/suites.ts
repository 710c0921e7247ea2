import type { Disk } from '#runtime/base/disk.ts';
import { WorkerPool } from '#runtime/base/worker-pool.ts';
import { workerUrl } from '#runtime/base/worker-url.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { suitePath } from '#shared/workspace/object-kinds.ts';
import type { Suite } from '#shared/workspace/suite.ts';
import { problemsOf } from '../file-fault.ts';
import { ParseCache, type Parsed } from './parse-cache.ts';
import type { CountTask } from './suite-count.worker.ts';
import { guessCasesPath, readSuite } from './suite-file.ts';

/** In characters. Parsing more would hold up saves for a noticeable time. */
const LARGE = 200_000;

const workers = new WorkerPool<CountTask, Parsed<number>>(workerUrl('suite-count', import.meta.url), 2, 4096);

/** Filled in when the worker is done. */
interface Count {
  result?: Parsed<Suite | null | number>;
}

/** Suites, parsed once for each change of their files. */
export class Suites {
  readonly #root: string;
  readonly #parsed: ParseCache<Suite | null>;
  readonly #counts: ParseCache<Count>;
  readonly #counting = new Map<string, AbortController>();

  constructor(disk: Disk) {
    this.#root = disk.root;
    this.#parsed = new ParseCache(disk);
    this.#counts = new ParseCache(disk);
  }

  get(ref: ObjectRef): Parsed<Suite | null> {
    return this.#parsed.get(suitePath(ref), (readText) => readSuite(ref, readText));
  }

  /** A small suite at once. A large one is counted on another thread: until `onCounted`, this gives nothing. */
  glance(ref: ObjectRef, onCounted: () => void): Count['result'] {
    const file = suitePath(ref);
    const known = this.#parsed.peek(file);
    if (known) return known;
    const count = this.#counts.get(file, (readText): Count => {
      const text = readText(file) ?? '';
      const linked = guessCasesPath(ref, text);
      const size = text.length + ((linked && readText(linked)?.length) || 0);
      return size < LARGE ? { result: this.get(ref) } : this.#countInWorker(ref, onCounted);
    });
    return count.problems ? count : count.value.result;
  }

  #countInWorker(ref: ObjectRef, onCounted: () => void): Count {
    const file = suitePath(ref);
    const count: Count = {};
    const finish = (result: Parsed<number>) => {
      count.result = result;
      onCounted();
    };
    const stop = new AbortController();
    this.#counting.get(file)?.abort();
    this.#counting.set(file, stop);
    workers
      .run({ root: this.#root, ref }, stop)
      .then(finish, (error: unknown) => stop.signal.aborted || finish({ problems: problemsOf(error, file) }));
    return count;
  }

  close(): void {
    for (const stop of this.#counting.values()) stop.abort();
  }
}
