import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { call, inTurn, testThread } from '#testing/threads.ts';
import { localServer, testTool } from '#testing/tools.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';

const env = { BUNDLE_STUDIO_SECRET_KEY: 'CANARY-123' };
const http = (url: string, more = {}) => testTool({ name: 'h', kind: 'http', url, ...more }, { env });
const credentials = { headers: { 'X-Key': { secret: 'KEY' } }, query: { key: { secret: 'KEY' } } };

describe('a request', () => {
  it('puts each argument in its place, where it cannot change the address', async () => {
    const server = await localServer();
    const tool = http(`${server.url}/orders/{id}?tenant=a`, {
      method: 'PUT',
      send: { tags: 'query', tenant: 'query', trace: 'header' },
    });
    await tool.run({ id: '../x?y#', tags: ['p', 'q'], tenant: 'b', trace: 't', note: '合同' }, { mode: 'live' });
    expect((await tool.run({ id: '..' }, { mode: 'live' })).guard).toBe('path');
    expect(server.requests).toMatchObject([
      {
        method: 'PUT',
        url: '/orders/..%2Fx%3Fy%23?tenant=a&tags=p&tags=q',
        headers: { trace: 't' },
        body: '{"note":"合同"}',
      },
    ]);
  });

  it('keeps long numbers, and says how to get the next page', async () => {
    const server = await localServer(
      (_, response) =>
        void response.setHeader('link', '</?page=2>; rel="next"').end('{"id":9007199254740993,"n":1.50}'),
    );
    const found = await http(server.url, { input: { properties: { page: { type: 'integer' } } } }).run({ page: 1 });
    expect(found).toMatchObject({ payload: { id: '9007199254740993', n: 1.5 }, next: { page: 2 } });
  });

  it('sends a long number as a number where the input says so, with every digit', async () => {
    const server = await localServer();
    const input = { properties: { ids: { type: 'array', items: { type: 'integer' } }, code: { type: 'string' } } };
    const { api } = http(server.url, { method: 'POST', input });
    const args = { ids: ['9007199254740993', 7], code: '9007199254740993' };
    await api.tools.try({ bundleId: 'b', index: 0, name: 'h', arguments: args, session: '', live: true });
    expect(server.requests).toMatchObject([{ body: '{"ids":[9007199254740993,7],"code":"9007199254740993"}' }]);
  });

  it.each([
    ['text/plain; charset=iso-8859-1', 'latin1'],
    ['text/plain; charset=utf8mb4', 'utf8'],
    ['json; charset=utf-8', 'utf8'],
  ] as const)('reads an answer that is labelled %s', async (type, encoding) => {
    const server = await localServer(
      (_, response) => void response.setHeader('content-type', type).end(Buffer.from('Gebühr', encoding)),
    );
    expect(await http(server.url).run()).toMatchObject({ status: 'success', payload: 'Gebühr' });
  });

  it.each([
    ['text/xml', '<?xml version="1.0" encoding="ISO-8859-1"?><port>Malmö</port>', 'Malmö'],
    ['text/html', '<meta charset="windows-1252"><p>Malmö', 'Malmö'],
    ['text/plain', 'Malmö', 'it is not UTF-8, and the server names no other encoding'],
  ])('takes the encoding of %s from the body, or says that none is named', async (type, body, shown) => {
    const server = await localServer(
      (_, response) => void response.setHeader('content-type', type).end(Buffer.from(body, 'latin1')),
    );
    expect((await http(server.url).run()).payload).toContain(shown);
  });

  it('says that it has no address, instead of asking for consent to nothing', async () => {
    await expect(http('').load()).rejects.toThrow('“h” of the bundle “b” needs an http or https address');
  });

  it('fails clearly when the server hangs or floods', async () => {
    const server = await localServer(
      ({ url }, response) => void (url === '/flood' && response.end(Buffer.alloc(26_000_000))),
    );
    expect((await http(server.url, { timeout: 0.1 }).run()).error).toContain('no full answer within 0.1 s');
    expect((await http(`${server.url}/flood`).run()).error).toContain('more than 25 MB');
  });
});

describe('the allow-list', () => {
  it('holds against a model that names another host or finds a redirect', async () => {
    const other = await localServer();
    const allowed = await localServer((_, response) => void response.writeHead(302, { location: other.url }).end());
    const tools = [{ name: 'get', kind: 'http', url: '{url}', hosts: ['{{hosts}}'] }];
    const urls = [other.url, `http://${allowed.host}@${other.host}/`, allowed.url];
    const thread = await testThread(
      {
        ...agentFiles('a', { bundles: [{ use: 'b', with: { hosts: allowed.host } }] }),
        ...bundleFiles('b', { tools, parameters: { hosts: {} } }),
      },
      inTurn(...urls.map((url) => call('get', { url }))),
      { trustAll: true },
    );
    const { results } = await thread.say('Go');
    expect(results.map(({ result }) => result.error)).toEqual(
      urls.map(() => expect.stringContaining(`${other.host} is not among`)),
    );
    expect([allowed.requests.length, other.requests.length]).toEqual([1, 0]);
  });

  it('follows a redirect inside it, without the credentials', async () => {
    const second = await localServer(() => 'arrived');
    const first = await localServer(
      ({ url }, response) => void response.writeHead(307, { location: second.url + url }).end(),
    );
    expect((await http(first.url, { hosts: [first.host, second.host], ...credentials }).run()).payload).toBe('arrived');
    expect(JSON.stringify(first.requests)).toContain('CANARY');
    expect(JSON.stringify(second.requests)).not.toContain('CANARY');
  });
});

