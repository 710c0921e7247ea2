import { existsSync, renameSync, statSync } from 'node:fs';
import { service } from '#runtime/base/scope.ts';
import type { HistoryFault } from '#shared/api/app.ts';
import { messageOf } from '#shared/errors.ts';
import { isDamagedHistory } from '#shared/storage-faults.ts';
import type { Session } from '../studio/session.ts';
import type { Studio } from '../studio/studio.ts';
import { damageIn } from './damage.ts';
import { databaseOf, databasePath } from './database.ts';

const WATCH_MS = 1000;
const REMOVED = 'The history was removed while it was open, so new threads and evals would not be kept.';

function fileIdentity(path: string): bigint | undefined {
  try {
    return statSync(path, { bigint: true }).ino;
  } catch {
    return undefined;
  }
}

/** SQLite goes on writing to a file that has been deleted, as `git clean` does, and says nothing. */
const removalOf = service((studio: Studio) => {
  const path = databaseOf(studio).name;
  const opened = fileIdentity(path);
  let last = opened;
  const timer = setInterval(() => {
    const now = fileIdentity(path);
    if (now !== last) studio.host.changed('app', 'workspace');
    last = now;
  }, WATCH_MS);
  studio.onClose(() => clearInterval(timer));
  timer.unref();
  return () => fileIdentity(path) !== opened;
});

export function historyFault(studio: Studio): HistoryFault | null {
  try {
    if (removalOf(studio)()) return { message: REMOVED, remedy: 'reopen' };
    const { error } = damageIn(studio);
    return error ? { message: messageOf(error), remedy: 'start-anew' } : null;
  } catch (error) {
    return { message: messageOf(error), remedy: isDamagedHistory(error) ? 'start-anew' : 'reopen' };
  }
}

/** Opens the workspace again. A damaged history is first set aside, where a recovery tool can still read it. */
export async function mendHistory(session: Session): Promise<void> {
  const { studio } = session;
  const fault = historyFault(studio);
  try {
    // What was running may fail to record its end, which is the fault being mended.
    await studio.close().catch(() => {});
    if (fault?.remedy !== 'start-anew') return;
    const path = databasePath(studio.root);
    const aside = `${path}.damaged-${Date.now()}`;
    for (const part of ['-wal', '-shm', '']) if (existsSync(path + part)) renameSync(path + part, aside + part);
  } finally {
    await session.open(studio.root);
    session.host.changed('workspace', 'threads', 'evals');
  }
}
