import { StudioError } from '#shared/errors.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { mainFile, OBJECT_KINDS, suitePath } from '#shared/workspace/object-kinds.ts';
import { STORAGE } from '../kinds/kinds.ts';
import { guessCasesPath } from '../read/suite-file.ts';
import { decodeFile } from '../text-file.ts';
import { suiteTextOf } from '../write/suite-edits.ts';
import type { Transaction } from '../write/transaction.ts';

/** An object's files. A key starts with `*` in place of the object's own path, so that it outlasts a change of id. */
export type Snapshot = Map<string, Buffer>;

function stemOf({ kind, id }: ObjectRef): string {
  return STORAGE[kind].stem(id);
}

export function pathOfKey(ref: ObjectRef, key: string): string {
  return key.startsWith('*') ? stemOf(ref) + key.slice(1) : key;
}

export function authoredPaths(ref: ObjectRef): string[] {
  return [...new Set([mainFile(ref), OBJECT_KINDS[ref.kind].textFile(ref.id), suitePath(ref)])];
}

/** Files that are refused or unreadable are left out, so that what can be kept is. */
function orNothing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof StudioError) return undefined;
    throw error;
  }
}

/** What people write in the studio. `whole` adds a bundle's data files, for when it is about to be deleted. */
export function takeSnapshot(tx: Transaction, ref: ObjectRef, extent: 'authored' | 'whole'): Snapshot {
  const own = authoredPaths(ref);
  const data = extent === 'whole' ? STORAGE[ref.kind].paths(ref.id).flatMap((path) => tx.entries(path)) : [];
  const cases = guessCasesPath(ref, suiteTextOf(tx, ref));
  const snapshot: Snapshot = new Map();
  for (const path of [...own, ...(cases ? [cases] : []), ...data]) {
    const bytes = orNothing(() => tx.read(path));
    const isOwn = own.includes(path) || path.startsWith(`${stemOf(ref)}/`);
    if (bytes) snapshot.set(isOwn ? `*${path.slice(stemOf(ref).length)}` : path, bytes);
  }
  return snapshot;
}

/** Null for a file that is not text. */
export function textOf(path: string, bytes: Buffer): string | null {
  return orNothing(() => decodeFile(path, bytes)) ?? null;
}

/** What the object was called then, or its id if that version cannot be read. */
export function nameIn(ref: ObjectRef, snapshot: Snapshot): string {
  const main = mainFile(ref);
  const bytes = [...snapshot].find(([key]) => pathOfKey(ref, key) === main)?.[1];
  const readMain = (path: string) => (bytes && path === main ? decodeFile(path, bytes) : null);
  return orNothing(() => STORAGE[ref.kind].parse(ref.id, readMain).name) ?? ref.id;
}
