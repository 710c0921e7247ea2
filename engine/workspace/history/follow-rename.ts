import type { Database } from '../../store/database.ts';
import type { Rename } from './undo-stack.ts';

const FOR_AGENTS = [
  'UPDATE eval_jobs SET agent = :to WHERE agent = :from',
  'UPDATE deep_checks SET agent = :to WHERE agent = :from',
  "UPDATE threads SET summary = json_set(summary, '$.agent', :to) WHERE summary ->> 'agent' = :from",
];

const FOR_BUNDLES = [
  `UPDATE threads SET summary = json_set(summary, '$.options.without', json((
     SELECT json_group_array(iif(value = :from, :to, value)) FROM json_each(summary, '$.options.without')
   ))) WHERE :from IN (SELECT value FROM json_each(summary, '$.options.without'))`,
];

/**
 * An object takes its history to its new id: its revisions and, for an agent, its threads and eval runs.
 * A bundle stays off in the threads that switched it off.
 */
export function followRename(db: Database, { from, to }: Rename): void {
  db.prepare('UPDATE revisions SET object = ? WHERE kind = ? AND object = ?').run(to.id, from.kind, from.id);
  for (const sql of from.kind === 'agent' ? FOR_AGENTS : FOR_BUNDLES) db.prepare(sql).run({ from: from.id, to: to.id });
}
