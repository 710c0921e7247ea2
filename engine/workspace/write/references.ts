import { isJsonObject, type JsonObject } from '#shared/json.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { mainFile, paths } from '#shared/workspace/paths.ts';
import { FileFault } from '../file-fault.ts';
import { YamlSource } from '../read/yaml-source.ts';
import { settingsOf } from './settings-block.ts';
import type { Transaction } from './transaction.ts';
import { patchYaml } from './yaml-patch.ts';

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

/** A reason's id is its kind and then the bundles that it is about, as in `harm:search+mail:drafting`. */
function renamedReason(reason: string, from: string, to: string): string {
  // The number in `regression:3:drafting` is a release's.
  return reason.replace(/(?<=[:+])(?<!^regression:)[^:+]+/g, (id) => (id === from ? to : id));
}

/** Keeps the waivers that name an agent or a bundle in force under its new id. */
export function relinkWaivers(tx: Transaction, { kind, id: from }: ObjectRef, to: string): void {
  const renamed = (waiver: unknown) => {
    if (!isJsonObject(waiver)) return waiver;
    if (kind === 'agent') return waiver.agent === from ? { ...waiver, agent: to } : waiver;
    return typeof waiver.reason === 'string' ? { ...waiver, reason: renamedReason(waiver.reason, from, to) } : waiver;
  };
  const text = tx.readText(paths.waivers);
  if (!text?.includes(from)) return;
  const source = new YamlSource(paths.waivers, text);
  const file = source.value;
  if (!isJsonObject(file) || !Array.isArray(file.waivers)) return;
  tx.writeText(paths.waivers, patchYaml(source, { ...file, waivers: file.waivers.map(renamed) }).text);
}