describe('a secret', () => {
  it('is not in a result that echoes it', async () => {
    const server = await localServer(
      (request, response) => ((response.statusCode = 500), { ...request, 'CANARY-123': 1 }),
    );
    const result = await http(server.url, credentials).run();
    expect(result).toMatchObject({ status: 'failure', payload: { url: '/?key=[redacted]' } });
    expect(JSON.stringify(result)).not.toContain('CANARY');
  });

  it('goes only to the origin it was entered for', async () => {
    const server = await localServer();
    const tool = http(server.url, { headers: { Authorization: { secret: 'LOGIN', prefix: 'Basic ' } } });
    await tool.api.tools.setSecret({ name: 'LOGIN', boundTo: 'https://example.com', value: 'ann:other' });
    expect((await tool.run()).error).toContain(`LOGIN has no value for ${server.url}`);
    await tool.api.tools.setSecret({ name: 'LOGIN', boundTo: server.url, value: 'ann:pass' });
    await tool.run();
    expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`Basic ${btoa('ann:pass')}`]);
  });
});

describe('what really happens', () => {
  it.each([{}, { effect: 'write', policy: 'allow' }])('is nothing for a POST with %j, unless live', async (more) => {
    const server = await localServer();
    const tool = http(server.url, { method: 'POST', simulated: { id: 7 }, ...more });
    for (const mode of ['test', 'eval'] as const)
      expect(await tool.run({}, { mode })).toMatchObject({ mode: 'simulated', payload: { id: 7 } });
    expect(server.requests).toEqual([]);
    expect((await tool.run({}, { mode: 'live' })).mode).toBe('live');
  });

  it('is a canned reply or an injected failure first', async () => {
    const server = await localServer(() => 'real');
    const tool = http(server.url, {
      replies: [
        { when: { id: 1 }, result: 'canned' },
        { when: { id: 2 }, error: 'Down.' },
      ],
    });
    expect([await tool.run({ id: 1 }), await tool.run({ id: 2 }), await tool.run({ id: 3 })]).toMatchObject([
      { mode: 'simulated', payload: 'canned' },
      { mode: 'simulated', error: 'Down.' },
      { mode: 'live', payload: 'real' },
    ]);
  });

  it('is replayed in evals once it was recorded', async () => {
    const server = await localServer(({ url }) => ({ url, call: server.requests.length }));
    const tool = http(server.url, credentials);
    await tool.run({ a: 1, b: 2 }, { record: true });
    expect(await tool.run({ b: 2, a: 1 }, { mode: 'eval' })).toMatchObject({ mode: 'recorded', payload: { call: 1 } });
    expect(await tool.run({ a: 2 }, { mode: 'eval' })).toMatchObject({ mode: 'live', payload: { call: 2 } });
    expect((await tool.run({ a: 1, b: 2 })).mode).toBe('live');
    const folder = join(tool.root, 'bundles/b/recordings/h');
    expect(readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'))).toEqual([
      expect.not.stringContaining('CANARY'),
    ]);
  });
});

describe('a job', () => {
  async function job(states: (string | number)[], more = {}) {
    const server = await localServer(({ method }, response) => {
      if (method !== 'GET') return (response.setHeader('location', '/jobs/9'), { id: 9, status: 'success' });
      const state = states.shift() ?? 'running';
      if (typeof state === 'number') response.statusCode = state;
      return { job: { state } };
    });
    return {
      server,
      tool: http(`${server.url}/jobs`, { method: 'POST', job: { status: 'job.state', every: 0.01, ...more } }),
    };
  }

  it('is waited for in plain sight, through a hiccup', async () => {
    const waits: string[] = [];
    const { tool } = await job(['queued', 503, 'Done']);
    expect(await tool.run({}, { mode: 'live', onWait: (detail) => waits.push(detail) })).toMatchObject({
      status: 'success',
      payload: { job: { state: 'Done' } },
    });
    expect(waits).toEqual(['The job is running', 'The job is queued', 'The job is queued']);
  });

  it.each([
    [['failed'], {}, 'failure', 'ended as “failed”'],
    [[], { timeout: 0.05 }, 'partial', 'not known to be done'],
    [[500, 500, 500], {}, 'partial', 'HTTP 500'],
  ])('is never a success after %j', async (states, more, status, reason) => {
    expect(await (await job(states, more)).tool.run({}, { mode: 'live' })).toMatchObject({
      status,
      error: expect.stringContaining(reason),
    });
  });

  it('is cancelled with the run', async () => {
    const { tool, server } = await job([], { url: '/jobs/{id}', cancel: { url: '/jobs/{id}' } });
    const cancel = new AbortController();
    await expect(tool.run({}, { mode: 'live', signal: cancel.signal, onWait: () => cancel.abort() })).rejects.toThrow();
    expect(server.requests.map(({ method, url }) => `${method} ${url}`)).toEqual(['POST /jobs', 'DELETE /jobs/9']);
  });
});
