import { Disk } from '#runtime/base/disk.ts';
import { hashOf } from '#runtime/base/hash.ts';
import type { ConfigSnapshot } from '#runtime/harness/snapshot.ts';
import { carriedContent } from '#runtime/release/data.ts';
import { programPaths } from '#runtime/release/programs.ts';
import type { Release } from '#shared/evals/release.ts';
import type { Edit } from '#shared/workspace/edits.ts';
import { paths } from '#shared/workspace/paths.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';

const ATTRIBUTES = '# Each file is named after its SHA-256, so git must not change line ends.\n* -text -diff\n';

/** The edits that store what a release reads and runs. Content that an earlier release stored is not stored again. */
export function carriedFiles(
  studio: Studio,
  { config, data }: ConfigSnapshot,
): Pick<Release, 'programs'> & { edits: Edit[] } {
  const disk = new Disk(studio.root);
  const missing = new Map<string, Buffer>();
  for (const hash of new Set(Object.values(data))) {
    if (!carriedContent(disk, hash)) missing.set(hash, blobsOf(studio).get(hash));
  }
  const programs = programPaths(disk, config).map((path): [string, string] => {
    const content = disk.read(path) ?? Buffer.alloc(0);
    const hash = hashOf(content);
    if (!carriedContent(disk, hash)) missing.set(hash, content);
    return [path, hash];
  });
  const edits = [...missing].map(([hash, content]): Edit => ({
    op: 'write-file',
    path: `${paths.releaseData}/${hash}`,
    content: { base64: content.toString('base64') },
  }));
  const attributes = `${paths.releaseData}/.gitattributes`;
  if (edits.length > 0 && !disk.read(attributes))
    edits.push({ op: 'write-file', path: attributes, content: ATTRIBUTES });
  return { programs: programs.length > 0 ? Object.fromEntries(programs) : undefined, edits };
}
