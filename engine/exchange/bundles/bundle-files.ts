import { StudioError } from '#shared/errors.ts';
import type { BundleImport, ImportedBundle } from '#shared/exchange/bundles.ts';
import { LIMITS, overLimit } from '#shared/exchange/limits.ts';
import { formatBytes, listSome, plural } from '#shared/format.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import { foldedPath, paths } from '#shared/workspace/paths.ts';
import { declaredToolNames, type ToolDefinition } from '#shared/workspace/tools.ts';
import type { Studio } from '../../studio/studio.ts';
import { parseBundle } from '../../workspace/read/bundle-file.ts';
import { readSuite } from '../../workspace/read/suite-file.ts';
import { decodeFile } from '../../workspace/text-file.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import type { FileSet } from '../file-set.ts';
import { requireObject } from '../objects.ts';
import { definitionName } from '#shared/tools/describe.ts';
import { findPlaceholders } from '#shared/exchange/placeholders.ts';

/** A bundle's folder, by path inside it. */
export type BundleFiles = Map<string, Buffer>;

export const BUNDLE_FILE = 'bundle.yaml';
export const INSTRUCTIONS_FILE = 'instructions.md';

export interface InstallOptions {
  dryRun?: boolean;
  /** An agent that is to use the new bundles. */
  agent?: string;
}

/** Files that commonly hold credentials, or that only their owner's machine has a use for. */
export function isPrivateFile(path: string): boolean {
  return /(?:^|\/)(?:\.[^/]|id_(?:rsa|ed25519|ecdsa)$|(?:secrets?|credentials)\.(?:json|ya?ml)$)|\.(?:pem|key|p12|pfx|env)$/i.test(
    path,
  );
}

/** The folders, each `''` or ending in a slash, that hold a marker file and lie in no other such folder. */
function foldersWith(all: string[], marker: string): string[] {
  const folders = all
    .filter((path) => `/${path}`.toLowerCase().endsWith(`/${marker.toLowerCase()}`))
    .map((path) => path.slice(0, -marker.length));
  return folders.filter((folder) => !folders.some((other) => other !== folder && folder.startsWith(other)));
}

/** Reads each folder's files, within the limit for an archive, and notes those that are left out. */
export async function readFolders(source: FileSet, marker: string, notes: string[]): Promise<Map<string, BundleFiles>> {
  const all = await source.list();
  const folders = new Map(
    foldersWith(all, marker).map((folder): [string, BundleFiles] => [folder, new Map<string, Buffer>()]),
  );
  const left: string[] = [];
  let size = 0;
  for (const [folder, files] of folders) {
    for (const path of all.filter((each) => each.startsWith(folder))) {
      const inner = path.slice(folder.length);
      const bytes = isPrivateFile(inner) ? null : await source.read(path);
      if (bytes) files.set(inner.toLowerCase() === marker.toLowerCase() ? marker : inner, bytes);
      else left.push(path);
      size += bytes?.length ?? 0;
      if (size > LIMITS.unpackedBytes) throw overLimit('The folder', formatBytes(LIMITS.unpackedBytes));
    }
  }
  if (left.length > 0)
    notes.push(`Hidden files, key files and links to other folders are left out: ${listSome(left)}.`);
  return folders;
}

export async function filesOfBundle(studio: Studio, id: string): Promise<BundleFiles> {
  const { data } = workspaceOf(studio);
  const folder = paths.bundleFolder(id);
  const files: BundleFiles = new Map();
  for (const path of await data.list(folder)) files.set(path.slice(folder.length + 1), await data.read(path));
  return files;
}

function requirePortablePaths(files: BundleFiles): void {
  const seen = new Set<string>();
  for (const path of files.keys()) {
    const folded = foldedPath(path);
    const fault = /[:\p{Cc}]/u.test(path)
      ? 'has a name that some systems forbid'
      : seen.has(folded) && 'is there twice, in different letter case';
    if (fault) throw new StudioError('invalid', `“${path}” ${fault}. Rename it and import again.`);
    seen.add(folded);
  }
}

/** A server's tools are known only once it runs, so it goes by its own name. */
function toolNames(tool: ToolDefinition): string[] {
  const names = declaredToolNames(tool);
  return names.length > 0 ? names : [definitionName(tool)];
}

/** Reads the files as the workspace would, so that a broken bundle is refused before anything is written. */
function describeBundle(id: string, files: BundleFiles): ImportedBundle {
  requirePortablePaths(files);
  const readText = (path: string) => {
    const bytes = files.get(path.slice(paths.bundleFolder(id).length + 1));
    return bytes ? decodeFile(path, bytes) : null;
  };
  readText(paths.instructions(id));
  const { name, owner, plugin, summary, tools } = parseBundle(id, readText(paths.bundle(id)));
  const cases = readSuite({ kind: 'bundle', id }, readText)?.cases.length ?? 0;
  return { id, name, owner, plugin, summary, tools: tools.flatMap(toolNames), cases, files: [...files.keys()].sort() };
}

/** Writes new bundles as one edit. `uses` are the entries to add to `options.agent`. */
export async function installBundles(
  studio: Studio,
  { bundles, notes, uses }: { bundles: Map<string, BundleFiles>; notes: string[]; uses: unknown[] },
  { dryRun, agent }: InstallOptions,
): Promise<BundleImport> {
  const described = [...bundles].map(([id, files]) => describeBundle(id, files));
  const edits = [...bundles].flatMap(([id, files]) =>
    [...files].map(([path, bytes]): Edit => ({
      op: 'write-file',
      path: `${paths.bundleFolder(id)}/${path}`,
      content: { base64: dryRun ? '' : bytes.toString('base64') },
    })),
  );
  if (agent !== undefined) {
    const target = { kind: 'agent', id: agent } as const;
    await requireObject(studio, target);
    const present = (await workspaceOf(studio).load()).agents.find(({ id }) => id === agent)?.bundles ?? [];
    edits.push({ op: 'set', target, field: 'bundles', value: [...present, ...uses] });
  }
  const label = `Import ${described.length === 1 ? described[0]?.name : plural(described.length, 'bundle')}`;
  if (!dryRun && described.length > 0) await workspaceOf(studio).edit(label, edits);
  const texts = [...bundles].map(([id, files]) => ({
    id,
    instructions: files.get(INSTRUCTIONS_FILE)?.toString() ?? '',
  }));
  return { bundles: described, placeholders: findPlaceholders(texts), notes };
}
