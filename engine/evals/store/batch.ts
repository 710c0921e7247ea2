import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Blobs } from '#runtime/base/blobs.ts';
import { hashOf } from '#runtime/base/hash.ts';
import { databaseOf } from '../../store/database.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';

/** Gathers the writes of trials that end together into one transaction, with the content that they refer to. */
export class Batch {
  /** Runs last in every transaction. */
  onCommit = () => {};
  readonly blobs: Blobs;
  readonly #contents = new Map<string, string | Uint8Array>();
  #writes: (() => void)[] = [];
  #committed?: Promise<void>;
  readonly #commit: (writes: (() => void)[]) => void;

  constructor(studio: Studio) {
    const stored = blobsOf(studio);
    const series = crypto.randomUUID();
    this.blobs = {
      put: (content) => {
        const hash = hashOf(content);
        this.#contents.set(hash, content);
        return hash;
      },
      get: (hash) => {
        const content = this.#contents.get(hash);
        return content === undefined ? stored.get(hash) : Buffer.from(content);
      },
    };
    const transaction = databaseOf(studio).transaction((writes: (() => void)[]) => {
      for (const [hash, content] of this.#contents) stored.putAs(hash, content, series);
      for (const write of writes) write();
      this.onCommit();
    });
    this.#commit = (writes) => transaction.immediate(writes);
  }

  /** Resolves once the write is committed. Waiting for it also lets the engine answer other calls. */
  async write<T>(work: () => T): Promise<T> {
    let result: T | undefined;
    this.#writes.push(() => (result = work()));
    await (this.#committed ??= nextTurn().then(() => {
      const writes = this.#writes;
      this.#writes = [];
      this.#committed = undefined;
      this.#commit(writes);
      this.#contents.clear();
    }));
    return result as T;
  }
}
