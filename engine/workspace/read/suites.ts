import { Worker } from 'node:worker_threads';
import type { Disk } from '#runtime/base/disk.ts';
import { workerUrl } from '#runtime/base/worker-url.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { suitePath } from '#shared/workspace/object-kinds.ts';
import type { Suite } from '#shared/workspace/suite.ts';
import { problemsOf } from '../file-fault.ts';
import { ParseCache, type Parsed } from './parse-cache.ts';
import { guessCasesPath, readSuite } from './suite-file.ts';

/** In characters. Parsing more would hold up saves for a noticeable time. */
const LARGE = 200_000;

/** Filled in when the worker is done. */
interface Count {
  result?: Parsed<Suite | null | number>;
}

/** Suites, parsed once for each change of their files. */
export class Suites {
  readonly #root: string;
  readonly #parsed: ParseCache<Suite | null>;
  readonly #counts: ParseCache<Count>;
  readonly #workers = new Map<string, Worker>();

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
    void this.#workers.get(file)?.terminate();
    const worker = new Worker(workerUrl('suite-count', import.meta.url), { workerData: { root: this.#root, ref } });
    worker.once('message', finish).once('error', (error) => finish({ problems: problemsOf(error, file) }));
    this.#workers.set(file, worker);
    return count;
  }

  async close(): Promise<void> {
    await Promise.all(this.#workers.values().map((worker) => worker.terminate()));
  }
}
