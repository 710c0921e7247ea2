import { isJsonObject, objectIn } from '#shared/json.ts';
import { renamedTargets, SCHEDULES_FOLDER } from '#shared/schedules/schedule.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { paths } from '#shared/workspace/paths.ts';
import { YamlSource } from '../read/yaml-source.ts';
import type { Transaction } from './transaction.ts';
import { patchYaml } from './yaml-patch.ts';
import { unlessFaulty } from '../file-fault.ts';

/** A list of bundles with one under its new id or, given null, without it. */
export function relinkedUses(uses: unknown, from: string, to: string | null): unknown {
  if (!Array.isArray(uses)) return uses;
  return uses.flatMap((entry: unknown) => {
    if ((isJsonObject(entry) ? entry.use : entry) !== from) return [entry];
    if (to === null) return [];
    return [isJsonObject(entry) ? { ...entry, use: to } : to];
  });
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
    return kind === 'bundle' && typeof waiver.reason === 'string'
      ? { ...waiver, reason: renamedReason(waiver.reason, from, to) }
      : waiver;
  };
  const text = tx.readText(paths.waivers);
  if (!text?.includes(from)) return;
  const source = new YamlSource(paths.waivers, text);
  const file = source.value;
  if (!isJsonObject(file) || !Array.isArray(file.waivers)) return;
  tx.writeText(paths.waivers, patchYaml(source, { ...file, waivers: file.waivers.map(renamed) }).text);
}

export function relinkSchedules(tx: Transaction, object: ObjectRef, to: string): void {
  for (const path of tx.files(SCHEDULES_FOLDER).filter((name) => name.endsWith('.yaml'))) {
    const source = unlessFaulty(() => new YamlSource(path, tx.readText(path) ?? ''));
    const schedule = objectIn(source?.value);
    const [key, , next] = renamedTargets(object, to).find(([name, old]) => schedule[name] === old) ?? [];
    if (source && key) tx.writeText(path, patchYaml(source, { ...schedule, [key]: next }).text);
  }
}
