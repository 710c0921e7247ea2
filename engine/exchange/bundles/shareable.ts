import { isUtf8 } from 'node:buffer';
import { secretsOf } from '#runtime/host/secrets.ts';
import { listSome } from '#shared/format.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Studio } from '../../studio/studio.ts';
import { decodeFile } from '../../workspace/text-file.ts';
import { localPathHider } from '../sharing/local-paths.ts';
import { BUNDLE_FILE, type BundleFiles, filesOfBundle, isPrivateFile } from './bundle-files.ts';
import { bundleWithNamedSecrets } from './credentials.ts';

/** An author's own path stays, since a command may need it, but it should not leave unnoticed. */
export function noteLocalPaths(studio: Studio, what: string, text: string, notes: string[]): void {
  if (localPathHider(studio)(text) === text) return;
  notes.push(`${what} names a folder on this computer. Others will see it, and it will not work for them.`);
}

/** A bundle's files without key files, credentials written into its tools, or the values of its secrets. */
export async function shareableFiles(studio: Studio, { id }: Bundle, notes: string[]): Promise<BundleFiles> {
  const files = await filesOfBundle(studio, id);
  const left = [...files.keys()].filter(isPrivateFile);
  for (const path of left) files.delete(path);
  if (left.length > 0) notes.push(`Hidden files and key files are left out: ${listSome(left)}.`);

  const secrets = secretsOf(studio.host);
  const named = bundleWithNamedSecrets(id, decodeFile(paths.bundle(id), files.get(BUNDLE_FILE) ?? Buffer.of()), notes);
  if (named.tools.length > 0) files.set(BUNDLE_FILE, Buffer.from(named.text));
  for (const { values } of named.tools) for (const value of values.values()) secrets.hide(value);
  await secrets.hideAll();
  for (const [path, bytes] of files) {
    const text = isUtf8(bytes) ? bytes.toString() : '';
    noteLocalPaths(studio, path, text, notes);
    const redacted = secrets.redact(text);
    if (redacted === text) continue;
    files.set(path, Buffer.from(redacted));
    notes.push(`${path} held the value of a secret, which is redacted in the export.`);
  }
  return files;
}
