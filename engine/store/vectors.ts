import { existsSync } from 'node:fs';
import { hashOf } from '#runtime/base/hash.ts';
import type { VectorStore } from '#runtime/tools/environment.ts';
import type { Studio } from '../studio/studio.ts';
import { databaseOf, databasePath } from './database.ts';

/** Embeddings are kept in the history, where there is one. */
export function storedVectors(studio: Studio): VectorStore {
  const history = () => (existsSync(databasePath(studio.root)) ? databaseOf(studio) : undefined);
  return {
    get(model, text) {
      const stored = history()
        ?.prepare<string[], Buffer>('SELECT vector FROM embeddings WHERE model = ? AND text_hash = ?')
        .pluck()
        .get(model, hashOf(text));
      return stored && new Float32Array(new Uint8Array(stored).buffer);
    },
    put(model, text, vector) {
      history()
        ?.prepare('INSERT OR REPLACE INTO embeddings (model, text_hash, vector) VALUES (?, ?, ?)')
        .run(model, hashOf(text), Buffer.from(vector.buffer));
    },
  };
}
