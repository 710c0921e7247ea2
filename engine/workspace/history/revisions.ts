import { service } from '#runtime/base/scope.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import type { DeletedObject, Revision, RevisionFile } from '#shared/workspace/history.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Studio } from '../../studio/studio.ts';
import { editorOf } from '../editor.ts';
import { planEdits } from '../write/plan.ts';
import { Transaction } from '../write/transaction.ts';
import { revisionStoreOf } from './revision-store.ts';
import { authoredPaths, nameIn, pathOfKey, type Snapshot, takeSnapshot, textOf } from './snapshot.ts';

/** Longer texts would freeze the diff. They are still restored. */
const MAX_DIFF_BYTES = 2e6;

/** The revision history as screens use it. Unlike a save, each of these fails if the database is damaged. */
export const revisionsOf = service((studio: Studio) => {
  const store = revisionStoreOf(studio);
  const editor = editorOf(studio);
  const present = (ref: ObjectRef) => takeSnapshot(new Transaction(editor.disk), ref, 'authored');

  return {
    list(ref: ObjectRef): Revision[] {
      editor.recorder.catchUp([ref]);
      return store.list(ref);
    },

    deleted(): DeletedObject[] {
      editor.recorder.catchUp(store.known());
      return store.deleted();
    },

    /** The files that differ between a revision and either the one before it or the present. */
    compare(id: number, against: 'previous' | 'present'): RevisionFile[] {
      const { ref, snapshot } = store.get(id);
      const revisions = store.list(ref);
      const earlier = revisions.find((other) => other.id < id && other.source !== 'draft');
      const nothing: Snapshot = new Map();
      const previous = earlier && earlier.source !== 'deletion' ? store.get(earlier.id).snapshot : nothing;
      const isDeletion = revisions.some((other) => other.id === id && other.source === 'deletion');
      const [before, after] =
        against === 'present' ? [present(ref), snapshot] : isDeletion ? [snapshot, nothing] : [previous, snapshot];
      return [...new Set([...after.keys(), ...before.keys()])].flatMap((key) => {
        const [old, next] = [before.get(key), after.get(key)];
        if (old && next?.equals(old)) return [];
        const path = pathOfKey(ref, key);
        const shown = (bytes?: Buffer) => (!bytes ? '' : bytes.length > MAX_DIFF_BYTES ? null : textOf(path, bytes));
        return [{ path, before: shown(old), after: shown(next) }];
      });
    },

    /** Like any save, this first records the present, and can be undone. */
    async restore(id: number): Promise<void> {
      const { ref, snapshot } = store.get(id);
      const files = [...snapshot].map(([key, bytes]) => ({ path: pathOfKey(ref, key), bytes }));
      await editor.edit(`Restore ${nameIn(ref, snapshot)}`, [
        ...authoredPaths(ref)
          .filter((path) => !files.some((file) => file.path === path))
          .map((path): Edit => ({ op: 'remove-file', path })),
        ...files.map(({ path, bytes }): Edit => ({
          op: 'write-file',
          path,
          content: { base64: bytes.toString('base64') },
        })),
      ]);
    },

    /** Keeps what an edit would have made, without changing a file. */
    shelve(edit: Extract<Edit, { op: 'set' }>): void {
      const tx = new Transaction(editor.disk);
      planEdits(tx, [edit]);
      store.seal(edit.target);
      editor.recorder.catchUp([edit.target]);
      store.add(edit.target, takeSnapshot(tx, edit.target, 'authored'), {
        label: 'Your version, set aside',
        source: 'draft',
      });
    },
  };
});
