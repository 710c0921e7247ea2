import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { messageOf, StudioError } from '#shared/errors.ts';
import { LIMITS, overLimit } from '#shared/exchange/limits.ts';
import { formatBytes, plural } from '#shared/format.ts';

/** Paths with forward slashes, to a function that unpacks the file. */
export type Archive = Map<string, () => Promise<Buffer>>;

const UNIX_FILE_TYPE = 0o170000;
const UNIX_LINK = 0o120000;

function damaged(name: string, cause: unknown): StudioError {
  if (cause instanceof StudioError) return cause;
  const outside = /^(?:invalid relative|absolute) path: (.*)/.exec(messageOf(cause))?.[1];
  return new StudioError(
    'invalid',
    outside
      ? `${name} holds “${outside}”, which lies outside its folder. Nothing was imported.`
      : `${name} is damaged or is not a zip archive (${messageOf(cause)}).`,
  );
}

async function unpack(zip: ZipFile, entry: Entry, name: string): Promise<Buffer> {
  try {
    const stream = await zip.openReadStreamPromise(entry);
    const content = await buffer(stream);
    if (crc32(content) !== entry.crc32) throw new Error(`${entry.fileName} fails its checksum`);
    return content;
  } catch (error) {
    throw damaged(name, error);
  }
}

/** Checks the declared sizes before anything is unpacked. The reader stops a file that outgrows what it declared. */
export async function openArchive(bytes: Uint8Array, name: string): Promise<Archive> {
  try {
    const source = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
    const zip = await yauzl.fromBufferPromise(source);
    if (zip.entryCount > LIMITS.files) throw overLimit(name, plural(LIMITS.files, 'file'));
    const entries = (await Array.fromAsync(zip.eachEntry())).filter(({ fileName }) => !fileName.endsWith('/'));
    if (entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0) > LIMITS.unpackedBytes) {
      throw overLimit(`${name}, unpacked,`, formatBytes(LIMITS.unpackedBytes));
    }
    const archive: Archive = new Map();
    for (const entry of entries) {
      const refuse = (fault: string) => new StudioError('invalid', `${name}: “${entry.fileName}” ${fault}.`);
      if (((entry.externalFileAttributes >>> 16) & UNIX_FILE_TYPE) === UNIX_LINK) throw refuse('is a link, not a file');
      if (entry.isEncrypted()) throw refuse('is protected by a password');
      if (archive.has(entry.fileName)) throw refuse('is in the archive twice');
      archive.set(entry.fileName, () => unpack(zip, entry, name));
    }
    return archive;
  } catch (error) {
    throw damaged(name, error);
  }
}
