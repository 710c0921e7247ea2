import { StudioError } from '#shared/errors.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { mainFile, paths } from '#shared/workspace/paths.ts';
import { parseAgent } from '../read/agent-file.ts';
import { parseBundle } from '../read/bundle-file.ts';
import { decodeFile } from '../text-file.ts';
import { guessCasesPath, suitePath } from '../read/suite-file.ts';
import { suiteTextOf } from '../write/suite-edits.ts';
import type { Transaction } from '../write/transaction.ts';

/** An object's files. A key starts with `*` in place of the object's own path, so that it outlasts a change of id. */
export type Snapshot = Map<string, Buffer>;

function stemOf({ kind, id }: ObjectRef): string {
  return kind === 'agent' ? `agents/${id}` : paths.bundleFolder(id);
}

export function pathOfKey(ref: ObjectRef, key: string): string {
  return key.startsWith('*') ? stemOf(ref) + key.slice(1) : key;
}

export function authoredPaths(ref: ObjectRef): string[] {
  return [mainFile(ref), ...(ref.kind === 'bundle' ? [paths.instructions(ref.id)] : []), suitePath(ref)];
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
  const data = extent === 'whole' && ref.kind === 'bundle' ? tx.entries(stemOf(ref)) : [];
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
  const path = mainFile(ref);
  const bytes = [...snapshot].find(([key]) => pathOfKey(ref, key) === path)?.[1];
  const parse =
    ref.kind === 'agent'
      ? (text: string) => parseAgent(ref.id, text).agent
      : (text: string) => parseBundle(ref.id, text);
  return (bytes && orNothing(() => parse(decodeFile(path, bytes)).name)) ?? ref.id;
}
