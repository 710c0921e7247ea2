import { describe, expect, test } from 'vitest';
import { citationsOf, sourcesOf } from '#shared/present/citations.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { spansOf } from '#shared/runs/spans.ts';
import { CANCEL_ORDER, GET_ORDER, shopFiles } from '../../testing/shop.ts';
import { call } from '../../testing/threads.ts';
import { testWorkflow } from '../../testing/workflows.ts';
import { agentFiles, bundleFiles } from '../../testing/workspace.ts';

const say = (id: string, message: string, more: object = {}) => ({ id, agent: 'a', message, ...more });
const fields = (properties: object) => ({ output: { type: 'object', properties } });
const DOCS = {
  ...bundleFiles('docs', { tools: [{ kind: 'files', folder: 'files' }] }),
  'bundles/docs/files/a.md': 'Rent is 9.',
};

describe('the steps of a workflow', () => {
  test('fill a name in once, and stand in the trace above what they did', async () => {
    const run = await testWorkflow({
      inputs: { topic: {}, secret: { default: 's' } },
      steps: [say('one', 'On {{topic}}'), say('two', '{{one}}!')],
    });
    const { value, events } = await run.start({ inputs: { topic: '{{secret}} $&' } });
    expect(value).toBe('On {{secret}} $&!');
    expect(run.server.requests.map(({ messages }) => messages.length)).toEqual([1, 1]);
    const rows = spansOf(events).map(({ kind, depth }) => `${depth} ${kind}`);
    expect(rows.slice(1, 6)).toEqual(['0 step', '1 message', '1 model', '1 message', '0 step']);
  });

  test.each([
    [{}, 5],
    [{ limit: 2 }, 2],
  ])('hand on the text of a search’s best passages, and not all its pages: %j', async (more, count) => {
    const notes = Array.from({ length: 12 }, (_, n) => [`bundles/law/notes/${n}.md`, `Rent number ${n} is due.`]);
    const run = await testWorkflow(
      { steps: [{ id: 'found', tool: 'law/search', with: { query: 'rent', ...more } }, say('memo', '{{found}}')] },
      {
        ...bundleFiles('law', { tools: [{ kind: 'knowledge', name: 'search', folder: 'notes' }] }),
        ...Object.fromEntries(notes),
      },
    );
    expect(String((await run.start()).value).match(/Rent number \d+ is due/g)).toHaveLength(count);
  });

  test('ask again for an answer of the wrong type, and branch on the right one', async () => {
    const branch = {
      id: 'size',
      if: { value: '{{sum}}', over: 100 },
      then: [say('big', 'big')],
      else: [say('small', 'small')],
    };
    const run = await testWorkflow({ steps: [{ id: 'sum', ask: 'How much?', type: 'number' }, branch] });
    expect((await run.start()).status).toBe('waiting');
    await expect(run.respond({ answer: 'plenty' })).rejects.toThrow('must be a number');
    expect(await run.respond({ answer: '99,5' })).toMatchObject({ status: 'completed', value: 'small' });
  });

  test('end at a declined approval, and otherwise give the work before it', async () => {
    const run = await testWorkflow({
      steps: [say('draft', 'Memo'), { id: 'ok', approve: 'Send?', show: '{{draft}}' }],
    });
    await run.start();
    expect(await run.respond({ approved: false })).toMatchObject({
      status: 'cancelled',
      error: 'Ok: It was declined.',
    });
    await run.start();
    expect(await run.respond({ approved: true })).toMatchObject({ status: 'completed', value: 'Memo' });
  });

  test('repeat with the round before in reach, up to a limit', async () => {
    const loop = (limit: number) => ({
      steps: [
        {
          id: 'loop',
          repeat: [say('draft', '{{previous.draft}}{{round}}')],
          until: { value: '{{draft}}', contains: 3 },
          limit,
        },
        { id: 'ok', approve: '{{draft}}' },
      ],
      result: '{{draft}}',
    });
    const run = await testWorkflow(loop(3));
    await run.start();
    expect((await run.respond({ approved: true })).value).toBe('123');
    expect(run.server.requests).toHaveLength(3);
    expect(await (await testWorkflow(loop(2))).start()).toMatchObject({
      status: 'failed',
      error: expect.stringContaining('After 2 rounds') as string,
    });
  });

  test('work on items at once, keep their order, and try only the failed one again', async () => {
    const each = {
      id: 'rows',
      for_each: '{{names}}',
      parallel: 3,
      steps: [say('one', '{{item}}', fields({ n: { type: 'number' } }))],
      collect: { name: '{{item}}', n: '{{one.n}}' },
    };
    const allThere = Promise.withResolvers<void>();
    let calls = 0;
    const run = await testWorkflow({ inputs: { names: { type: 'list' } }, steps: [each] }, {}, async ({ messages }) => {
      const name = messages[0]?.text ?? '';
      if (++calls === 3) allThere.resolve();
      await allThere.promise;
      return name === 'bb' && messages.length === 1 ? 'No JSON' : JSON.stringify({ n: name.length });
    });
    expect((await run.start({ inputs: { names: '- a\r\n- bb\r\n\r\n- ccc' } })).status).toBe('failed');
    expect((await run.resume()).value).toEqual([
      { name: 'a', n: 1 },
      { name: 'bb', n: 2 },
      { name: 'ccc', n: 3 },
    ]);
    expect(calls).toBe(4);
  });

  test('load a bundle for one step only, and carry its files and citations on', async () => {
    const steps = [
      say('find', 'find', { bundles: ['docs'] }),
      { id: 'ok', approve: 'Go on?' },
      { id: 'back', tool: 'docs/read_file', with: { path: 'new.md' } },
      say('memo', '{{find}} {{back.content}}'),
    ];
    const run = await testWorkflow({ steps }, DOCS, ({ user, toolResults: [read, written] }) => {
      if (user !== 'find') return user;
      if (!read) return call('read_file', { path: 'a.md' });
      return written
        ? `Nine [${/src-\w+/.exec(read.text)?.[0]}]`
        : call('write_file', { path: 'new.md', content: 'Kept.' });
    });
    await run.start();
    await run.restart();
    const { value, events } = await run.respond({ approved: true });
    expect(value).toMatch(/Kept\.$/);
    expect(citationsOf(String(value), sourcesOf(events))).toMatchObject([{ source: { passage: 'Rent is 9.' } }]);
    expect(run.server.requests.at(-1)?.tools).toEqual([]);
  });

  test('do not let an agent change a file that only an earlier step has read', async () => {
    const steps = [{ id: 'read', tool: 'docs/read_file', with: { path: 'a.md' } }, say('write', 'write')];
    const run = await testWorkflow(
      { steps },
      { ...DOCS, ...agentFiles('a', { bundles: ['docs'] }) },
      ({ toolResults }) => (toolResults.length > 0 ? 'Done.' : call('write_file', { path: 'a.md', content: '' })),
    );
    expect(eventsOf((await run.start()).events, 'tool-result').at(-1)?.guard).toBe('unread');
  });

  test('read a long result to its end, from a file that the user gave', async () => {
    const text = 'A line of a long contract.\n'.repeat(4500);
    const steps = [{ id: 'read', tool: 'docs/read_file', with: { path: '{{papers.0}}' } }];
    const run = await testWorkflow({ inputs: { papers: { type: 'files' } }, steps, result: '{{read.content}}' }, DOCS);
    const files = [
      { input: 'papers', name: '合同.txt', mediaType: 'text/plain', base64: Buffer.from(text).toString('base64') },
    ];
    expect((await run.start({ files })).value).toBe(text);
  });

  test('call a tool under its guards and policy, on records that carry on', async () => {
    const shop = shopFiles('a', [GET_ORDER, { ...CANCEL_ORDER, policy: 'ask', after: ['get_order'] }]);
    const [get, cancel] = ['get_order', 'cancel_order'].map((name) => ({ tool: `desk/${name}`, with: { id: 'A1' } }));
    const blind = await testWorkflow({ steps: [{ id: 'cancel', ...cancel }] }, shop);
    expect((await blind.start()).error).toContain('runs only after get_order');
    const run = await testWorkflow(
      {
        steps: [
          { id: 'before', ...get },
          { id: 'cancel', ...cancel },
          { id: 'ok', approve: 'On?' },
          { id: 'after', ...get },
        ],
      },
      shop,
    );
    expect((await run.start()).waits).toMatchObject([{ kind: 'approval', call: { tool: 'cancel_order' } }]);
    await run.respond({ approved: true });
    expect(JSON.stringify((await run.respond({ approved: true })).value)).toContain('cancelled');
  });

  test('give a tool a text as it was written, and a number where it wants one', async () => {
    const group = (properties: object) => ({ type: 'object', properties });
    const lines = { type: 'array', items: group({ sum: { type: ['number', 'null'] } }) };
    const input = group({ phone: { type: 'string' }, version: { type: 'string' }, lines });
    const run = await testWorkflow(
      {},
      {
        ...bundleFiles('b', { tools: [{ kind: 'script', name: 'echo', input, code: 'return args;' }] }),
        'workflows/w.yaml':
          'steps: [{ id: a, tool: b/echo, with: { phone: +4930123, version: 1.10, lines: [{ sum: 12.50 }] } }]',
      },
    );
    expect((await run.start()).value).toEqual({ phone: '+4930123', version: '1.10', lines: [{ sum: 12.5 }] });
  });

  test('stop at a field that a result does not have', async () => {
    const steps = [{ id: 'read', tool: 'docs/read_file', with: { path: 'a.md' } }, say('memo', '{{read.text}}')];
    const run = await testWorkflow({ steps }, DOCS);
    expect((await run.start()).error).toMatch(/^Memo: “read” has no field “text”. It has path/);
  });

  test('pass an agent’s own question to the person', async () => {
    const files = {
      ...bundleFiles('ask', { tools: [{ kind: 'ask', name: 'ask_user' }] }),
      ...agentFiles('a', { bundles: ['ask'] }),
    };
    const run = await testWorkflow(
      { steps: [say('one', 'Go')] },
      files,
      ({ toolResults: [given] }) => given?.text ?? call('ask_user', { question: 'Who?' }),
    );
    await run.start();
    expect((await run.respond({ answer: 'Ada' })).value).toContain('Ada');
  });
});
