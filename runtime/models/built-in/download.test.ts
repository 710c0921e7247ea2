import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { tempFolder, testStudio } from '#testing/studio.ts';
import { hashOf } from '../../base/hash.ts';
import { download, partPath } from './download.ts';

const FILE = randomBytes(3000);

async function hub(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function jobFor(url: string) {
  const statuses = new Set<string>();
  const path = join(tempFolder(), 'model.gguf');
  const { signal } = new AbortController();
  return {
    url,
    path,
    bytes: FILE.length,
    sha256: hashOf(FILE),
    fetch,
    signal,
    statuses,
    onProgress: (status: string) => statuses.add(status),
  };
}

describe('a download', () => {
  it('goes on where a broken connection left it', async () => {
    const ranges: unknown[] = [];
    const job = jobFor(
      await hub(({ headers: { range } }, response) => {
        ranges.push(range);
        if (range) response.writeHead(206).end(FILE.subarray(Number(/\d+/.exec(range))));
        else response.writeHead(200).end(FILE.subarray(0, 1000));
      }),
    );
    await download(job);
    expect(ranges).toEqual([undefined, 'bytes=1000-']);
    expect(readFileSync(job.path)).toEqual(FILE);
    expect([...job.statuses]).toEqual(['downloading', 'verifying']);
  });

  it('starts again when the server cannot resume', async () => {
    const job = jobFor(await hub((_request, response) => response.end(FILE)));
    writeFileSync(partPath(job.path), FILE.subarray(0, 500));
    await download(job);
    expect(readFileSync(job.path)).toEqual(FILE);
  });

  it('is deleted when its checksum is wrong', async () => {
    const job = jobFor(await hub((_request, response) => response.end(randomBytes(FILE.length))));
    await expect(download(job)).rejects.toThrow('checksum');
    expect(readdirSync(dirname(job.path))).toEqual([]);
  });

  it('is not started without room for it', async () => {
    const job = { ...jobFor(await hub(() => {})), bytes: 1e18 };
    await expect(download(job)).rejects.toThrow('is free');
    expect(existsSync(partPath(job.path))).toBe(false);
  });

  it('shows progress, pauses, and is still paused after a restart', async () => {
    const url = await hub(({ headers }, response) =>
      headers.range ? response.writeHead(404).end() : response.write(FILE),
    );
    const { api, host } = testStudio({}, { env: { HF_ENDPOINT: url } });
    const id = 'qwen3-embedding';
    const state = async (client = api) =>
      (await client.models.overview()).localModels.find((model) => model.id === id)?.state;
    await api.models.download({ id });
    await expect.poll(() => state()).toEqual({ status: 'downloading', received: FILE.length });
    await api.models.pauseDownload({ id });
    expect(await state(testStudio({}, { env: host.env }).api)).toEqual({ status: 'paused', received: FILE.length });
    await api.models.download({ id });
    await expect
      .poll(() => state())
      .toEqual({ status: 'failed', received: FILE.length, error: expect.stringContaining('HTTP 404') });
    await api.models.removeLocalModel({ id });
    expect(await state()).toEqual({ status: 'absent' });
  });
});
