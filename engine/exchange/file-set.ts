import fs from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { readUserFile } from '#runtime/base/user-file.ts';
import { openArchive } from '#runtime/formats/archive.ts';
import { inUtf8 } from '#runtime/formats/decode.ts';
import { isZip } from '#shared/encoding.ts';
import { LIMITS, overLimit } from '#shared/exchange/limits.ts';
import { plural } from '#shared/format.ts';
import { innerPath } from '#shared/tools/data-paths.ts';

/** Files that the user handed over, by relative path with forward slashes. Nothing outside them can be read. */
export interface FileSet {
  list(): Promise<string[]>;
  /** Null if there is no such file. */
  read(path: string): Promise<Buffer | null>;
}

const CLUTTER = /(?:^|\/)(?:\.git|\.studio|node_modules|__MACOSX|\.DS_Store|Thumbs\.db)(?:\/|$)/i;

export function fileSetOf(files: Map<string, Buffer | (() => Promise<Buffer>)>): FileSet {
  return {
    list: async () => [...files.keys()].filter((path) => !CLUTTER.test(path)).sort(),
    async read(path) {
      const file = files.get(innerPath(path) ?? '');
      return typeof file === 'function' ? file() : (file ?? null);
    },
  };
}

/** A link that leads out of the folder counts as no file. */
export function folderFiles(folder: string): FileSet {
  const locate = async (path: string) => {
    const real = await fs.realpath(resolve(folder, path)).catch(() => null);
    if (real === null) return null;
    const inner = relative(await fs.realpath(folder), real);
    return inner.split(sep)[0] === '..' || isAbsolute(inner) || !(await fs.stat(real)).isFile() ? null : real;
  };
  const walk = async (prefix: string, found: string[]) => {
    for (const entry of await fs.readdir(join(folder, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (CLUTTER.test(path)) continue;
      if (entry.isDirectory()) await walk(`${path}/`, found);
      else if (found.push(path) > LIMITS.files) throw overLimit(folder, plural(LIMITS.files, 'file'));
    }
    return found;
  };
  return {
    list: async () => (await walk('', [])).sort(),
    read: (path) => locate(path).then((real) => (real === null ? null : readUserFile(real))),
  };
}

/** The files of a folder or of a zip archive. A file called `marker` stands for the folder that it is in. */
export async function filesAt(path: string, marker: string): Promise<FileSet> {
  if ((await fs.stat(path).catch(() => null))?.isDirectory()) return folderFiles(path);
  const bytes = await readUserFile(path);
  if (basename(path).toLowerCase() === marker.toLowerCase()) return folderFiles(dirname(path));
  if (isZip(bytes) || !/\.(?:md|ya?ml)$/i.test(path)) return fileSetOf(await openArchive(bytes, basename(path)));
  return fileSetOf(new Map([[marker, bytes]]));
}

/** Uploaded files, or the files inside them if they are one zip archive. */
export async function unpacked(files: Map<string, Buffer>): Promise<FileSet> {
  const [name = '', bytes] = [...files][0] ?? [];
  return fileSetOf(
    bytes && files.size === 1 && /\.(?:zip|skill)$/i.test(name) ? await openArchive(bytes, name) : files,
  );
}

/** The same files, with those that need an encoding read in this one. */
export function withEncoding(files: FileSet, encoding: string | undefined): FileSet {
  return { ...files, read: (path) => files.read(path).then((bytes) => bytes && inUtf8(path, bytes, encoding)) };
}
