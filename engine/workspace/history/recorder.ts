import type { Disk } from '#runtime/base/disk.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { mainFile } from '#shared/workspace/object-kinds.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import type { Studio } from '../../studio/studio.ts';
import { Transaction } from '../write/transaction.ts';
import { ownersOf } from './owners.ts';
import { type RevisionStore, revisionStoreOf } from './revision-store.ts';
import { takeSnapshot } from './snapshot.ts';
import type { Step } from './undo-stack.ts';

/** Keeps the revision history in step with the files. */
export class Recorder {
  readonly #studio: Studio;
  readonly #disk: Disk;

  constructor(studio: Studio, disk: Disk) {
    this.#studio = studio;
    this.#disk = disk;
  }

  #record(work: (store: RevisionStore) => void): void {
    try {
      const store = revisionStoreOf(this.#studio);
      store.atomically(() => work(store));
    } catch {
      // The files are the truth, so a damaged history must not stop a save. The history screen reports the damage.
    }
  }

  /** Notes whatever other programs have done to these objects since their last revision. */
  catchUp(refs: ObjectRef[]): void {
    if (refs.length === 0) return;
    this.#record((store) => {
      for (const ref of refs) {
        const snapshot = takeSnapshot(new Transaction(this.#disk), ref, 'authored');
        const label = snapshot.size === 0 ? 'Deleted outside the studio' : 'Changed outside the studio';
        store.add(
          ref,
          snapshot,
          store.has(ref) ? { label, source: 'outside' } : { label: 'First seen', source: 'found' },
        );
      }
    });
  }

  /** Records the present, lets `save` change it, and records the result. */
  around({ label, changes, renames, typing }: Step, save: () => void): void {
    const touched = ownersOf(
      this.#disk,
      changes.map(({ path }) => path),
    );
    const movedAway = new Set(renames.map(({ from }) => objectKey(from)));
    const removed = new Set(changes.filter(({ after }) => !after).map(({ path }) => path));
    this.catchUp(touched);
    const doomed = touched.filter((ref) => removed.has(mainFile(ref)) && !movedAway.has(objectKey(ref)));
    const lastStates = doomed.map((ref) => ({ ref, whole: takeSnapshot(new Transaction(this.#disk), ref, 'whole') }));
    save();
    if (touched.length === 0) return;
    this.#record((store) => {
      for (const rename of renames) store.rename(rename);
      for (const { ref, whole } of lastStates) store.add(ref, whole, { label, source: 'deletion' });
      for (const ref of touched) {
        store.add(ref, takeSnapshot(new Transaction(this.#disk), ref, 'authored'), { label, source: 'studio', typing });
      }
    });
  }
}
