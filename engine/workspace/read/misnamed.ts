import type { Disk } from '#runtime/base/disk.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Problem } from '#shared/workspace/workspace.ts';
import { fileProblem } from '../file-fault.ts';

const BUNDLE_FILES = ['bundle.yaml', 'instructions.md', 'evals.yaml'];

function meantInAgents(name: string): string {
  return name.replace(/\.md(\.txt)?$/i, '.md').replace(/\.evals\.ya?ml(\.txt)?$/i, '.evals.yaml');
}

function meantInBundle(name: string): string {
  const usual = name
    .toLowerCase()
    .replace(/\.txt$/, '')
    .replace(/\.yml$/, '.yaml');
  return BUNDLE_FILES.includes(usual) ? usual : name;
}

function namesIn(disk: Disk, folder: string): string[] {
  try {
    return disk.children(folder).map(({ name }) => name);
  } catch {
    // One folder that cannot be listed must not keep the rest of the workspace from opening.
    return [];
  }
}

function problemsIn(disk: Disk, folder: string, meant: (name: string) => string): Problem[] {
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

/** Files such as `evals.yml` or `Helper.MD`, which would otherwise be passed over without a word. */
export function misnamedFiles(disk: Disk): Problem[] {
  const bundles = disk.children('bundles').filter((entry) => entry.isDirectory() && !entry.name.startsWith('.'));
  return [
    ...problemsIn(disk, 'agents', meantInAgents),
    ...bundles.flatMap(({ name }) => problemsIn(disk, paths.bundleFolder(name), meantInBundle)),
  ];
}
