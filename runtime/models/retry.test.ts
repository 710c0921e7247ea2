import { describe, expect, it } from 'vitest';
import { callModel, scriptedConnection } from '#testing/scripted-model.ts';
import type { ScriptedReply } from '#testing/scripted-server.ts';
import { providerFailure } from './failures.ts';

describe('the retry policy', () => {
  it('waits out rate limits in sight, as long as the server says', async () => {
    const limited = (headers: Record<string, string>) => ({
      error: { status: 429, code: 'rate_limit_exceeded' },
      headers,
    });
    const replies = [
      limited({ 'retry-after': '0.02' }),
      limited({ 'retry-after-ms': '7', 'retry-after': '60' }),
      limited({ 'retry-after': new Date(0).toUTCString() }),
    ];
    const { choose } = await scriptedConnection(() => replies.shift() ?? 'Done');
    const { text, waits } = await callModel(await choose());
    expect(text).toBe('Done');
    expect(waits).toMatchObject([20, 7, 0].map((ms) => ({ reason: 'rate-limit', ms })));
  });

  it.each<[string, ScriptedReply, string, number]>([
    ['a bad key', { error: { status: 401 } }, 'credentials', 1],
    ['no quota, by type', { error: { status: 429, type: 'insufficient_quota' } }, 'quota', 1],
    ['no quota, by code', { error: { status: 429, code: 'project_spend_limit_exceeded' } }, 'quota', 1],
    ['a wait of a day', { error: { status: 429 }, headers: { 'retry-after': '86400' } }, 'quota', 1],
    ['a rejected temperature', { error: { status: 400, param: 'temperature' } }, 'rejected-setting', 1],
    [
      'too many tools',
      { error: { status: 400, code: 'array_above_max_length', param: 'tools' } },
      'rejected-setting',
      1,
    ],
    ['an unknown model', { error: { status: 404, code: 'model_not_found' } }, 'rejected-setting', 1],
    [
      'a prompt that is too long',
      { error: { status: 400, code: 'context_length_exceeded', message: 'Lower max_tokens' } },
      'context-limit',
      1,
    ],
    ['flagged input', { error: { status: 403, message: 'Input was flagged by moderation' } }, 'refusal', 1],
    ['a server that keeps failing', { error: { status: 500 } }, 'provider', 3],
    ['a failure marked final', { error: { status: 500 }, headers: { 'x-should-retry': 'false' } }, 'provider', 1],
    [
      'a late call to slow down',
      { chunks: [{ error: { code: 'slow_down', message: 'Try again in 0s' } }] },
      'provider',
      9,
    ],
    ['a limit that never lifts', { error: { status: 429 } }, 'provider', 9],
  ])('gives up on %s', async (_name, reply, failure, calls) => {
    const { choose, server } = await scriptedConnection(() => reply);
    await expect(callModel(await choose())).rejects.toMatchObject({ name: 'ModelError', failure });
    expect(server.requests).toHaveLength(calls);
  });

  it('can be cancelled while it waits', async () => {
    const { choose } = await scriptedConnection(() => ({ error: { status: 429 }, headers: { 'retry-after': '240' } }));
    const [model, cancel] = [await choose(), new AbortController()];
    const impatient = { ...model, open: () => model.open({ onWait: () => setImmediate(() => cancel.abort()) }) };
    await expect(callModel(impatient, 'Hi', { signal: cancel.signal })).rejects.toMatchObject({ name: 'AbortError' });
  });

  it('gives a server that is loading its model time to finish', () => {
    const peer = { name: 'llama.cpp', redact: (text: string) => text };
    const failure = providerFailure(peer, { error: { message: 'Loading model' } }, new Response('', { status: 503 }));
    expect(failure).toMatchObject({ reason: 'retry', hintMs: 15_000 });
  });

  it('names an endpoint where nothing listens', async () => {
    const { choose, server } = await scriptedConnection(() => '');
    await server.close();
    await expect(callModel(await choose())).rejects.toThrow(
      `${new URL(server.url).host} cannot be reached: nothing is listening`,
    );
  });
});
