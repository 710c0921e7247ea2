import { existsSync } from 'node:fs';
import { databaseOf, databasePath } from '../../store/database.ts';
import type { Studio } from '../../studio/studio.ts';
import type { Opinion } from './opinion.ts';

export interface DeepCheck {
  agent: string;
  contentHash: string;
  modelIdentity: string;
  model: string;
  checkedAt: number;
  cost: number | null;
  opinions: Opinion[];
}

const COLUMNS = `agent, content_hash AS contentHash, model_identity AS modelIdentity, model, checked_at AS checkedAt, cost, opinions`;

/** Looking for earlier checks must not leave a history folder in a workspace that had none. */
function select(studio: Studio, where: string, ...values: string[]): DeepCheck[] {
  if (!existsSync(databasePath(studio.root))) return [];
  return databaseOf(studio)
    .prepare<string[], Omit<DeepCheck, 'opinions'> & { opinions: string }>(
      `SELECT ${COLUMNS} FROM deep_checks WHERE ${where}`,
    )
    .all(...values)
    .map((row) => ({ ...row, opinions: JSON.parse(row.opinions) as Opinion[] }));
}

export function latestChecks(studio: Studio): DeepCheck[] {
  return select(studio, 'rowid IN (SELECT max(rowid) FROM deep_checks GROUP BY agent)');
}

export function earlierCheck(studio: Studio, contentHash: string, modelIdentity: string): DeepCheck | undefined {
  return select(studio, 'content_hash = ? AND model_identity = ? LIMIT 1', contentHash, modelIdentity)[0];
}

/** Makes it the agent's latest. */
export function saveCheck(studio: Studio, check: DeepCheck): void {
  const db = databaseOf(studio);
  const row = { ...check, opinions: JSON.stringify(check.opinions) };
  db.transaction(() => {
    db.prepare(
      'DELETE FROM deep_checks WHERE agent = @agent AND content_hash = @contentHash AND model_identity = @modelIdentity',
    ).run(row);
    db.prepare(
      'INSERT INTO deep_checks VALUES (@agent, @contentHash, @modelIdentity, @model, @checkedAt, @cost, @opinions)',
    ).run(row);
  })();
}
