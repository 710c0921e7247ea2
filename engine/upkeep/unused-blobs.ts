import { errorCode, StudioError } from '#shared/errors.ts';
import { databaseOf } from '../store/database.ts';
import { dictionaryId, isPacked, packerOf } from '../store/packing.ts';
import { blobsOf } from '../store/stored-blobs.ts';
import type { Studio } from '../studio/studio.ts';

const HASH = /[0-9a-f]{64}/g;
const OTHER_TABLES = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('blobs', 'dictionaries')";

/** What is damaged can never be shown, so it refers to nothing. */
function unlessDamaged(read: () => string | undefined): string {
  try {
    return read() ?? '';
  } catch (error) {
    if (error instanceof StudioError || errorCode(error)?.startsWith('ZSTD_')) return '';
    throw error;
  }
}

/**
 * Deletes the stored content that nothing refers to. It takes every hash in every other table for a reference, and
 * those inside referred content too, so a new kind of reference cannot be forgotten here.
 */
export function deleteUnusedBlobs(studio: Studio): void {
  const db = databaseOf(studio);
  const column = <T>(sql: string) => db.prepare<unknown[], T>(sql).pluck();
  const unused = new Set(column<string>('SELECT hash FROM blobs').all());
  const unusedDictionaries = new Set(column<string>('SELECT id FROM dictionaries').all());
  const toRead: string[] = [];
  const keepMentioned = (text: string) => {
    for (const [hash] of text.matchAll(HASH)) if (unused.delete(hash)) toRead.push(hash);
  };

  for (const table of column<string>(OTHER_TABLES).all()) {
    const rows = db.prepare<[], unknown[]>(`SELECT * FROM "${table.replaceAll('"', '""')}"`).raw();
    for (const row of rows.iterate()) {
      for (const value of row) {
        if (typeof value === 'string') keepMentioned(value);
        if (!isPacked(value)) continue;
        unusedDictionaries.delete(dictionaryId(value));
        keepMentioned(unlessDamaged(() => packerOf(studio).unpack(value)));
      }
    }
  }
  for (const hash of toRead) keepMentioned(unlessDamaged(() => blobsOf(studio).find(hash)?.toString('latin1')));

  const remove = db.prepare('DELETE FROM blobs WHERE hash = ?');
  for (const hash of unused) remove.run(hash);
  for (const packed of column<Buffer>('SELECT content FROM blobs WHERE packed').iterate()) {
    unusedDictionaries.delete(dictionaryId(packed));
  }
  const removeDictionary = db.prepare('DELETE FROM dictionaries WHERE id = ?');
  for (const id of unusedDictionaries) removeDictionary.run(id);
}
