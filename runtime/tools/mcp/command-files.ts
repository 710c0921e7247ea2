import { readdir, readFile, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { shownValue } from '#shared/tools/reach.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { hashJson, hashOf } from '../../base/hash.ts';
import { commandFolder } from '../trust/terms.ts';

/** The studio's own files, which reach a trial through the config or not at all. */
const AUTHORED = new Set(['bundle.yaml', 'instructions.md', 'evals.yaml']);
const LEFT_BY_RUNNING = new Set(['.git', '__pycache__', '.DS_Store']);
/** Too many or too large to read before every run, so their size and time stand for them. */
const INSTALLED = /[\\/](node_modules|\.?venv)[\\/]/;
const MOST_BYTES_READ = 1_000_000;

async function printsBelow(path: string, visited: Set<string>, skipped = LEFT_BY_RUNNING): Promise<unknown> {
  const stats = await stat(path).catch(() => null);
  if (stats?.isFile()) {
    const isRead = stats.size <= MOST_BYTES_READ && !INSTALLED.test(path);
    return isRead ? readFile(path).then(hashOf, () => null) : [stats.size, stats.mtimeMs];
  }
  // A link may lead back to a folder above it.
  if (!stats?.isDirectory() || visited.has(`${stats.dev} ${stats.ino}`)) return null;
  visited.add(`${stats.dev} ${stats.ino}`);
  const prints = [];
  for (const name of (await readdir(path).catch(() => [])).sort()) {
    if (!skipped.has(name)) prints.push([name, await printsBelow(join(path, name), visited)]);
  }
  return prints;
}

/** A hash of what a command can be expected to read: its bundle's folder, and the files that it is called with. */
export async function commandFilesPrint(
  { command, args = [] }: ToolOfKind<'mcp'>,
  root: string,
  bundleId: string,
): Promise<string | undefined> {
  if (!command) return undefined;
  const folder = commandFolder(root, bundleId);
  const named = [command, ...args.map(shownValue)].map(async (name) => {
    const path = resolve(folder, name);
    return (await stat(path).catch(() => null))?.isFile() ? printsBelow(path, new Set()) : null;
  });
  return hashJson([await printsBelow(folder, new Set(), AUTHORED.union(LEFT_BY_RUNNING)), await Promise.all(named)]);
}
