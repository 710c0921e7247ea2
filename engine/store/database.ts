import { existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { service } from '#runtime/base/scope.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Studio } from '../studio/studio.ts';
import { migrations } from './migrations/index.ts';

export type Database = Sqlite.Database;

const LOCK_WAIT_MS = 10_000;

export function databasePath(root: string): string {
  return join(root, paths.history, 'history.db');
}

/** When two processes make this switch at once, SQLite fails one of them without waiting. */
function useWriteAheadLog(db: Database): void {
  for (const deadline = Date.now() + LOCK_WAIT_MS; ;) {
    try {
      return void db.pragma('journal_mode = WAL');
    } catch (error) {
      const isBusy = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY');
      if (!isBusy || Date.now() > deadline) throw error;
    }
  }
}

function migrate(db: Database, path: string): void {
  const version = () => db.pragma('user_version', { simple: true }) as number;
  if (version() > migrations.length) {
    throw new StudioError('refused', `${path} was written by a newer Bundle Studio. Update the app to open it.`);
  }
  useWriteAheadLog(db);
  db.pragma('synchronous = NORMAL');
  db.pragma('foreign_keys = ON');
  if (version() === migrations.length) return;
  // The version is read again under the write lock, in case another process migrated meanwhile.
  db.transaction(() => {
    for (const sql of migrations.slice(version())) db.exec(sql);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}

function makeFolder(folder: string): void {
  try {
    // Not recursive: a workspace that was deleted must not come back as an empty folder.
    mkdirSync(folder);
    writeFileSync(join(folder, '.gitignore'), '*\n');
  } catch (error) {
    if (!existsSync(dirname(folder))) {
      throw new StudioError(
        'not-found',
        `The folder ${dirname(folder)} is not there. It may have been moved or deleted.`,
      );
    }
    if (!existsSync(folder)) throw error;
  }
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
    makeFolder(folder);
    db = new Sqlite(path, { timeout: LOCK_WAIT_MS });
    migrate(db, path);
    return db;
  } catch (error) {
    db?.close();
    if (error instanceof StudioError) throw error;
    const reason = messageOf(error);
    const message = error instanceof Sqlite.SqliteError ? reason : `The history cannot be opened. ${reason}`;
    throw new StudioError('unavailable', message, { cause: error });
  }
}

export const databaseOf = service((studio: Studio) => {
  const db = openDatabase(studio.root);
  studio.onClose(() => db.close());
  return db;
});
