import { setTimeout as sleep } from 'node:timers/promises';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Studio } from '../studio.ts';
import type { Disk } from './disk.ts';
import type { Loader } from './read/loader.ts';
import { watchWorkspace } from './watcher.ts';

/** The first screen's other requests go first. */
const HEAD_START_MS = 150;
const SLICE_MS = 15;

/** What an open window needs besides the first load: case counts, a first revision of everything, and watching. */
export function startBackgroundWork(
  studio: Studio,
  disk: Disk,
  loader: Loader,
  objects: ObjectRef[],
  onCounted: () => void,
): void {
  let isClosed = false;
  const inSlices = async (work: (ref: ObjectRef) => unknown) => {
    let sliceStart = Date.now();
    for (const ref of objects) {
      if (isClosed) return;
      await work(ref);
      if (Date.now() - sliceStart < SLICE_MS) continue;
      await sleep(0);
      sliceStart = Date.now();
    }
  };
  const run = async () => {
    await sleep(HEAD_START_MS);
    const [{ editorOf }, { ownersOf }] = await Promise.all([import('./editor.ts'), import('./history/recorder.ts')]);
    const { recorder } = editorOf(studio);
    const stop = await watchWorkspace(disk, (files) => {
      if (isClosed) return;
      recorder.catchUp(ownersOf(files));
      studio.host.changed('workspace');
    });
    await inSlices((ref) => loader.suite(ref));
    onCounted();
    // Also covers whatever changed between the first load and the start of watching.
    studio.host.changed('workspace');
    await inSlices((ref) => recorder.catchUp([ref]));
    return stop;
  };
  const running = run();
  studio.onClose(async () => {
    isClosed = true;
    await (
      await running
    )();
  });
}
