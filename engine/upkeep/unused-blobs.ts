import type { Database } from '../store/database.ts';

const HASH = /[0-9a-f]{64}/g;

/**
 * Deletes the stored content that nothing refers to. It takes every hash in every other table for a reference, and
 * those inside referred content too, so a new kind of reference cannot be forgotten here.
 */
export function deleteUnusedBlobs(db: Database): void {
  const column = <T>(sql: string) => db.prepare<unknown[], T>(sql).pluck();
  const unused = new Set(column<string>('SELECT hash FROM blobs').all());
  const toRead: string[] = [];
  const keepMentioned = (text: string) => {
    for (const [hash] of text.matchAll(HASH)) if (unused.delete(hash)) toRead.push(hash);
  };

  for (const table of column<string>("SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'blobs'").all()) {
    const rows = db.prepare<[], unknown[]>(`SELECT * FROM "${table.replaceAll('"', '""')}"`).raw();
    for (const row of rows.iterate()) for (const value of row) if (typeof value === 'string') keepMentioned(value);
  }
  const content = column<Buffer>('SELECT content FROM blobs WHERE hash = ?');
  for (let hash = toRead.pop(); hash; hash = toRead.pop()) keepMentioned(content.get(hash)?.toString('latin1') ?? '');

  const remove = db.prepare('DELETE FROM blobs WHERE hash = ?');
  for (const hash of unused) remove.run(hash);
}
