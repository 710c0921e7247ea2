import { describe, expect, it, onTestFinished } from 'vitest';
import { findRunErrors } from '#engine/check/run-errors.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { evalStudio, oneBundle } from '#testing/evals.ts';
import { obedient } from '#testing/hosting.ts';
import { startLocalServer } from '#testing/local-server.ts';
import { type Files, writeFiles } from '#testing/workspace.ts';

const bind = { customer: 'customer' };
const input = {
  type: 'object',
  properties: { customer: { type: 'integer' }, order: { type: 'string' } },
  required: ['customer', 'order'],
  additionalProperties: false,
};
const echo = { kind: 'script', name: 'echo', input, bind, code: 'return args;' };
const orders = { kind: 'table', name: 'orders', file: 'orders.csv', bind };
const letters = { kind: 'knowledge', name: 'letters', folder: 'letters', bind };
const DATA: Files = {
  'bundles/tax/orders.csv': 'Customer,item\nC-1,lamp\nc-1,sofa\nC-12,desk\n,stool\n',
  'bundles/tax/letters/mine.md': '---\nCustomer: C-1\n---\nA letter about the lamp.',
  'bundles/tax/letters/theirs.md': '---\ncustomer: C-12\n---\nA letter about the desk.',
  'bundles/tax/letters/all.md': "---\ncustomer: '*'\n---\nA letter to everybody.",
  'bundles/tax/letters/theirs-broken.pdf': 'no PDF',
};

async function studioWith(tools: object[], cases: object[] = []) {
  const studio = await evalStudio({ ...oneBundle(cases, { tools }), ...DATA }, obedient, { trustAll: true });
  async function say(text: string, context?: Record<string, string | number>) {
    const { id } = await studio.api.threads.create({ agent: 'assistant', options: { context } });
    await studio.api.threads.send({ id, text });
    await expect
      .poll(async () => (await studio.api.threads.get({ id })).status, { interval: 20, timeout: 20_000 })
      .not.toBe('running');
    const events = await studio.api.threads.events({ id });
    return {
      events,
      answer: eventsOf(events, 'completion').at(-1)?.output,
      result: eventsOf(events, 'tool-result').at(-1),
    };
  }
  return { ...studio, say };
}

describe('a run’s context', () => {
  it('fills an argument that the model neither sees nor can set', async () => {
    const { say, server } = await studioWith([echo]);
    const { result } = await say('echo {"order":"A1","customer":2,"CUSTOMER":3}', { customer: '17' });
    expect(result?.result.payload).toEqual({ order: 'A1', customer: 17 });
    expect(JSON.stringify(server.requests[0].body.tools)).not.toContain('customer');
  });

  it('reaches a request’s address as text, and an approval shows it', async () => {
    const shop = await startLocalServer();
    onTestFinished(shop.close);
    const account = { kind: 'http', name: 'account', url: `${shop.url}/customers/{customer}`, bind };
    const { say } = await studioWith([account, { ...echo, policy: 'ask' }]);
    await say('account {"Customer":"other"}', { customer: 'a/b?c' });
    expect(shop.requests.map(({ url }) => url)).toEqual(['/customers/a%2Fb%3Fc']);
    const { events } = await say('echo {"order":"A1","customer":2}', { customer: 17 });
    expect(events.slice(-3)).toMatchObject([
      { arguments: { customer: 17 } },
      { type: 'approval' },
      { status: 'waiting' },
    ]);
  });

  it('narrows a table and a search to exactly its value', async () => {
    const { say } = await studioWith([orders, letters]);
    const context = { customer: 'C-1' };
    expect((await say('orders', context)).result?.result.payload).toEqual({
      total: 1,
      rows: [{ Customer: 'C-1', item: 'lamp' }],
    });
    expect((await say('orders {"where":{"Customer":"C-12"}}', context)).result?.result.payload).toEqual({
      total: 0,
      rows: [],
    });
    const { answer } = await say('letters {"query":"letter desk"}', context);
    expect(answer).toMatch(/lamp.*everybody|everybody.*lamp/);
    expect(answer).not.toMatch(/desk|theirs/);
  });

  it('shows nobody a document whose owner is not stated, and names it', async () => {
    const { say, root, studio } = await studioWith([letters]);
    writeFiles(root, { 'bundles/tax/letters/dropped.txt': 'A letter about the sofa.' });
    const named = /dropped\.txt.*“\*”/;
    await expect(say('letters {"query":"sofa"}', { customer: 'C-1' })).rejects.toThrow(named);
    expect((await findRunErrors(studio)).map(({ message }) => message)).toEqual([expect.stringMatching(named)]);
  });

  it('refuses every bound call while it lacks the value', async () => {
    const { say } = await studioWith([echo, orders, letters]);
    for (const text of ['echo {"order":"A1","customer":2}', 'orders', 'letters {"query":"letter"}']) {
      expect((await say(text, { customer: ' ' })).result).toMatchObject({
        guard: 'context',
        result: { status: 'failure' },
      });
    }
  });

  it.each([echo, orders, letters])('stops a $kind whose binding is misspelt', async (tool) => {
    const { say } = await studioWith([{ ...tool, bind: { costumer: 'customer' } }]);
    await expect(say('Hi', { customer: 'C-1' })).rejects.toThrow('“costumer”');
  });

  it('stops a server whose resources would get round it', async () => {
    const { say } = await studioWith([{ kind: 'mcp', name: 'crm', command: 'unused', resources: true, bind }]);
    await expect(say('Hi', { customer: 'C-1' })).rejects.toThrow('resources cannot be held to the context');
  });

  it('is checked before anything runs', async () => {
    const { studio } = await studioWith([{ ...echo, bind: { costumer: 'customer' } }]);
    expect(await findRunErrors(studio)).toMatchObject([
      { message: expect.stringContaining('is no argument of echo') as string },
    ]);
  });

  it('is set by a case, and a trial is not reused for another', async () => {
    const cases = (customer: string) => [
      { id: 'mine', input: 'orders', context: { customer }, expect: [{ contains: 'lamp' }] },
    ];
    const { evaluate, root } = await studioWith([orders], cases('C-1'));
    const score = async () => (await evaluate({ plan: 'baseline', trials: 1 })).suites[0]?.score;
    expect(await score()).toBe(1);
    writeFiles(root, oneBundle(cases('C-12'), { tools: [orders] }));
    expect(await score()).toBe(0);
  });
});
