import { once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { WebSocket } from 'ws';
import { tempFolder, testStudio } from '#testing/studio.ts';
import { writeFiles } from '#testing/workspace.ts';
import { startBrowserHost } from './browser-host.ts';

type Headers = Record<string, string>;

async function served() {
  const folder = tempFolder();
  writeFiles(folder, { 'page/index.html': 'The studio', 'beside.txt': 'Not for the page' });
  const { session } = testStudio();
  const { hostname, port, search } = new URL(await startBrowserHost(session, 0, join(folder, 'page')));
  return {
    session,
    hostname,
    port,
    token: search,
    async page(path: string, headers: Headers = {}) {
      const [response] = (await once(get({ hostname, port, path, headers }), 'response')) as [IncomingMessage];
      return { status: response.statusCode, headers: response.headers, body: await text(response) };
    },
    reachesEngine(query: string, headers: Headers = {}): Promise<boolean> {
      const socket = new WebSocket(`ws://${hostname}:${port}/engine${query}`, { headers });
      return once(socket, 'open').then(
        () => true,
        () => false,
      );
    },
  };
}

it('serves the page under a strict policy, and the engine, on loopback to whoever has the token', async () => {
  const { hostname, port, token, page, reachesEngine } = await served();
  expect(hostname).toBe('127.0.0.1');
  const { body, headers } = await page(`/${token}`);
  expect(body).toBe('The studio');
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/);
  expect(await reachesEngine(token, { origin: `http://${hostname}:${port}` })).toBe(true);
});

it('refuses a missing token, a wrong one and that of another launch', async () => {
  const { page, reachesEngine } = await served();
  for (const query of ['', '?token=', '?token=guess', (await served()).token]) {
    expect(await page(`/${query}`)).toMatchObject({ status: 401, body: expect.stringContaining('Open the address') });
    expect(await reachesEngine(query)).toBe(false);
  }
});

it('refuses a foreign Host or Origin, even with the token', async () => {
  const { port, token, page, reachesEngine } = await served();
  const foreign: Headers[] = [
    { host: `studio.example:${port}` },
    { host: `studio.example:${port}`, origin: `http://studio.example:${port}` },
    { origin: 'https://studio.example' },
    { origin: `http://127.0.0.1:${Number(port) + 1}` },
    { origin: 'null' },
  ];
  for (const headers of foreign) {
    expect(await page(`/${token}`, headers)).toMatchObject({ status: 403 });
    expect(await reachesEngine(token, headers)).toBe(false);
  }
});

it('lets its cookie reload the page, but never reach the engine', async () => {
  const { token, page, reachesEngine } = await served();
  const [cookie] = (await page(`/${token}`)).headers['set-cookie'][0].split(';');
  expect(await page('/', { cookie })).toMatchObject({ status: 200 });
  expect(await reachesEngine('', { cookie })).toBe(false);
});

it('serves no file outside the page’s folder', async () => {
  const { token, page } = await served();
  for (const path of ['/../beside.txt', '/..%2Fbeside.txt', '/..%5Cbeside.txt', '/%00', '/%']) {
    expect(await page(path + token)).toMatchObject({ status: 404 });
  }
});

it('says so when the port is taken', async () => {
  const { session, port } = await served();
  await expect(startBrowserHost(session, Number(port))).rejects.toThrow('Choose another with --port');
});
