import type { Database } from '../../store/database.ts';
import { STORAGE } from '../kinds/kinds.ts';
import type { Rename } from './undo-stack.ts';

/** An object takes its history to its new id. */
export function followRename(db: Database, { from, to }: Rename): void {
  db.prepare('UPDATE revisions SET object = ? WHERE kind = ? AND object = ?').run(to.id, from.kind, from.id);
  for (const sql of STORAGE[from.kind].renameInHistory) db.prepare(sql).run({ from: from.id, to: to.id });
}
