import { expect, it } from 'vitest';
import { hashOf } from '#runtime/base/hash.ts';
import { testStudio } from '#testing/studio.ts';
import { deleteUnusedBlobs } from '../upkeep/unused-blobs.ts';
import { databaseOf } from './database.ts';
import { packerOf } from './packing.ts';
import { blobsOf } from './stored-blobs.ts';

const lines = Array.from({ length: 500 }, (_, n) => `Rule 合同 ${hashOf(String(n)).slice(0, 40)}`);
const without = (left: number) => lines.filter((_, n) => n !== left).join('\n');

it('stores only what differs within a series, and another process reads it back', () => {
  const { studio, root } = testStudio();
  const stored = [100, 200, 300].map((n) => packerOf(studio).pack(without(n), 'job'));
  expect(Math.max(...stored.map(({ length }) => length))).toBeLessThan(200);
  const { unpack } = packerOf(testStudio(root).studio);
  expect(stored.map(unpack)).toEqual([100, 200, 300].map(without));
});

it('stores a dictionary again after the transaction that first held it has failed', () => {
  const { studio, root } = testStudio();
  const failing = databaseOf(studio).transaction(() => {
    packerOf(studio).pack(without(100), 'job');
    throw new Error('The disk is full');
  });
  expect(failing).toThrow('full');
  const stored = packerOf(studio).pack(without(200), 'job');
  expect(packerOf(testStudio(root).studio).unpack(stored)).toBe(without(200));
});

it('keeps through pruning what a packed text refers to, and drops dictionaries with their last text', () => {
  const { studio, root } = testStudio();
  const db = databaseOf(studio);
  const [kept, dropped] = [100, 200].map((n) => blobsOf(studio).putAs(hashOf(without(n)), without(n), `job ${n}`));
  db.exec('CREATE TABLE notes (text)');
  db.prepare('INSERT INTO notes VALUES (?)').run(packerOf(studio).pack(`${without(300)} ${kept}`, 'notes'));
  const dictionaries = () => db.prepare('SELECT count(*) FROM dictionaries').pluck().get();
  deleteUnusedBlobs(testStudio(root).studio);
  const { find } = blobsOf(testStudio(root).studio);
  expect([find(kept)?.toString(), find(dropped), dictionaries()]).toEqual([without(100), undefined, 2]);
  db.exec('DELETE FROM notes');
  deleteUnusedBlobs(studio);
  expect(dictionaries()).toBe(0);
});
