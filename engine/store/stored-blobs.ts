import { type Blobs, missingBlob } from '#runtime/base/blobs.ts';
import { hashOf } from '#runtime/base/hash.ts';
import { service } from '#runtime/base/scope.ts';
import type { Studio } from '../studio/studio.ts';
import { databaseOf } from './database.ts';

export const blobsOf = service((studio: Studio): Blobs => {
  const db = databaseOf(studio);
  const has = db.prepare<[string], number>('SELECT 1 FROM blobs WHERE hash = ?').pluck();
  const insert = db.prepare('INSERT OR IGNORE INTO blobs (hash, content) VALUES (?, ?)');
  const select = db.prepare<[string], Buffer>('SELECT content FROM blobs WHERE hash = ?').pluck();
  return {
    put(content) {
      const hash = hashOf(content);
      if (!has.get(hash)) insert.run(hash, Buffer.from(content));
      return hash;
    },
    get(hash) {
      const content = select.get(hash);
      if (!content) throw missingBlob(hash);
      return content;
    },
  };
});
