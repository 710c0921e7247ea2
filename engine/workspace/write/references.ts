import { isJsonObject, type JsonObject } from '#shared/json.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { mainFile } from '#shared/workspace/paths.ts';
import { FileFault } from '../file-fault.ts';
import { settingsOf } from './settings-block.ts';
import type { Transaction } from './transaction.ts';

function relinked(uses: unknown, from: string, to: string | null): unknown {
  if (!Array.isArray(uses)) return uses;
  return uses.flatMap((entry: unknown) => {
    if ((isJsonObject(entry) ? entry.use : entry) !== from) return [entry];
    if (to === null) return [];
    return [isJsonObject(entry) ? { ...entry, use: to } : to];
  });
}

/** Points every agent and sub-agent that uses a bundle at its new id, or, given null, takes the bundle off their lists. */
export function relinkBundle(tx: Transaction, objects: ObjectRef[], from: string, to: string | null): void {
  const inTool = (tool: unknown) =>
    isJsonObject(tool) && tool.kind === 'subagent' ? { ...tool, bundles: relinked(tool.bundles, from, to) } : tool;
  for (const ref of objects) {
    try {
      if (!tx.readText(mainFile(ref))?.includes(from)) continue;
      const { source, update } = settingsOf(tx, ref);
      const { bundles, tools } = source.value as JsonObject;
      if (ref.kind === 'agent') update({ bundles: relinked(bundles, from, to) });
      else if (Array.isArray(tools)) update({ tools: tools.map(inTool) });
    } catch (error) {
      // A file that cannot be parsed is already marked broken, and will name the missing bundle once it is mended.
      if (!(error instanceof FileFault)) throw error;
    }
  }
}
