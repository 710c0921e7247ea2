import { closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import type { DatabaseSync } from 'node:sqlite';
import { messageOf, StudioError } from '#shared/errors.ts';
import { renamedTargets } from '#shared/schedules/schedule.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { type Clock, systemClock } from '../base/clock.ts';

const LOCK_WAIT_MS = 10_000;

const MIGRATIONS = [
  `CREATE TABLE memories (
     agent TEXT NOT NULL, caller TEXT NOT NULL, user TEXT NOT NULL, id TEXT NOT NULL,
     text TEXT NOT NULL, origin TEXT NOT NULL, saved_at INTEGER NOT NULL,
     PRIMARY KEY (agent, caller, user, id));
   CREATE TABLE schedules (
     id TEXT PRIMARY KEY, schedule TEXT NOT NULL, origin TEXT, owner TEXT,
     place TEXT, next INTEGER, moved_at INTEGER NOT NULL);
   CREATE INDEX schedules_due ON schedules (place, next);
   CREATE INDEX schedules_owner ON schedules (owner);
   CREATE TABLE firings (
     schedule TEXT NOT NULL REFERENCES schedules ON DELETE CASCADE, due INTEGER NOT NULL,
     status TEXT NOT NULL, text TEXT, run TEXT, heard_at INTEGER NOT NULL, is_seen INTEGER NOT NULL DEFAULT 0,
     PRIMARY KEY (schedule, due));
   CREATE INDEX firings_running ON firings (heard_at) WHERE status = 'running';`,
];

export interface StateOptions {
  /** Null keeps everything in memory. It is called on first use. */
  file: (() => string) | null;
  /** Only the schedules that were switched on at this place run. */
  place: () => string;
  /** A run whose context names no user is for the person at the studio. */
  hasOwnUser?: boolean;
  /** A release keeps its memories under its own id, whichever agent a workflow's step runs. */
  agent?: string;
  /** Under `host`, where a run that does not say whose token it is for must reach nothing. */
  needsCaller?: boolean;
  clock?: Clock;
  onChange?(what: 'memory' | 'schedules'): void;
}

function atomically<T>(db: DatabaseSync, work: () => T): T {
  db.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    db.exec('COMMIT');
    return result;
  } catch (error) {
    if (db.isTransaction) db.exec('ROLLBACK');
    throw error;
  }
}

function open(path: string | undefined): DatabaseSync {
  // Not imported, so that a program which keeps nothing never loads it.
  const sqlite = process.getBuiltinModule('node:sqlite');
  let db: DatabaseSync | undefined;
  try {
    if (path) {
      mkdirSync(dirname(path), { recursive: true });
      closeSync(openSync(path, 'a', 0o600));
    }
    const opened = (db = new sqlite.DatabaseSync(path ?? ':memory:', { timeout: LOCK_WAIT_MS }));
    // With no write-ahead log either, what was forgotten is gone from the disk.
    opened.exec('PRAGMA secure_delete = ON');
    atomically(opened, () => {
      const version = Number(opened.prepare('PRAGMA user_version').get()?.user_version);
      if (version > MIGRATIONS.length) throw new Error('It belongs to a newer Bundle Studio, or to another program.');
      if (version === MIGRATIONS.length) return;
      opened.exec(`${MIGRATIONS.slice(version).join('')} PRAGMA user_version = ${MIGRATIONS.length}`);
    });
    return opened;
  } catch (cause) {
    db?.close();
    throw new StudioError('unavailable', `${path} cannot hold memory and schedules. ${messageOf(cause)}`, { cause });
  }
}

/** What outlasts a conversation: memories and schedules, in one SQLite file that several processes may share. */
export class State {
  readonly options: StateOptions;
  readonly clock: Clock;
  #db?: DatabaseSync;

  constructor(options: StateOptions) {
    this.options = options;
    this.clock = options.clock ?? systemClock;
  }

  get db(): DatabaseSync {
    return (this.#db ??= open(this.options.file?.()));
  }

  atomically<T>(work: () => T): T {
    return this.db.isTransaction ? work() : atomically(this.db, work);
  }

  followRename({ kind, id: from }: ObjectRef, to: string): void {
    this.atomically(() => {
      if (kind === 'agent') this.db.prepare('UPDATE OR REPLACE memories SET agent = ? WHERE agent = ?').run(to, from);
      const update = this.db.prepare(
        'UPDATE schedules SET schedule = json_set(schedule, ?1, ?2) WHERE schedule ->> ?1 = ?3',
      );
      for (const [key, old, next] of renamedTargets({ kind, id: from }, to)) update.run(`$.${key}`, next, old);
    });
  }

  close(): void {
    if (this.#db?.isOpen) this.#db.close();
  }
}
