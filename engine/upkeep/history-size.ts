import { existsSync } from 'node:fs';
import type { HistorySize } from '#shared/history-size.ts';
import { databaseOf, databasePath } from '../store/database.ts';
import type { Studio } from '../studio/studio.ts';

const EMPTY: HistorySize = { bytes: 0, threads: 0, runs: 0, trials: 0, revisions: 0 };

const SIZE = `SELECT
  (SELECT page_count * page_size FROM pragma_page_count, pragma_page_size) AS bytes,
  (SELECT count(*) FROM threads WHERE deleted_at IS NULL) AS threads,
  (SELECT count(*) FROM jobs WHERE agent != '') AS runs,
  (SELECT count(*) FROM eval_trials) AS trials,
  (SELECT count(*) FROM revisions) AS revisions`;

export function historySize(studio: Studio): HistorySize {
  if (!existsSync(databasePath(studio.root))) return EMPTY;
  return databaseOf(studio).prepare<[], HistorySize>(SIZE).get() ?? EMPTY;
}
