import dns from 'node:dns';
import { beforeEach, expect, it, vi } from 'vitest';
import { localServer, testTool } from '#testing/tools.ts';
import { redirectTo, serveSite } from '#testing/web-site.ts';

// Every name is this computer, so nothing here can leave it.
vi.mock('node:dns/promises', () => ({ lookup: async () => [{ address: '127.0.0.1', family: 4 }] }));
beforeEach(() => {
  const { lookup } = dns;
  const toLoopback = (_name: string, options: object, done: () => void) => lookup('127.0.0.1', options, done);
  const spy = vi.spyOn(dns, 'lookup').mockImplementation(toLoopback as never);
  return () => spy.mockRestore();
});

it('keeps an HTTP tool’s wildcard from a private address, and names the entry that would allow it', async () => {
  const inner = await localServer();
  const name = `api.localhost:${new URL(inner.url).port}`;
  const front = await localServer(serveSite({ '/in': redirectTo(`http://${name}/`) }));
  const hosts = [front.host, name.replace('api', '*')];
  for (const url of [`http://${name}/`, `${front.url}/in`]) {
    expect(await testTool({ name: 'h', kind: 'http', url, hosts }).run()).toMatchObject({
      guard: 'policy',
      error: expect.stringContaining(`list ${name} by name`),
    });
  }
  expect(inner.requests).toEqual([]);
});

it('reaches a private host that is listed by name, though a wildcard covers it too', async () => {
  const name = `api.localhost:${new URL((await localServer()).url).port}`;
  const hosts = [name.replace('api', '*'), name];
  expect((await testTool({ name: 'h', kind: 'http', url: `http://${name}/`, hosts }).run()).status).toBe('success');
});
