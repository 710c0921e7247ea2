import { innerPath } from '#shared/tools/data-paths.ts';
import { Refusal } from '../refusal.ts';

const MAX_PATH_LENGTH = 1024;

/** The one spelling of a path inside a sandbox. Empty for its root. */
export function sandboxPath(path: string): string {
  const inner = path.length > MAX_PATH_LENGTH ? null : innerPath(path.normalize());
  if (inner === null) {
    throw new Refusal(
      'path',
      `“${path.slice(0, 200)}” is outside the file area. Use a relative path inside it, such as notes/draft.md.`,
    );
  }
  return inner;
}

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || path === folder || path.startsWith(`${folder}/`);
}
