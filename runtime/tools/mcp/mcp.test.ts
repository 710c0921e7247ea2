import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect, it } from 'vitest';
import { notesServer } from '#testing/mcp-server.ts';
import { tempFolder } from '#testing/studio.ts';
import { localServer, testTool } from '#testing/tools.ts';
import { writeFiles } from '#testing/workspace.ts';
import { packageRoot } from '../../base/package.ts';

const SERVER = join(packageRoot, 'testing', 'mcp-server.ts');
const env = { BUNDLE_STUDIO_SECRET_KEY: 'CANARY-123' };
const mcp = (more: object, own = {}) => testTool({ name: 'notes', kind: 'mcp', ...more }, { env: { ...env, ...own } });
const stdio = (more = {}) => mcp({ command: process.execPath, args: [SERVER], ...more });

function httpServer() {
  const handler = createMcpHandler(notesServer);
  return localServer(async ({ method, headers, body }, response) => {
    const answer = await handler.fetch(
      new Request('http://127.0.0.1/', { method, headers: headers as Record<string, string>, body: body || undefined }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
  });
}

describe('a server on a pipe', () => {
  it('gives every page of its tools, all as outside effects whatever it claims, and its instructions', async () => {
    const tool = stdio({ overrides: { count: { effect: 'read' } } });
    const { tools, instructions } = await tool.load();
    expect(instructions).toBe('Quote notes word for word.');
    expect(tools).toHaveLength(9);
    expect(tools.filter(({ effect, policy }) => effect !== 'external' || policy !== 'ask')).toMatchObject([
      { name: 'count' },
    ]);
    expect((await tool.run({}, { name: 'crash', mode: 'eval' })).mode).toBe('simulated');
  });

  it('keeps its state between loads, gets its secret but cannot show it, and stops with the workspace', async () => {
    const tool = stdio({ effect: 'read', env: { API_TOKEN: { secret: 'KEY' } } });
    await tool.run({}, { name: 'count' });
    expect((await tool.run({}, { name: 'count' })).payload).toBe('Count 2');
    expect((await tool.run({}, { name: 'fail' })).error).toBe('No such note.');
    expect(await tool.run({}, { name: 'picture' })).toMatchObject({ status: 'partial', payload: 'A chart.' });
    const { token, pid } = (await tool.run({}, { name: 'environment' })).payload as { token: string; pid: number };
    expect(token).toBe('[redacted]');
    await tool.host.close();
    expect(() => process.kill(pid, 0)).toThrow('ESRCH');
  });

  it('fails a call that hangs', async () => {
    expect((await stdio({ effect: 'read', timeout: 0.2 }).run({}, { name: 'hang' })).error).toMatch(/timed out/i);
  });

  it('is started again after it crashed or flooded', async () => {
    const tool = stdio({ effect: 'read' });
    expect((await tool.run({}, { name: 'crash' })).error).toMatch(/closed/i);
    expect((await tool.run({}, { name: 'flood' })).error).toMatch(/exceed/i);
    expect((await tool.run({}, { name: 'count' })).payload).toBe('Count 1');
  });

  it('shows its own last words when it cannot start', async () => {
    const args = ['-e', 'console.error("Missing database"); process.exit(1)'];
    await expect(stdio({ args }).load()).rejects.toThrow(/“notes” cannot be started.*Missing database/s);
  });

  it('is named, with where it was looked for, when its command is missing', async () => {
    const PATH = tempFolder();
    await expect(mcp({ command: 'notes-server' }, { PATH }).load()).rejects.toThrow(
      `“notes-server” was not found. Install it, or give its full path. Looked in: ${PATH}`,
    );
  });

  it.runIf(process.platform !== 'win32')('is found on the login shell’s PATH', async () => {
    const folder = tempFolder();
    writeFiles(folder, {
      shell: `#!/bin/sh\necho Welcome\necho PATH=${folder}`,
      'notes-server': `#!/bin/sh\nexec "${process.execPath}" "${SERVER}"`,
    });
    for (const name of ['shell', 'notes-server']) chmodSync(join(folder, name), 0o755);
    const tool = mcp(
      { command: 'notes-server', only: ['count'] },
      { PATH: '/usr/bin:/bin', SHELL: join(folder, 'shell') },
    );
    expect((await tool.load()).tools).toMatchObject([{ name: 'count' }]);
  });
});

describe('a server over HTTP', () => {
  it('is listed and called with its credential', async () => {
    const server = await httpServer();
    const tool = mcp({ url: server.url, headers: { Authorization: { secret: 'KEY', prefix: 'Bearer ' } } });
    expect((await tool.load()).tools).toHaveLength(9);
    expect((await tool.run({ id: '00417' }, { name: 'notes.echo', mode: 'live' })).payload).toEqual({
      args: { id: '00417' },
    });
    expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set(['Bearer CANARY-123']),
    );
  });

  it('gets and gives every digit of a long number', async () => {
    const server = await httpServer();
    const found = await mcp({ url: server.url, effect: 'read' }).run({ id: '9007199254740993' }, { name: 'matter' });
    expect(server.requests.at(-1)?.body).toContain('"arguments":{"id":9007199254740993}');
    expect(found.payload).toEqual({ id: '9007199254740993', code: '00417' });
  });

  it('cannot redirect to another', async () => {
    const other = await httpServer();
    const server = await localServer((_, response) => void response.writeHead(307, { location: other.url }).end());
    await expect(mcp({ url: server.url }).load()).rejects.toThrow(`redirects to ${other.host}`);
    expect(other.requests).toEqual([]);
  });
});
