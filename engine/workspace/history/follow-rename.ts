import type { Database } from '../../store/database.ts';
import type { Rename } from './undo-stack.ts';

const FOR_AGENTS = [
  'UPDATE eval_jobs SET agent = :to WHERE agent = :from',
  'UPDATE deep_checks SET agent = :to WHERE agent = :from',
  "UPDATE threads SET summary = json_set(summary, '$.agent', :to) WHERE summary ->> 'agent' = :from",
];

/** An object takes its history to its new id: its revisions and, for an agent, its threads and eval runs. */
export function followRename(db: Database, { from, to }: Rename): void {
  db.prepare('UPDATE revisions SET object = ? WHERE kind = ? AND object = ?').run(to.id, from.kind, from.id);
  if (from.kind === 'agent') for (const sql of FOR_AGENTS) db.prepare(sql).run({ from: from.id, to: to.id });
}
