import { lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import type { ConsentTerms } from '#shared/tools/consent.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { hashJson, hashOf } from '../../base/hash.ts';
import { bundleFolder, namedPaths } from '../mcp/places.ts';

type Programs = ConsentTerms['programs'];

export const PROGRAM = /\.([cm]?[jt]s|py|rb|php|pl|sh|ps1|bat|cmd|jar|exe)$/i;
/** The studio's own files, which reach a run through the config or not at all. */
export const AUTHORED = new Set(['bundle.yaml', 'instructions.md', 'evals.yaml']);
export const LEFT_BY_RUNNING = new Set(['.git', '__pycache__', '.DS_Store']);

/** A server writes such files as it works, and people edit them all day. Whatever is not listed counts as code. */
const DATA = /\.(md|txt|[ct]sv|jsonl?|log|lock|pid|tmp|bak|pdf|docx|xlsx|png|jpe?g|gif|webp|(db|sqlite3?)(-\w+)?)$/i;
/** Data by their endings, but they say what to run. */
const MANIFEST = /^(package|package-lock|npm-shrinkwrap|deno|composer|[jt]sconfig)\.json$|^requirements.*\.txt$/i;
/** So may a server's settings. */
const CONFIG = /(config|settings)[^/]*(\/[^/]*)?\.json$|(\bmcp|rc)\.json$/i;
const CONFIG_FLAG = /^(-c|--[\w-]*(config|settings)[\w-]*)$/i;
/** `uv run` and others make these at the first start, after consent was given. */
const MADE_AT_START = /^(\.?venv|\.cache)$/;
const MOST_BYTES_READ = 1_000_000;

function inWorkspace(root: string, file: string): string | undefined {
  const path = relative(root, file).replaceAll('\\', '/');
  return path.startsWith('../') || isAbsolute(path) ? undefined : path;
}

/** A file may go, or be unreadable, while its folder is walked. */
function orNothing<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

/** The workspace's scripts and settings that the command names. */
export function namedPrograms(definition: ToolOfKind<'mcp'>, root: string, bundleId: string): Programs {
  return namedPaths(definition, root, bundleId).flatMap((file, index) => {
    const path = inWorkspace(root, file);
    const before = definition.args?.[index - 2];
    const isConfig = typeof before === 'string' && CONFIG_FLAG.test(before);
    if (path === undefined || (index > 0 && !PROGRAM.test(file) && !isConfig)) return [];
    return orNothing(() => (statSync(file).isFile() ? [{ path, hash: hashOf(readFileSync(file)) }] : []));
  });
}

/** Size and time stand for a file that is large or installed. A link to a folder is not followed. */
function fileHash(file: string, isInstalled: boolean): string {
  const stats = statSync(file);
  if (!stats.isFile()) return hashJson(lstatSync(file).isSymbolicLink() && readlinkSync(file));
  return isInstalled || stats.size > MOST_BYTES_READ ? `${stats.size} ${stats.mtimeMs}` : hashOf(readFileSync(file));
}

function codeBelow(folder: string, path: string, isInstalled: boolean): Programs {
  const entries = orNothing(() => readdirSync(folder, { withFileTypes: true }));
  return entries
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const { name } = entry;
      const [file, inner] = [join(folder, name), `${path}/${name}`];
      if (LEFT_BY_RUNNING.has(name) || MADE_AT_START.test(name)) return [];
      if (!entry.isDirectory()) {
        const inBundle = inner.replace(/^bundles\/[^/]+\//, '');
        if (DATA.test(name) && !MANIFEST.test(name) && !CONFIG.test(inBundle)) return [];
        return orNothing(() => [{ path: inner, hash: fileHash(file, isInstalled) }]);
      }
      if (name !== 'node_modules') return codeBelow(file, inner, isInstalled);
      return [{ path: `${inner}/`, hash: hashJson(codeBelow(file, inner, true)) }];
    });
}

/** What consent to a command covers: the scripts that it names, and all that they could import from its bundle. */
export function consentedPrograms(definition: ToolOfKind<'mcp'>, root: string, bundleId: string): Programs {
  const named = namedPrograms(definition, root, bundleId);
  const folder = bundleFolder(root, bundleId);
  const top = inWorkspace(root, folder) ?? '';
  const isOther = ({ path }: Programs[number]) =>
    !AUTHORED.has(path.slice(top.length + 1)) && !named.some((program) => program.path === path);
  return [...named, ...codeBelow(folder, top, false).filter(isOther)];
}
