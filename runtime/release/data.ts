import { StudioError } from '#shared/errors.ts';
import { LIMITS } from '#shared/exchange/limits.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Disk } from '../base/disk.ts';
import { hashOf } from '../base/hash.ts';

/** Git may change line ends on checkout. The hash tells which ones the release had. */
function* spellings(bytes: Buffer): Generator<Buffer> {
  yield bytes;
  for (const end of ['\n', '\r\n']) yield Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, end), 'latin1');
}

export function contentIfHashed(disk: Disk, path: string, hash: string): Buffer | undefined {
  const bytes = disk.read(path, LIMITS.unpackedBytes);
  return bytes ? spellings(bytes).find((content) => hashOf(content) === hash) : undefined;
}

/** What a release stored under this hash, unless it is missing or damaged. */
export function carriedContent(disk: Disk, hash: string): Buffer | undefined {
  return /^[\da-f]{64}$/.test(hash) ? contentIfHashed(disk, `${paths.releaseData}/${hash}`, hash) : undefined;
}

/** A file exactly as it was evaluated. An exported draft or an early release carries none, and reads the bundle's. */
export function releasedContent(disk: Disk, path: string, hash: string): Buffer {
  const content = carriedContent(disk, hash) ?? contentIfHashed(disk, path, hash);
  if (content) return content;
  const noCopy = `${paths.releaseData} holds no whole copy of it`;
  if (disk.read(path)) {
    throw new StudioError(
      'refused',
      `${path} has changed since the release, and ${noCopy}. Restore it, or make a new release.`,
    );
  }
  throw new StudioError(
    'not-found',
    `${path} is not in ${disk.root}, and ${noCopy}. Set “workspace” to the folder that holds releases/ and bundles/.`,
  );
}
