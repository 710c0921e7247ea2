import { StudioError } from '#shared/errors.ts';
import type { HistorySize } from '#shared/history-size.ts';
import { isActive } from '#shared/jobs/job.ts';
import { pruneEvalHistory } from '../evals/store/history.ts';
import { jobsOf } from '../evals/store/jobs.ts';
import { databaseOf } from '../store/database.ts';
import type { Studio } from '../studio/studio.ts';
import { threadsOf } from '../threads/threads.ts';
import { historySize } from './history-size.ts';
import { deleteUnusedBlobs } from './unused-blobs.ts';

const DAY_MS = 24 * 3600_000;

const OLD_REVISIONS = `DELETE FROM revisions WHERE time < ? AND id NOT IN
  (SELECT max(id) FROM revisions WHERE source != 'draft' GROUP BY kind, object)`;

/** Work in progress has stored content that no row refers to yet. */
function refuseWhileBusy(studio: Studio): void {
  const jobIds = databaseOf(studio).prepare<[], string>('SELECT id FROM jobs').pluck().all();
  const isBusy =
    jobIds.some((id) => isActive(jobsOf(studio).get(id).job.status)) ||
    threadsOf(studio)
      .list()
      .some(({ status }) => status === 'running');
  if (isBusy) throw new StudioError('conflict', 'A thread or an eval is running. Prune the history when it has ended.');
}

/** Deletes the threads, runs and revisions older than a number of days, and gives the space back to the disk. */
export async function pruneHistory(studio: Studio, days: number): Promise<{ before: HistorySize; after: HistorySize }> {
  const before = historySize(studio);
  if (before.bytes === 0) return { before, after: before };
  const db = databaseOf(studio);
  const cutOff = Date.now() - days * DAY_MS;
  refuseWhileBusy(studio);
  await pruneEvalHistory(studio, cutOff);
  db.transaction(() => {
    refuseWhileBusy(studio);
    const removeThread = db.prepare('DELETE FROM threads WHERE id = ?');
    for (const { id, pinned, status, updatedAt } of threadsOf(studio).list()) {
      if (updatedAt < cutOff && !pinned && status !== 'waiting') removeThread.run(id);
    }
    db.exec('DELETE FROM threads WHERE deleted_at IS NOT NULL');
    db.prepare(OLD_REVISIONS).run(cutOff);
    deleteUnusedBlobs(studio);
  }).immediate();
  db.exec('VACUUM');
  db.pragma('wal_checkpoint(TRUNCATE)');
  studio.host.changed('threads', 'evals', 'workspace', 'app');
  return { before, after: historySize(studio) };
}
