import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Disk } from '#runtime/base/disk.ts';
import { idSchema, type ObjectRef } from '#shared/workspace/ids.ts';
import { mainFile, paths } from '#shared/workspace/paths.ts';
import type { Problem } from '#shared/workspace/workspace.ts';
import { fileProblem } from '../file-fault.ts';

/** The agents and bundles that have files, readable or not. */
export function listObjects(disk: Disk): ObjectRef[] {
  const visible = (folder: string) => disk.children(folder).filter(({ name }) => !name.startsWith('.'));
  const agents = visible('agents').filter(({ name }) => name.endsWith('.md') && name.toLowerCase() !== 'readme.md');
  const bundles = visible('bundles').filter(({ name }) =>
    [paths.bundle, paths.instructions, paths.bundleSuite].some((path) => existsSync(join(disk.root, path(name)))),
  );
  return [
    ...agents.map(({ name }): ObjectRef => ({ kind: 'agent', id: name.slice(0, -'.md'.length) })),
    ...bundles.map(({ name }): ObjectRef => ({ kind: 'bundle', id: name })),
  ];
}

/** Ids that are one file name on macOS and Windows fold to the same key. */
export function foldedKey({ kind, id }: ObjectRef): string {
  return `${kind}:${id.normalize('NFC').toLowerCase()}`;
}

export function idProblem(ref: ObjectRef, first: ObjectRef): Problem | undefined {
  const fault = idSchema.safeParse(ref.id).error?.issues[0];
  if (fault) return fileProblem(mainFile(ref), 'invalid-id', `${fault.message}. Give “${ref.id}” another id.`);
  if (first.id === ref.id) return undefined;
  const message = `The id “${ref.id}” duplicates “${first.id}”: they differ only in letter case. Give one another id.`;
  return fileProblem(mainFile(ref), 'duplicate-id', message);
}
