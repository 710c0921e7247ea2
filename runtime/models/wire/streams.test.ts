import { describe, expect, it } from 'vitest';
import { callModel, scriptedConnection } from '#testing/scripted-model.ts';
import type { ScriptedReply } from '#testing/scripted-server.ts';

const delta = (fields: object, finish_reason: string | null = null) => ({
  choices: [{ index: 0, delta: fields, finish_reason }],
});
const piece = (index: number | undefined, id: string | undefined, name: string | undefined, args: unknown) =>
  delta({ tool_calls: [{ index, id, function: { name, arguments: args } }] });
const STOP = delta({}, 'stop');
const _ = undefined;

async function read(reply: ScriptedReply, api = 'chat', stream = true) {
  const { choose } = await scriptedConnection(() => reply, { api });
  return callModel(await choose(), 'Hi', { stream });
}

describe('streamed tool calls', () => {
  it.each<[string, object[]]>([
    [
      'interleaved',
      [
        piece(0, 'a', 'search', '{"q":'),
        piece(1, 'b', 'search', '{"q":'),
        piece(0, _, _, '"x"}'),
        piece(1, _, _, '"y"}'),
      ],
    ],
    [
      'both at index 0',
      [
        piece(0, 'a', 'search', '{"q":'),
        piece(0, _, _, '"x"}'),
        piece(0, 'b', 'search', '{"q":'),
        piece(0, _, _, '"y"}'),
      ],
    ],
    [
      'both at index 0, interleaved',
      [
        piece(0, 'a', 'search', '{"q":'),
        piece(0, 'b', 'search', '{"q":'),
        piece(0, 'a', _, '"x"}'),
        piece(0, 'b', _, '"y"}'),
      ],
    ],
    ['with no index', [piece(_, 'a', 'search', '{"q":'), piece(_, _, _, '"x"}'), piece(_, 'b', 'search', '{"q":"y"}')]],
    ['with no index and empty ids', [piece(_, '', 'search', '{"q":"x"}'), piece(_, '', 'search', '{"q":"y"}')]],
    [
      'at index 0 with no ids',
      [piece(0, _, 'search', ''), piece(0, _, _, '{"q":"x"}'), piece(0, _, 'search', ''), piece(0, _, _, '{"q":"y"}')],
    ],
    ['under one id', [piece(0, 'a', 'search', '{"q":"x"}'), piece(1, 'a', 'search', '{"q":"y"}')]],
    [
      'with the name in every piece',
      [
        piece(0, 'a', 'search', '{"q":'),
        piece(0, 'a', 'search', '"x"}'),
        piece(1, _, 'search', '{"q":'),
        piece(1, _, 'search', '"y"}'),
      ],
    ],
    [
      'with the name in two pieces',
      [piece(0, 'a', 'sea', ''), piece(0, _, 'rch', '{"q":"x"}'), piece(1, 'b', 'search', '{"q":"y"}')],
    ],
    [
      'with a new id on every piece',
      [piece(0, 'a', 'search', '{"q":'), piece(0, 'a2', _, '"x"}'), piece(1, 'b', 'search', '{"q":"y"}')],
    ],
    [
      'opening with empty arguments',
      [piece(0, 'a', 'search', '{}'), piece(0, _, _, '{"q":"x"}'), piece(1, 'b', 'search', '{"q":"y"}')],
    ],
    ['with arguments as an object', [piece(0, 'a', 'search', { q: 'x' }), piece(1, 'b', 'search', { q: 'y' })]],
    [
      'with one sent twice',
      [
        piece(0, 'a', 'search', '{"q":"x"}'),
        piece(0, 'a', 'search', '{"q":"x"}'),
        piece(1, 'b', 'search', '{"q":"y"}'),
      ],
    ],
  ])('keeps two calls apart: %s', async (_name, chunks) => {
    const { calls } = await read({ chunks: [...chunks, STOP] });
    expect(calls.map((call) => `${call.name} ${call.arguments}`)).toEqual(['search {"q":"x"}', 'search {"q":"y"}']);
    expect(new Set(calls.map(({ callId }) => callId).filter(Boolean)).size).toBe(2);
  });

  it('hands on broken arguments as they are, never as empty ones', async () => {
    const { calls } = await read({ chunks: [piece(0, 'a', 'search', '{"q": x'), STOP] });
    expect(calls[0]?.arguments).toBe('{"q": x');
  });
});

