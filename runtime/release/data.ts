import { StudioError } from '#shared/errors.ts';
import { type Blobs, memoryBlobs } from '../base/blobs.ts';
import { Disk } from '../base/disk.ts';
import { hashOf } from '../base/hash.ts';

/** Git may change line ends on checkout. The hash tells which ones the release had. */
function* spellings(bytes: Buffer): Generator<Buffer> {
  yield bytes;
  for (const end of ['\n', '\r\n']) yield Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, end), 'latin1');
}

/** The release's data files, each exactly as it was evaluated. */
export function verifiedData(workspace: string, hashes: Record<string, string>): Blobs {
  const disk = new Disk(workspace);
  const blobs = memoryBlobs();
  for (const [path, hash] of Object.entries(hashes)) {
    const bytes = disk.read(path);
    if (!bytes) {
      throw new StudioError(
        'not-found',
        `${path} is not in ${disk.root}. Set “workspace” to the folder that holds the bundles.`,
      );
    }
    const released = spellings(bytes).find((content) => hashOf(content) === hash);
    if (!released)
      throw new StudioError('refused', `${path} has changed since the release. Restore it, or make a new release.`);
    blobs.put(released);
  }
  return blobs;
}
