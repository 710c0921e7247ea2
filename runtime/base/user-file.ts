import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { errorCode, messageOf, StudioError } from '#shared/errors.ts';
import { LIMITS, overLimit, requireSize } from '#shared/exchange/limits.ts';
import { formatBytes } from '#shared/format.ts';

/** Stops at the limit, since a pipe does not say beforehand how much it holds. */
export async function readStream(
  name: string,
  stream: AsyncIterable<Buffer>,
  limit: number = LIMITS.fileBytes,
): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of stream) {
    if ((size += piece.length) > limit) throw overLimit(name, formatBytes(limit));
    pieces.push(piece);
  }
  return Buffer.concat(pieces);
}

/** A file that the user named. One over the limit is refused before it is read. */
export async function readUserFile(path: string, limit: number = LIMITS.fileBytes): Promise<Buffer> {
  try {
    const stats = await stat(path);
    if (stats.isDirectory()) throw new StudioError('invalid', `${path} is a folder. Name a file.`);
    requireSize(basename(path), stats.size, limit);
    return await (stats.isFile() ? readFile(path) : readStream(basename(path), createReadStream(path), limit));
  } catch (error) {
    if (error instanceof StudioError) throw error;
    if (errorCode(error) === 'ENOENT') throw new StudioError('not-found', `There is no file ${path}.`);
    throw new StudioError('invalid', `${path} cannot be read: ${messageOf(error)}`);
  }
}
