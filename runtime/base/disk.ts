import fs from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { errorCode, StudioError } from '#shared/errors.ts';
import { requireSize, workspaceFileLimit } from '#shared/exchange/limits.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { DataFiles } from './data-files.ts';

const PRIVATE_FOLDERS = ['.git', paths.history];

/** Runs a read that may find nothing there. */
export function unlessAbsent<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return null;
    throw error;
  }
}

/** Follows every link in a path whose end may not exist yet. */
function realPath(path: string): string {
  const real = unlessAbsent(() => fs.realpathSync.native(path));
  return real ?? (dirname(path) === path ? path : join(realPath(dirname(path)), basename(path)));
}

function sizeOfFile(file: string, name: string): number | null {
  const stats = unlessAbsent(() => fs.statSync(file));
  // Reading a pipe or a device would never end.
  if (stats && !stats.isFile()) throw new StudioError('invalid', `${name} is not a file.`);
  return stats && stats.size;
}

/** A workspace's folder. Every path given to it is relative, and neither `..` nor a link can lead out. */
export class Disk {
  readonly root: string;

  constructor(root: string) {
    this.root = realPath(root);
  }

  #inside(real: string, asked: string): string {
    const parts = relative(this.root, real).split(sep);
    if (parts[0] === '..' || isAbsolute(parts.join(sep))) {
      throw new StudioError(
        'refused',
        `${asked} leads outside the workspace. Copy the file into the workspace instead.`,
      );
    }
    if (parts.some((part) => PRIVATE_FOLDERS.includes(part.toLowerCase()))) {
      throw new StudioError('refused', `${asked} is in a folder that git or the studio keeps for itself.`);
    }
    return parts.join('/');
  }

  /** The workspace path of what `path` leads to. */
  follow(path: string): string {
    return this.#inside(realPath(resolve(this.root, path)), path);
  }

  /** The absolute path of the entry itself, even if that is a link. */
  entry(path: string): string {
    const absolute = resolve(this.root, path);
    return join(this.root, this.#inside(join(realPath(dirname(absolute)), basename(absolute)), path));
  }

  /** Null if there is no such file. */
  size(path: string): number | null {
    return sizeOfFile(join(this.root, this.follow(path)), path);
  }

  /** A file over the limit is refused before it is read. */
  read(path: string, limit = workspaceFileLimit(path)): Buffer | null {
    const file = join(this.root, this.follow(path));
    const size = sizeOfFile(file, path);
    if (size === null) return null;
    requireSize(path, size, limit);
    return unlessAbsent(() => fs.readFileSync(file));
  }

  children(path: string): fs.Dirent[] {
    const entries = unlessAbsent(() => fs.readdirSync(join(this.root, this.follow(path)), { withFileTypes: true }));
    return (entries ?? []).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Every file and link at or below the path. Links are not followed. */
  entries(path: string): string[] {
    const stats = unlessAbsent(() => fs.lstatSync(this.entry(path)));
    if (!stats?.isDirectory()) return stats ? [path] : [];
    return this.#visibleChildren(path).flatMap((child) => this.entries(child));
  }

  /** Every file at or below the path, through links. */
  files(path: string, above: string[] = []): string[] {
    const real = this.follow(path);
    const stats = unlessAbsent(() => fs.statSync(join(this.root, real)));
    if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
    if (above.includes(real)) return [];
    return this.#visibleChildren(path).flatMap((child) => this.files(child, [...above, real]));
  }

  #visibleChildren(path: string): string[] {
    return this.children(path)
      .filter(({ name }) => !PRIVATE_FOLDERS.includes(name))
      .map(({ name }) => (path ? `${path}/${name}` : name));
  }
}

export function liveDataFiles(disk: Disk): DataFiles {
  return {
    list: async (path) => disk.files(relative(disk.root, resolve(disk.root, path)).replaceAll(sep, '/')).sort(),
    async read(path) {
      const bytes = disk.read(path);
      if (!bytes) throw new StudioError('not-found', `There is no file ${path} in the workspace.`);
      return bytes;
    },
  };
}
