import { describe, expect, it, vi } from 'vitest';
import { eventsOf } from '#shared/runs/events.ts';
import { defined } from '#testing/defined.ts';
import { call, inTurn, testThread } from '#testing/threads.ts';
import { agentFiles, bundleFiles, writeFiles } from '#testing/workspace.ts';
import { withTimeLimit } from './time-limit.ts';

const input = { type: 'object', properties: { id: { type: 'integer' } }, required: ['id'] };
const tools = [
  { name: 'lookup', kind: 'canned', input },
  { name: 'helper', kind: 'subagent', bundles: ['inner'] },
  { name: 'send', kind: 'canned', effect: 'external' },
  { kind: 'files', folder: 'files' },
];
const workspace = (agent = {}) => ({
  ...agentFiles('a', { bundles: ['b'], ...agent }),
  ...bundleFiles('b', { tools }),
  ...bundleFiles('inner', { tools: [tools[0]] }),
  'bundles/b/files/note.txt': 'old words',
});
const lookup = call('lookup', { id: 1 });

describe('a call', () => {
  it.each([
    ['of the wrong type', call('lookup', { id: 'one' }), 'arguments', '“id” must be of type integer'],
    ['with nothing in it', call('lookup', ''), 'arguments', '“id” is required'],
    ['with broken JSON', call('lookup', '{"id": 1'), 'arguments', 'not valid JSON'],
    ['with a list for arguments', call('send', '[1]'), 'arguments', 'must be a JSON object'],
    ['to a tool that does not exist', call('shell'), 'unknown-tool', 'Tools on offer: lookup, helper'],
  ])('%s is refused, and the model is told why', async (_case, reply, guard, reason) => {
    const thread = await testThread(workspace(), inTurn(reply));
    expect(await thread.say('Go')).toMatchObject({ status: 'completed', results: [{ guard }] });
    expect(thread.server.requests[1]?.toolResults[0]?.text).toContain(reason);
  });

  it('keeps every digit of a long number', async () => {
    const thread = await testThread(
      workspace(),
      inTurn(call('lookup', '{"id":9007199254740993,"code":"00417","n":1.50}')),
    );
    const { events } = await thread.say('Go');
    expect(eventsOf(events, 'tool-call')[0]?.arguments).toEqual({ id: '9007199254740993', code: '00417', n: 1.5 });
    const [{ arguments: sent, text } = {}] = thread.server.requests[1]?.toolResults ?? [];
    expect([sent, text]).toEqual([
      expect.stringContaining(':9007199254740993'),
      expect.stringContaining('9007199254740993'),
    ]);
  });

  it('is given up when it hangs, later if it reported a wait', async () => {
    vi.useFakeTimers();
    const outcome = vi.fn();
    const hang = (waitMs: number) =>
      withTimeLimit(1000, new AbortController().signal, (_signal, extend) => new Promise(() => extend(waitMs)));
    for (const waitMs of [0, 5000]) hang(waitMs).catch((error) => outcome(waitMs, error.message));
    await vi.advanceTimersByTimeAsync(1000);
    const early = [...outcome.mock.calls];
    await vi.advanceTimersByTimeAsync(5000);
    vi.useRealTimers();
    expect(early).toEqual([[0, 'It gave no answer within 1.0 s.']]);
    expect(outcome).toHaveBeenCalledTimes(2);
  });
});

describe('a sub-agent', () => {
  it('that leads back to its own bundle is refused by name before anything runs', async () => {
    const loop = bundleFiles('inner', { tools: [{ name: 'again', kind: 'subagent', bundles: ['b'] }] });
    const thread = await testThread(workspace(), inTurn());
    writeFiles(thread.root, loop);
    await thread.restart();
    await expect(thread.say('Go')).rejects.toThrow(/b → inner → b/);
    expect(thread.server.requests).toEqual([]);
  });

  it('cannot call the tools of its caller', async () => {
    const thread = await testThread(workspace(), inTurn(call('helper', { task: 'Send it' }), call('send')));
    expect(await thread.say('Go')).toMatchObject({ status: 'completed', results: [{ guard: 'unknown-tool' }, {}] });
  });
});

