import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, statSync } from 'node:fs';
import { mkdir, rename, rm, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { StudioError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { networkFailure, type Peer } from '../failures.ts';
import { withRetries } from '../retry.ts';

export interface Download {
  url: string;
  path: string;
  bytes: number;
  sha256: string;
  fetch: typeof fetch;
  signal: AbortSignal;
  onProgress: (status: 'downloading' | 'verifying', received: number) => void;
}

export const partPath = (path: string) => `${path}.part`;

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

async function fetchRest({ url, path, bytes, fetch, signal, onProgress }: Download): Promise<void> {
  const start = sizeOf(partPath(path));
  if (start >= bytes) return;
  const peer: Peer = { name: new URL(url).host, redact: (text) => text };
  const fail = (error: unknown): never => {
    throw networkFailure(peer, error);
  };
  const response = await fetch(url, { headers: start > 0 ? { range: `bytes=${start}-` } : {}, signal }).catch(fail);
  if (!response.ok || !response.body) {
    throw new StudioError(
      'unavailable',
      `${peer.name} did not give the file (HTTP ${response.status}). Try again later.`,
    );
  }
  // A server that cannot resume sends the whole file.
  const resumes = response.status === 206;
  let received = resumes ? start : 0;
  const file = createWriteStream(partPath(path), { flags: resumes ? 'a' : 'w' });
  let broken: unknown = 'the file ended early';
  await pipeline(async function* () {
    try {
      for await (const chunk of response.body as ReadableStream<Uint8Array>) {
        yield chunk;
        onProgress('downloading', (received += chunk.length));
        if (received > bytes) return;
      }
    } catch (error) {
      // Ending the file in good order keeps all that has arrived.
      broken = error;
    }
  }, file);
  if (received < bytes) fail(broken);
}

/** Goes on from what is already there. The file gets its name only once its checksum is right. */
export async function download(job: Download): Promise<void> {
  const { path, bytes, signal } = job;
  const part = partPath(path);
  await mkdir(dirname(path), { recursive: true });
  const { bavail, bsize } = await statfs(dirname(path));
  if (bavail * bsize < bytes - sizeOf(part)) {
    const [needed, free] = [bytes - sizeOf(part), bavail * bsize].map(formatBytes);
    throw new StudioError('unavailable', `The download needs ${needed} in ${dirname(path)}, and only ${free} is free.`);
  }
  await withRetries(() => fetchRest(job), signal);

  job.onProgress('verifying', bytes);
  const hash = createHash('sha256');
  await pipeline(createReadStream(part), hash, { signal });
  if (hash.digest('hex') !== job.sha256) {
    await rm(part);
    throw new StudioError('unavailable', 'The download failed its checksum and was deleted. Download it again.');
  }
  await rename(part, path);
}
