import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Disk } from '#runtime/base/disk.ts';
import { isJsonObject } from '#shared/json.ts';
import { paths } from '#shared/workspace/paths.ts';
import { parseBundle } from '../read/bundle-file.ts';
import { misnamedIn } from '../read/misnamed.ts';
import { refuseMergeMarkers } from '../text-file.ts';
import { asText, type FieldSlot } from '../write/field-slot.ts';
import { relinkedUses } from '../write/references.ts';
import type { Transaction } from '../write/transaction.ts';
import type { ObjectStorage } from './storage.ts';

const BUNDLE_FILES = ['bundle.yaml', 'instructions.md', 'evals.yaml'];

const visibleEntries = (disk: Disk) => disk.children('bundles').filter(({ name }) => !name.startsWith('.'));

/** All of a bundle is in its folder. */
const nothingElse = () => undefined;

function meantName(name: string): string {
  const usual = name
    .toLowerCase()
    .replace(/\.txt$/, '')
    .replace(/\.yml$/, '.yaml');
  return BUNDLE_FILES.includes(usual) ? usual : name;
}

function instructionsSlot(tx: Transaction, id: string): FieldSlot {
  const file = paths.instructions(id);
  return {
    file,
    current: tx.readText(file) ?? '',
    normalise: asText,
    set(value) {
      refuseMergeMarkers(file, asText(value));
      tx.writeText(file, asText(value));
    },
  };
}

export const bundleStorage: ObjectStorage = {
  list: (disk) =>
    visibleEntries(disk)
      .map(({ name }) => name)
      .filter((id) => BUNDLE_FILES.some((file) => existsSync(join(disk.root, paths.bundleFolder(id), file)))),
  misnamed: (disk) =>
    visibleEntries(disk)
      .filter((entry) => entry.isDirectory())
      .flatMap(({ name }) => misnamedIn(disk, paths.bundleFolder(name), meantName)),
  owners: (_disk, file) => /^bundles\/([^/]+)\//.exec(file)?.slice(1) ?? [],
  stem: paths.bundleFolder,
  paths: (id) => [paths.bundleFolder(id)],
  parse(id, readText) {
    const fields = parseBundle(id, readText(paths.bundle(id)));
    const instructions = readText(paths.instructions(id)) ?? '';
    refuseMergeMarkers(paths.instructions(id), instructions);
    const bundle = { ...fields, instructions };
    return { name: bundle.name, addTo: ({ bundles }) => bundles.push(bundle), problemsIn: () => [] };
  },
  initial: { instructions: '' },
  texts: { instructions: instructionsSlot },
  relink({ tools }, from, to) {
    if (from.kind !== 'bundle' || !Array.isArray(tools)) return {};
    const inTool = (tool: unknown) =>
      isJsonObject(tool) && tool.kind === 'subagent'
        ? { ...tool, bundles: relinkedUses(tool.bundles, from.id, to) }
        : tool;
    return { tools: tools.map(inTool) };
  },
  afterCopy: nothingElse,
  afterRename: nothingElse,
  beforeDelete: nothingElse,
  // A bundle stays off in the threads that switched it off.
  renameInHistory: [
    `UPDATE threads SET summary = json_set(summary, '$.options.without', json((
     SELECT json_group_array(iif(value = :from, :to, value)) FROM json_each(summary, '$.options.without')
   ))) WHERE :from IN (SELECT value FROM json_each(summary, '$.options.without'))`,
  ],
};
