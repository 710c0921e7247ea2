import { existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { messageOf, StudioError } from '#shared/errors.ts';
import { paths } from '#shared/workspace/paths.ts';
import { service } from '../scope.ts';
import type { Studio } from '../studio.ts';
import { migrations } from './migrations/index.ts';

export type Database = Sqlite.Database;

export function databasePath(root: string): string {
  return join(root, paths.history, 'history.db');
}

function migrate(db: Database, path: string): void {
  const version = () => db.pragma('user_version', { simple: true }) as number;
  if (version() > migrations.length) {
    throw new StudioError('refused', `${path} was written by a newer Bundle Studio. Update the app to open it.`);
  }
  db.pragma('journal_mode = WAL');
  db.pragma('synchronous = NORMAL');
  db.pragma('foreign_keys = ON');
  if (version() === migrations.length) return;
  // The version is read again under the write lock, in case another process migrated meanwhile.
  db.transaction(() => {
    for (const sql of migrations.slice(version())) db.exec(sql);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

export function openDatabase(root: string): Database {
  const path = databasePath(root);
  const folder = join(root, paths.history);
  if ([folder, path].some((entry) => lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink())) {
    throw new StudioError(
      'refused',
      `${path} is behind a link, which could lead out of the workspace. Remove the link.`,
    );
  }
  let db: Database | undefined;
  try {
    if (!existsSync(folder)) {
      mkdirSync(folder);
      writeFileSync(join(folder, '.gitignore'), '*\n');
    }
    db = new Sqlite(path, { timeout: 10_000 });
    migrate(db, path);
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof StudioError) throw error;
    throw new StudioError(
      'unavailable',
      `The history in ${path} cannot be opened: ${messageOf(error)}. Agents and bundles are not affected.`,
      { cause: error },
    );
  }
}

export const databaseOf = service((studio: Studio) => {
  const db = openDatabase(studio.root);
  studio.onClose(() => db.close());
  return db;
});
