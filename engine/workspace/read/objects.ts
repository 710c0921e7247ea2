import type { Disk } from '#runtime/base/disk.ts';
import { idSchema, OBJECT_KIND_NAMES, type ObjectRef } from '#shared/workspace/ids.ts';
import { mainFile } from '#shared/workspace/object-kinds.ts';
import { foldedPath } from '#shared/workspace/paths.ts';
import type { Problem } from '#shared/workspace/workspace.ts';
import { fileProblem } from '../file-fault.ts';
import { STORAGE } from '../kinds/kinds.ts';

/** The objects that have files, readable or not. */
export function listObjects(disk: Disk): ObjectRef[] {
  return OBJECT_KIND_NAMES.flatMap((kind) => STORAGE[kind].list(disk).map((id) => ({ kind, id })));
}

export function foldedKey({ kind, id }: ObjectRef): string {
  return `${kind}:${foldedPath(id)}`;
}

export function idProblem(ref: ObjectRef, first: ObjectRef): Problem | undefined {
  const fault = idSchema.safeParse(ref.id).error?.issues[0];
  if (fault) return fileProblem(mainFile(ref), 'invalid-id', `${fault.message}. Give “${ref.id}” another id.`);
  if (first.id === ref.id) return undefined;
  const message = `The id “${ref.id}” duplicates “${first.id}”: they differ only in letter case. Give one another id.`;
  return fileProblem(mainFile(ref), 'duplicate-id', message);
}
