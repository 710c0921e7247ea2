import { describe, expect, it } from 'vitest';
import { callModel } from '#testing/scripted-model.ts';
import { testStudio } from '#testing/studio.ts';
import { chooseModel } from '../choose.ts';
import { fillArguments } from './arguments.ts';
import { quoteResult } from './quote.ts';

const tool = (name: string, description: string) => ({
  type: 'function' as const,
  name,
  description,
  parameters: { type: 'object' },
  strict: false,
});
const tools = [
  tool('send_email', 'Sends a message.'),
  tool('get_rate', 'Returns the rate for one tax.'),
  tool('find', '查找合同条款'),
  tool('load_bundle', ''),
];

async function ask(input: Parameters<typeof callModel>[1], systemInstructions = '') {
  return callModel(await chooseModel(testStudio().host, 'dry-run'), input, { tools, systemInstructions });
}

describe('Dry run', () => {
  it('picks a tool by its words, quotes the result, and does the same every time', async () => {
    const first = await ask('What are the tax rates?');
    expect(first.calls).toMatchObject([{ name: 'get_rate' }]);
    expect(await ask('What are the tax rates?')).toEqual(first);
    expect(await ask(first.history)).toMatchObject({ calls: [], text: 'From **get rate**:\n\nfound', cost: 0 });
  });

  it('reads Chinese, and says when no tool fits', async () => {
    expect((await ask('合同的期限是多久？')).calls).toMatchObject([{ name: 'find' }]);
    expect(await ask('Hello there')).toMatchObject({ calls: [], text: expect.stringContaining('no tool that fits') });
  });

  it('loads the on-demand bundle that fits', async () => {
    const prompt = 'Call load_bundle with an id:\n- travel: Books trips.\n- leave: Holiday allowances.';
    expect((await ask('My holiday allowance?', prompt)).calls).toMatchObject([
      { name: 'load_bundle', arguments: '{"id":"leave"}' },
    ]);
  });

  it('fills arguments from the request and from earlier results', () => {
    const text = { type: 'string' };
    const properties = {
      tax: { enum: ['income', 'vat'] },
      amount: { type: 'number' },
      to: text,
      title: text,
      path: text,
      ticket: text,
      note: text,
    };
    const schema = { properties, required: ['tax', 'amount', 'to', 'title', 'path', 'ticket'] };
    expect(
      fillArguments(schema, 'Mail the VAT on 1,200.50 as “Q3 bill” to a@b.example', [{ payload: { ticket: 'T-7' } }]),
    ).toMatchObject({
      tax: 'vat',
      amount: 1200.5,
      to: 'a@b.example',
      title: 'Q3 bill',
      ticket: 'T-7',
    });
    expect(fillArguments({ properties: { path: text, note: text } }, 'Open notes/plan.md please', [])).toEqual({
      path: 'notes/plan.md',
    });
    expect(fillArguments({ properties: { expression: text } }, 'Calculate (2 + 2)*1.5.', [])).toEqual({
      expression: '(2 + 2)*1.5',
    });
  });

  it.each([
    [
      { status: 'success', sources: [{ id: 's1', location: 'a.md', passage: 'Notice is\n30 days.' }] },
      '> Notice is 30 days. [s1]',
    ],
    [
      { status: 'success', sources: [{ id: 's1', location: 'fees.csv', passage: 'fee | days\n90 | 30' }] },
      '| fee | days |\n| --- | --- |\n| 90 | 30 |\n\n[s1]',
    ],
    [
      { status: 'success', sources: [{ id: 's1', title: 'Law', location: 'a.md', passage: '# Law\n## Fees\nNone.' }] },
      '> **Fees.** None. [s1]',
    ],
    [{ status: 'success', payload: { rows: [{ unitPrice: 'a|b' }] } }, '| unit price |\n| --- |\n| a\\|b |'],
    [
      { status: 'success', payload: { rows: [{ fee: 9 }] }, sources: [{ id: 's1' }] },
      '| fee |\n| --- |\n| 9 |\n\nSource: [s1]',
    ],
    [{ status: 'success', payload: { tax_rate: '19%' } }, '- tax rate: 19%'],
    [{ status: 'failure', error: 'No such file.' }, 'It failed: No such file.'],
  ])('quotes a result readably: %j', (result, body) => {
    expect(quoteResult('look_up', JSON.stringify(result))).toBe(`From **look up**:\n\n${body}`);
  });
});
