import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hostedDesk, TOKENS } from '#testing/hosting.ts';
import { startLocalServer } from '#testing/local-server.ts';
import { tempFolder } from '#testing/studio.ts';

const asking = (content: string) => ({ model: 'desk', messages: [{ role: 'user' as const, content }] });
const authorization = `Bearer ${TOKENS.BUNDLE_STUDIO_HOST_TOKEN}`;

describe('a hosted release', () => {
  it('needs a token to start and to be called', async () => {
    await expect(
      hostedDesk({ env: { BUNDLE_STUDIO_HOST_TOKEN: ' ', BUNDLE_STUDIO_HOST_TOKEN_OTHER: '' } }),
    ).rejects.toThrow('Set BUNDLE_STUDIO_HOST_TOKEN');
    await expect(hostedDesk({ env: { BUNDLE_STUDIO_HOST_CONTEXT_OTEHR: '{}' } })).rejects.toThrow(
      'BUNDLE_STUDIO_HOST_TOKEN_OTEHR is not',
    );
    const { url, openai, server } = await hostedDesk();
    await expect(openai('wrong').chat.completions.create(asking('Hi'))).rejects.toMatchObject({ status: 401 });
    for (const path of ['/v1/chat/completions', '/v1/models', '/mcp', '/other']) {
      expect((await fetch(url + path, { method: 'POST', body: '{}' })).status).toBe(401);
    }
    expect(server.requests).toEqual([]);
    expect((await openai().models.list()).data).toMatchObject([{ id: 'desk' }]);
  });

  it('holds a token to the context that is fixed for it', async () => {
    const { openai } = await hostedDesk({ env: { BUNDLE_STUDIO_HOST_CONTEXT_OTHER: '{"customer":"A"}' } });
    const send = (context: object) => openai('second-token', context).chat.completions.create(asking('Hi'));
    await expect(send({ customer: 'B' })).rejects.toMatchObject({ status: 403 });
    await expect(send({ language: ['de'] })).rejects.toMatchObject({ status: 400 });
    await expect(send({ customer: 'A', language: 'de' })).resolves.toHaveProperty('choices');
  });

  it('refuses a body that is too large or not JSON, with or without a length', async () => {
    const { url } = await hostedDesk();
    const post = async (path: string, body: RequestInit['body']) =>
      (await fetch(url + path, { method: 'POST', headers: { authorization }, body, duplex: 'half' })).status;
    const large = JSON.stringify(asking('x'.repeat(3_000_000)));
    for (const path of ['/v1/chat/completions', '/mcp']) {
      expect([await post(path, large), await post(path, new Blob([large]).stream()), await post(path, '{"a')]).toEqual([
        413, 413, 400,
      ]);
    }
    expect(await post('/v1/chat/completions', `\uFEFF${JSON.stringify(asking('Hi'))}`)).toBe(200);
  });

  it('limits each token’s rate and open requests', async () => {
    const { openai } = await hostedDesk({
      requestsPerMinute: 2,
      requestsAtOnce: 1,
      script: () => ({ text: 'Hi', delay: 200 }),
    });
    const send = (token?: string) => openai(token).chat.completions.create(asking('Hi'), { maxRetries: 0 });
    expect((await Promise.allSettled([send(), send()])).map(({ status }) => status).sort()).toEqual([
      'fulfilled',
      'rejected',
    ]);
    await send();
    await expect(send()).rejects.toThrow('429 This token may make 2 requests a minute');
    await expect(send('second-token')).resolves.toHaveProperty('choices');
  });

  it('lets a run finish when it is told to stop', async () => {
    const { openai, host, server } = await hostedDesk({ script: () => ({ text: 'Late', delay: 300 }) });
    const answer = openai()
      .chat.completions.create(asking('Hi'))
      .then(({ choices }) => choices[0].message.content);
    await expect.poll(() => server.requests, { interval: 5 }).toHaveLength(1);
    await host.close();
    expect(await answer).toBe('Late');
  });

  it('writes traces to a file, with no content unless asked', async () => {
    const target = join(tempFolder(), 'traces.jsonl');
    const { openai, host } = await hostedDesk({ traces: { target, withContent: false } });
    await openai().chat.completions.create(asking('read_file {"path":"private.txt"}'));
    await host.close();
    const text = readFileSync(target, 'utf8');
    const names = ['invoke_agent desk', 'chat scripted', 'execute_tool read_file', 'chat scripted'];
    expect(JSON.parse(text)).toMatchObject({
      resourceSpans: [{ scopeSpans: [{ spans: names.map((name) => ({ name })) }] }],
    });
    expect(text).not.toContain('private');
  });

  it('sends traces to a collector, with content and without secrets', async () => {
    const collector = await startLocalServer();
    onTestFinished(collector.close);
    const env = { OTEL_EXPORTER_OTLP_HEADERS: 'Authorization=Basic%20YWJj==' };
    const { openai, host } = await hostedDesk({ env, traces: { target: collector.url, withContent: true } });
    await openai().chat.completions.create(asking('My token is first-token'));
    await host.close();
    expect(collector.requests).toMatchObject([{ url: '/v1/traces', headers: { authorization: 'Basic YWJj==' } }]);
    expect(collector.requests[0].body).toContain('My token is [redacted]');
  });
});
