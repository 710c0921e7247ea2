import { recordingsFolder } from '#shared/tools/data-paths.ts';
import { reachesOutside } from '#shared/tools/reach.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import type { Transaction } from './transaction.ts';

/** Moves the recordings of a tool that has been renamed. */
export function followRecordings(tx: Transaction, bundleId: string, before: ToolDefinition[], after: ToolDefinition[]) {
  const onlyIn = (tools: ToolDefinition[], others: ToolDefinition[]) => {
    const names = others.filter(reachesOutside).map(({ name }) => name);
    const [only, ...more] = tools.filter(reachesOutside).filter(({ name }) => !names.includes(name));
    return more.length === 0 ? only : undefined;
  };
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  if (!gone || come?.kind !== gone.kind) return;
  const [from, to] = [recordingsFolder(bundleId, gone.name), recordingsFolder(bundleId, come.name)];
  // One by one, since a tool that was deleted may have left its own under the new name.
  for (const file of tx.entries(from)) {
    const state = tx.state(file);
    tx.put(file, null);
    tx.put(to + file.slice(from.length), state);
  }
}
