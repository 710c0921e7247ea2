import type { Disk } from '#runtime/base/disk.ts';
import type { Problem } from '#shared/workspace/workspace.ts';
import { fileProblem } from '../file-fault.ts';

function namesIn(disk: Disk, folder: string): string[] {
  try {
    return disk.children(folder).map(({ name }) => name);
  } catch {
    // One folder that cannot be listed must not keep the rest of the workspace from opening.
    return [];
  }
}

/** The files of a folder whose names nearly are one that the studio looks for. */
export function misnamedIn(disk: Disk, folder: string, meant: (name: string) => string): Problem[] {
  const names = namesIn(disk, folder);
  return names
    .filter((name) => !names.includes(meant(name)) && !/^(\.|readme\.)/i.test(name))
    .map((name) =>
      fileProblem(
        `${folder}/${name}`,
        'misnamed',
        `Rename this file to ${meant(name)}, the name that the studio looks for.`,
      ),
    );
}
