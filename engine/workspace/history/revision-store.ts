import { service } from '#runtime/base/scope.ts';
import { StudioError } from '#shared/errors.ts';
import { canonicalJson } from '#shared/json.ts';
import type { DeletedObject, Revision } from '#shared/workspace/history.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { databaseOf } from '../../store/database.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { followRename } from './follow-rename.ts';
import type { Snapshot } from './snapshot.ts';
import type { Rename } from './undo-stack.ts';

/** Typing in one text makes one revision in this time, not one a keystroke. */
const TYPING_SPELL_MS = 60_000;

interface Row extends Revision {
  kind: ObjectRef['kind'];
  object: string;
  typing: string | null;
  /** JSON: snapshot keys to blob hashes. */
  files: string;
}

interface RevisionNote extends Pick<Revision, 'label' | 'source'> {
  typing?: string;
}

export const revisionStoreOf = service((studio: Studio) => {
  const [db, blobs] = [databaseOf(studio), blobsOf(studio)];
  const ofObject = 'FROM revisions WHERE kind = :kind AND object = :id';
  const selectLatest = db.prepare<[ObjectRef], Row>(
    `SELECT * ${ofObject} AND source != 'draft' ORDER BY id DESC LIMIT 1`,
  );
  const insert = db.prepare(
    `INSERT INTO revisions (kind, object, time, label, source, typing, files)
     VALUES (:kind, :id, :time, :label, :source, :typing, :files)`,
  );
  const write = (ref: ObjectRef, { label, source, typing }: RevisionNote, files: string) =>
    insert.run({ ...ref, time: Date.now(), label, source, typing: typing ?? null, files });
  const latestRows = () =>
    db
      .prepare<[], Row>(
        `SELECT * FROM revisions WHERE id IN (SELECT max(id) FROM revisions WHERE source != 'draft' GROUP BY kind, object)
         ORDER BY id DESC`,
      )
      .all();
  const row = (id: number): Row => {
    const found = db.prepare<[number], Row>('SELECT * FROM revisions WHERE id = ?').get(id);
    if (!found) throw new StudioError('not-found', 'That revision is no longer in the history.');
    return found;
  };

  return {
    atomically: (work: () => void) => db.transaction(work).immediate(),

    has: (ref: ObjectRef) => selectLatest.get(ref) !== undefined,

    /** Does nothing if the latest revision holds the same. An empty snapshot means that the object is gone. */
    add(ref: ObjectRef, snapshot: Snapshot, note: RevisionNote): void {
      const latest = selectLatest.get(ref);
      const isPresent = latest && latest.source !== 'deletion';
      if (snapshot.size === 0) {
        if (isPresent) write(ref, { ...note, source: 'deletion' }, latest.files);
        return;
      }
      const files = canonicalJson(Object.fromEntries([...snapshot].map(([key, bytes]) => [key, blobs.put(bytes)])));
      if (isPresent && latest.files === files && note.source !== 'deletion') return;
      if (isPresent && note.typing === latest.typing && Date.now() - latest.time < TYPING_SPELL_MS) {
        db.prepare('UPDATE revisions SET files = ? WHERE id = ?').run(files, latest.id);
      } else {
        write(ref, note, files);
      }
    },

    /** Ends a spell of typing, so that what it came to stays in the history. */
    seal(ref: ObjectRef): void {
      db.prepare('UPDATE revisions SET typing = NULL WHERE kind = :kind AND object = :id').run(ref);
    },

    rename: (rename: Rename) => followRename(db, rename),

    list: (ref: ObjectRef): Revision[] =>
      db.prepare<[ObjectRef], Revision>(`SELECT id, time, label, source ${ofObject} ORDER BY id DESC`).all(ref),

    known: (): ObjectRef[] => latestRows().map(({ kind, object }) => ({ kind, id: object })),

    deleted: (): DeletedObject[] =>
      latestRows()
        .filter(({ source }) => source === 'deletion')
        .map(({ kind, object, time, id }) => ({ target: { kind, id: object }, time, revision: id })),

    get(id: number): { ref: ObjectRef; snapshot: Snapshot } {
      const { kind, object, files } = row(id);
      const hashes = Object.entries(JSON.parse(files) as Record<string, string>);
      return { ref: { kind, id: object }, snapshot: new Map(hashes.map(([key, hash]) => [key, blobs.get(hash)])) };
    },
  };
});

export type RevisionStore = ReturnType<typeof revisionStoreOf>;
