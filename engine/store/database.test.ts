import { existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, it } from 'vitest';
import { tempFolder, tempWorkspace } from '#testing/studio.ts';
import { databasePath, openDatabase } from './database.ts';
import { migrations } from './migrations/index.ts';

function databaseOfVersion(version: number): string {
  const root = tempWorkspace({ '.studio/.gitignore': '*\n' });
  const db = new Sqlite(databasePath(root));
  for (const sql of migrations.slice(0, version)) db.exec(sql);
  db.prepare('INSERT INTO blobs (hash, content) VALUES (?, ?)').run('hash', 'kept');
  db.pragma(`user_version = ${version}`);
  db.close();
  return root;
}

it('makes a history that git ignores, with a write-ahead log', () => {
  const root = tempWorkspace();
  const db = openDatabase(root);
  expect(db.pragma('journal_mode', { simple: true })).toBe('wal');
  expect(readFileSync(join(root, '.studio', '.gitignore'), 'utf8')).toBe('*\n');
  db.close();
});

it('brings an older history up to date, and keeps what is in it', () => {
  const db = openDatabase(databaseOfVersion(1));
  expect(db.pragma('user_version', { simple: true })).toBe(migrations.length);
  expect(db.prepare('SELECT content FROM blobs').pluck().all()).toEqual(['kept']);
  expect(db.prepare('SELECT id FROM threads').all()).toEqual([]);
  db.close();
});

it('refuses a newer history, and leaves every byte of it', () => {
  const root = databaseOfVersion(migrations.length + 1);
  const before = readFileSync(databasePath(root));
  expect(() => openDatabase(root)).toThrow('written by a newer Bundle Studio');
  expect(readFileSync(databasePath(root)).equals(before)).toBe(true);
});

it('does not follow a link out of the workspace', () => {
  const [root, elsewhere] = [tempWorkspace(), tempFolder()];
  symlinkSync(elsewhere, join(root, '.studio'), 'junction');
  expect(() => openDatabase(root)).toThrow('behind a link');
  expect(existsSync(join(elsewhere, 'history.db'))).toBe(false);
});

it('does not bring a deleted workspace back as an empty folder', () => {
  const root = tempWorkspace();
  rmSync(root, { recursive: true });
  expect(() => openDatabase(root)).toThrow('moved or deleted');
  expect(existsSync(root)).toBe(false);
});
