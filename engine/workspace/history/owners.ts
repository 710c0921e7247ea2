import type { Disk } from '#runtime/base/disk.ts';
import { OBJECT_KIND_NAMES, type ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import { STORAGE } from '../kinds/kinds.ts';

/** The objects that these files belong to, each once. */
export function ownersOf(disk: Disk, files: string[]): ObjectRef[] {
  const owners = files.flatMap((file) =>
    OBJECT_KIND_NAMES.flatMap((kind) => STORAGE[kind].owners(disk, file).map((id) => ({ kind, id }))),
  );
  return [...new Map(owners.map((ref) => [objectKey(ref), ref])).values()];
}