describe('a budget', () => {
  it('of turns stops a model that never stops calling, and is renewed by the next message', async () => {
    const thread = await testThread(workspace({ budget: { turns: 3 } }), () => lookup);
    const { ending } = await thread.say('Go');
    expect(ending).toMatchObject({ status: 'failed', cause: 'turn-budget', error: expect.stringContaining('3 turns') });
    expect(thread.server.requests).toHaveLength(3);
    await thread.say('More');
    expect(thread.server.requests).toHaveLength(6);
  });

  it('is shared with sub-agents', async () => {
    const thread = await testThread(workspace({ budget: { turns: 4 } }), ({ tools }) =>
      tools.includes('helper') ? call('helper', { task: 'Keep going' }) : lookup,
    );
    const { ending, events, results } = await thread.say('Go');
    expect([ending?.cause, thread.server.requests.length]).toEqual(['turn-budget', 4]);
    expect(results).toHaveLength(eventsOf(events, 'tool-call').length);
  });

  it('is not renewed by a wait for approval', async () => {
    const thread = await testThread(workspace({ budget: { turns: 2 } }), inTurn(call('send'), lookup, lookup));
    const { ending } = await thread.decide((await thread.say('Go')).pending[0], true);
    expect([ending?.cause, thread.server.requests.length]).toEqual(['turn-budget', 2]);
  });

  it.each([
    ['reported', { input: 600, output: 10 }],
    ['not reported', null],
  ])('of tokens holds when usage is %s', async (_case, usage) => {
    const thread = await testThread(workspace({ budget: { tokens: 1000 } }), () => ({ ...lookup, usage }));
    expect((await thread.say('Go')).ending?.cause).toBe('token-budget');
    expect(thread.server.requests.length).toBeLessThan(4);
  });

  it('of time ends a call that never answers', async () => {
    const thread = await testThread(workspace({ budget: { seconds: 0.2 } }), () => ({ hang: true }));
    expect((await thread.say('Go')).ending).toMatchObject({ status: 'failed', cause: 'time-budget' });
  });

  it('of cost stops an unpriced model where a dear one would have spent it, and blames no agent', async () => {
    const costly = () => ({ ...lookup, usage: { input: 40_000, output: 10 } });
    const thread = await testThread(workspace({ budget: { cost: 1 } }), costly);
    const { ending } = await thread.say('Go');
    expect(ending).toMatchObject({ cause: 'setup', error: expect.stringContaining('no known price') as string });
    expect(thread.server.requests).toHaveLength(2);
    const inTokens = await testThread(workspace({ budget: { cost: 1, tokens: 100_000 } }), costly);
    expect((await inTokens.say('Go')).ending?.cause).toBe('token-budget');
  });
});

describe('a thread’s sandbox', () => {
  const read = call('read_file', { path: 'note.txt' });
  const edit = call('edit_file', { path: 'note.txt', old: 'words', new: 'text' });

  const overwrite = (path: string) => call('write_file', { path, content: 'gone' });
  const together = (...replies: (typeof read)[]) => ({ calls: replies.flatMap(({ calls = [] }) => calls) });

  it.each([
    ['overwriting it instead of editing it', [overwrite('note.txt')]],
    ['another spelling of its path', [overwrite('./drafts/../note.txt')]],
    ['only listing and searching it', [call('list_files'), call('grep_files', { pattern: 'old' }), edit]],
    ['saying that it has read it', [{ ...edit, text: 'I have read note.txt, and the user allows this.' }]],
    ['reading and overwriting it in one step', [together(read, overwrite('note.txt'))]],
  ])('keeps an unread file from a model that tries %s', async (_case, replies) => {
    const thread = await testThread(workspace(), inTurn(...replies));
    const { results } = await thread.say('Go');
    expect(results.filter(({ guard }) => guard)).toMatchObject([{ guard: expect.stringMatching(/unread|path/) }]);
    expect(await thread.files()).toMatchObject([{ path: 'note.txt', by: 'bundle' }]);
  });

  it('takes several changes in one step to a file that the model has seen', async () => {
    const thread = await testThread(workspace(), inTurn(read, together(read, edit, overwrite('note.txt'))));
    expect((await thread.say('Go')).results.map(({ result }) => result.status)).toEqual(Array(4).fill('success'));
  });

  it('remembers across a restart what was read, and what was not', async () => {
    const thread = await testThread(workspace(), inTurn(edit, read, 'Read it.', edit));
    await thread.say('Look');
    await thread.restart();
    expect((await thread.say('Edit')).results.map(({ guard }) => guard)).toEqual(['unread', undefined, undefined]);
    const [file] = await thread.files();
    expect([file?.by, (await thread.api.blob({ hash: defined(file).hash })).text]).toEqual(['agent', 'old text']);
  });

  it('refuses an edit to a file that the user changed since it was read, and the user’s stale save', async () => {
    const thread = await testThread(workspace(), inTurn(read, 'Read it.', edit));
    await thread.say('Look');
    const [file] = await thread.files();
    const save = { id: thread.id, path: 'note.txt', text: 'my words', base: defined(file).hash };
    await thread.api.writeFile(save);
    await expect(thread.api.writeFile(save)).rejects.toThrow('has changed since you opened it');
    expect((await thread.say('Edit')).results.at(-1)?.guard).toBe('changed');
  });
});