describe('streams', () => {
  it('passes over comments, empty chunks and choices with no delta', async () => {
    const noise = [
      ': OPENROUTER PROCESSING\n\n',
      { id: '', choices: [] },
      {},
      'data:\n\n',
      { choices: [{ index: 0 }] },
    ];
    const last = `data: ${JSON.stringify(STOP)}`;
    const chunks = [
      ...noise,
      delta({ content: '合同' }),
      `data: ${JSON.stringify(delta({ content: '有效' }))}\r\n\r\n`,
      last,
    ];
    expect(await read({ chunks })).toMatchObject({ text: '合同有效', streamed: '合同有效' });
  });

  it('reads a whole reply to a streamed request, and a stream to a plain one', async () => {
    expect((await read({ json: { choices: [{ message: { content: 'whole' } }] } })).text).toBe('whole');
    expect((await read({ chunks: [delta({ content: 'pieces' }), STOP] }, 'chat', false)).text).toBe('pieces');
  });

  const half = delta({ content: 'Half' });
  const halfEvent = { type: 'response.output_text.delta', delta: 'Half' };
  it.each<[string, string, ScriptedReply, RegExp]>([
    ['an early close', 'chat', { chunks: [half] }, /before the answer was complete/],
    ['[DONE] with no finish reason', 'chat', { chunks: [half, 'data: [DONE]\n\n'] }, /before the answer was complete/],
    ['a close inside an event', 'chat', { chunks: [half, 'data: {"choi'] }, /broken piece/],
    [
      'a late error',
      'chat',
      { chunks: [half, { error: { message: 'Host died' }, ...delta({}, 'error') }] },
      /Host died/,
    ],
    ['an error after the finish reason', 'chat', { chunks: [half, STOP, { error: 'Host died' }] }, /Host died/],
    ['an error field', 'chat', { chunks: [half, 'error: {"message":"Slot died"}\n\n'] }, /Slot died/],
    ['the finish reason “error”', 'chat', { chunks: [half, delta({}, 'error')] }, /broke off/],
    ['an error as the whole body', 'chat', { json: { error: { message: 'No capacity' } } }, /No capacity/],
    ['the output limit', 'chat', { text: 'Half', cutOff: true }, /cut off/],
    ['a call at the output limit', 'chat', { calls: [{ name: 'search', arguments: '{"q' }], cutOff: true }, /cut off/],
    ['an early close', 'responses', { chunks: [halfEvent] }, /before the answer was complete/],
    ['an error event', 'responses', { chunks: [halfEvent, { type: 'error', message: 'Boom' }] }, /Boom/],
    [
      'response.failed',
      'responses',
      { chunks: [halfEvent, { type: 'response.failed', response: { error: { message: 'Boom' } } }] },
      /Boom/,
    ],
    ['the output limit', 'responses', { text: 'Half', cutOff: true }, /cut off/],
    [
      'a deadline',
      'responses',
      { json: { status: 'incomplete', incomplete_details: { reason: 'reasoning_deadline_exceeded' } } },
      /reasoning_deadline/,
    ],
    ['a queued response', 'responses', { json: { status: 'queued', output: [] } }, /did not finish/],
  ])('takes %s over %s for a failure', async (name, api, reply, message) => {
    await expect(read(reply, api)).rejects.toMatchObject({
      failure: name.includes('output limit') ? 'output-limit' : 'provider',
      message: expect.stringMatching(message),
    });
  });

  it('tries again when a stream closes before it has shown anything', async () => {
    const { choose, server } = await scriptedConnection(() =>
      server.requests.length === 1 ? { chunks: [] } : 'Whole',
    );
    expect(await callModel(await choose())).toMatchObject({ streamed: 'Whole', waits: [{ reason: 'retry' }] });
  });

  it('reports the usage of an answer that was cut off', async () => {
    const { choose } = await scriptedConnection(() => ({ text: 'Half', cutOff: true, usage: { output: 16 } }));
    const paid: number[] = [];
    const model = await choose();
    const watched = { ...model, open: () => model.open({ onUsage: ({ output }) => paid.push(output) }) };
    await expect(callModel(watched)).rejects.toThrow('cut off');
    expect(paid).toEqual([16]);
  });

  it.each(['chat', 'responses'])('leaves usage unknown when %s reports none, and reads a refusal', async (api) => {
    const reply = await read({ refusal: 'No.', usage: null }, api);
    expect(reply.refusal).toBe('No.');
    expect(reply.usage).toBeUndefined();
  });

  it('stops when cancelled in the middle of a stream', async () => {
    const { choose, server } = await scriptedConnection(() => ({ text: 'Half', hang: true }));
    const cancel = new AbortController();
    const call = callModel(await choose(), 'Hi', { signal: cancel.signal });
    await expect.poll(() => server.requests.length).toBe(1);
    cancel.abort(new Error('Cancelled'));
    await expect(call).rejects.toThrow('Cancelled');
  });
});

describe('a reply that does not say what it is', () => {
  const headers = { 'content-type': 'text/plain' };
  it.each<[string, ScriptedReply, boolean]>([
    ['JSON where a stream was asked for', { json: { choices: [{ message: { content: 'Hi' } }] }, headers }, true],
    ['a stream where JSON was asked for', { chunks: [delta({ content: 'Hi' }), STOP], headers }, false],
  ])('is read as %s', async (_name, reply, stream) => {
    expect(await read(reply, 'chat', stream)).toMatchObject({ text: 'Hi' });
  });
});
