import { describe, expect, it } from 'vitest';
import { readCases } from '#testing/case-files.ts';
import { evalStudio, oneBundle } from '#testing/evals.ts';
import { SUPPORT_TOPICS, supportLog } from '#testing/support-log.ts';
import { threadsOf } from '../../threads/threads.ts';
import { exportShared } from '../sharing/export.ts';
import { logFormat } from './read-log.ts';

const lines = (...items: unknown[]) => items.map((item) => JSON.stringify(item)).join('\n');
const user = (content: unknown) => ({ role: 'user', content });
const bot = (content: unknown, more = {}) => ({ role: 'assistant', content, ...more });

describe('one conversation', () => {
  const [asked, args, result] = [
    'Where is A17? I am ann@mail.example',
    '{"id":"A17","mail":"ann@mail.example","page":1}',
    '{"to":"ann@mail.example"}',
  ];
  const rest = [
    bot('In Oslo.'),
    user('Refund it'),
    bot('No.', { feedback: { rating: 'down', comment: 'Rude' } }),
    user('Why?'),
    bot('Because.'),
  ];
  const attributes = (fields: object) =>
    Object.entries(fields).map(([key, value]) => ({ key, value: { stringValue: value } }));
  const span = (traceId: string, start: number, fields: object, events: object[] = []) => ({
    traceId,
    spanId: `s${start}`,
    startTimeUnixNano: String(start),
    attributes: attributes({ 'session.id': 'c1', ...fields }),
    events: events.map((event) => ({ attributes: attributes(event) })),
  });
  const numbered = (side: string, messages: { role: string; content: unknown }[]) =>
    Object.fromEntries(
      messages.flatMap((message, at) =>
        Object.entries(message).map(([key, value]) => [`gen_ai.${side}.${at}.${key}`, value]),
      ),
    );
  const spans = [
    span(
      't2',
      3,
      {
        ...numbered('prompt', [user(asked), bot('In Oslo.'), user('Refund it')]),
        ...numbered('completion', [bot('No.')]),
      },
      [{ 'gen_ai.evaluation.score.label': 'thumbs_down', 'gen_ai.evaluation.explanation': 'Rude' }],
    ),
    span('t1', 1, {
      'gen_ai.tool.name': 'track',
      'gen_ai.tool.call.arguments': args,
      'gen_ai.tool.call.result': result,
    }),
    span('t1', 2, {
      'gen_ai.input.messages': JSON.stringify([{ role: 'user', parts: [{ type: 'text', content: asked }] }]),
      'gen_ai.output.messages': JSON.stringify([{ role: 'assistant', parts: [{ type: 'text', content: 'In Oslo.' }] }]),
    }),
  ];
  const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;

  it.each([
    [
      'OpenAI’s messages',
      'a.jsonl',
      lines({
        id: 'c1',
        messages: [
          user(asked),
          bot('One moment.', { tool_calls: [{ id: 'x', function: { name: 'track', arguments: args } }] }),
          { role: 'tool', tool_call_id: 'x', content: result },
          ...rest,
        ],
      }),
    ],
    [
      'Anthropic’s blocks',
      'a.json',
      JSON.stringify({
        data: [
          {
            session_id: 'c1',
            messages: [
              user([{ type: 'text', text: asked }]),
              bot([
                { type: 'thinking', thinking: 'Hm' },
                { type: 'tool_use', id: 'x', name: 'track', input: JSON.parse(args) },
              ]),
              user([{ type: 'tool_result', tool_use_id: 'x', content: result }]),
              ...rest,
            ],
          },
        ],
      }),
    ],
    [
      'a row for each message, out of order',
      'a.csv',
      [
        'Conversation ID,Sent at,Sender,Message,Tool name,Tool arguments,Thumbs,Comment',
        'c1,2027-03-01 10:04,Bot,No.,,,👎,Rude',
        `c1,2027-03-01 10:00,Customer,${asked},,,,`,
        `c1,2027-03-01 10:01,Tool,${quoted(result)},track,${quoted(args)},,`,
        'c1,2027-03-01 10:02,Bot,In Oslo.,,,,',
        'c1,2027-03-01 10:03,Customer,Refund it,,,,',
      ].join('\n'),
    ],
    ['OTLP', 'a.json', lines({ resourceSpans: [{ scopeSpans: [{ spans }] }] })],
  ])('gives the same case from %s', async (_format, name, content) => {
    const mail = 'person1@example.com';
    expect((await readCases({ [name]: content })).cases).toEqual([
      {
        id: 'c1',
        input: [`Where is A17? I am ${mail}`, 'Refund it'],
        expect: [
          { answer: 'In Oslo.', turn: 1 },
          { calls: { tool: 'track', with: { id: 'A17', mail } } },
          { judge: expect.stringMatching(/voted down.*"No\.".*"Rude"/s) },
        ],
        logged: {
          source: name,
          conversations: 1,
          feedback: 'down',
          comment: 'Rude',
          rejected: 'No.',
          calls: [{ turn: 1, tool: 'track', with: { id: 'A17', mail, page: 1 }, result: { to: mail } }],
        },
      },
    ]);
  });
});

describe('a reply that was voted down', () => {
  const good = { messages: [user('Fee?'), bot('Five.')], rating: 5 };

  it.each([
    [{ rating: 1 }],
    [{ thumbs_up: false }],
    [{ thumbs_down: true }],
    [{ feedback: -1 }],
    [{ metadata: { user_feedback: 'Not helpful' } }],
    [{ feedback: [{ message_index: 1, value: 0 }] }],
    [{ label: false }],
  ])('by %j is not expected', async (vote) => {
    const { cases } = await readCases({
      'a.jsonl': lines(good, { messages: [user('Rate?'), bot('Seven.')], ...vote }),
    });
    expect(cases.map(({ expect, logged }) => [logged?.feedback, ...expect.flatMap(Object.keys)])).toEqual([
      ['up', 'answer'],
      ['down', 'judge'],
    ]);
  });

  it('is not expected of somebody who got it and did not vote, nor is one whose feedback is unclear', async () => {
    const { bare, skipped } = await readCases({
      'a.csv': 'question,response,feedback\nRate?,Seven.,\nRate?,Seven.,down\nFee?,Five.,hmm',
    });
    expect(bare).toEqual([['Rate?', { judge: expect.any(String) }]]);
    expect(skipped.map(({ row }) => row)).toEqual([2, 4]);
  });

  it('gives way to a correction', async () => {
    const file = lines({ messages: [user('Rate?'), bot('Seven.', { feedback: { score: 0, correction: 'Nine.' } })] });
    expect((await readCases({ 'a.jsonl': file })).bare).toEqual([['Rate?', { answer: 'Nine.' }]]);
  });
});

describe('a large log', () => {
  const log = supportLog(800);
  const file = { 'a.jsonl': log.map(({ line }) => line).join('\n') };

  it('becomes a few cases that count every conversation, miss no topic and show nobody’s data', async () => {
    const result = await readCases(file, { groups: 40 });
    const groups = result.log?.groups ?? [];
    expect(groups.reduce((total, { count }) => total + count, 0)).toBe(800);
    const others = groups.filter(({ toRepair }) => !toRepair);
    expect(others.length).toBeLessThanOrEqual(40);
    expect(new Set(others.map(({ row }) => log[row - 1].topic)).size).toBe(SUPPORT_TOPICS);
    expect(JSON.stringify(result)).not.toMatch(/@mail\.example|4111|7946|23125|\(415\)/);
  });

  it('can be taken whole and as written', async () => {
    const { cases } = await readCases(file, { groups: 0, mask: false, calls: false });
    expect(cases).toHaveLength(800);
    expect(JSON.stringify(cases)).toContain('@mail.example');
    expect(cases.flatMap(({ expect }) => expect).filter((check) => 'calls' in check)).toEqual([]);
  });
});

it('reads the studio’s own exports', async () => {
  const bundle = oneBundle([{ id: 'a', input: 'Rate?', expect: [{ contains: '7' }] }], {
    tools: [{ kind: 'canned', name: 'find' }],
  });
  const { api, studio, evaluate } = await evalStudio(bundle, ({ toolResults }) =>
    toolResults.length > 0 ? 'Five.' : { calls: [{ name: 'find', arguments: {} }] },
  );
  const { id } = await api.threads.create({ agent: 'assistant' });
  await api.threads.send({ id, text: 'Fee?' });
  await threadsOf(studio).settled(id);
  const reimported = async (kind: 'thread' | 'eval', of: string, format: string) => {
    const { name, text } = await exportShared(studio, {
      kind,
      id: of,
      format,
      include: { prompts: true, toolData: true },
    });
    return (await readCases({ [name]: text })).bare;
  };
  for (const format of ['json', 'otlp']) {
    expect(await reimported('thread', id, format)).toEqual([['Fee?', { answer: 'Five.' }, { calls: 'find' }]]);
  }
  const run = await evaluate({ plan: 'baseline', trials: 2 });
  expect(await reimported('eval', run.id, 'csv')).toEqual([['Rate?', { judge: expect.stringContaining('"Five."') }]]);
  await expect(reimported('eval', run.id, 'json')).rejects.toThrow('Export the eval as CSV');
});

it.each([
  ['role,message\ncustomer,Fee?', {}],
  ['question,answer,feedback\nFee?,,check the wording', { log: false }],
])('reads %j as plain cases', async (text, options) => {
  expect((await readCases({ 'a.csv': text }, options)).bare).toEqual([['Fee?']]);
});

it('leaves a test set whose inputs are chats as it is', async () => {
  const file = lines({ prompt: [user('Is 4155550134 even?')], answer: 'Yes' });
  expect((await readCases({ 'a.jsonl': file })).bare).toEqual([['Is 4155550134 even?', { answer: 'Yes' }]]);
});

it.each([
  { reference_id: 'R-1' },
  { target_language: 'de' },
  { expected_delivery: 'Monday' },
  { gold_member: true },
  { reference: 'TCK-1042' },
])('masks a log that has %j', async (fields) => {
  const [asked, replied] = [user('I am ann@mail.example'), bot('Hello.')];
  const chats = lines({ messages: [asked, replied], ...fields });
  const rows = lines(...[asked, replied].map((message) => ({ ...message, ...fields })));
  for (const file of [chats, rows]) {
    expect((await readCases({ 'a.jsonl': file })).bare).toEqual([['I am person1@example.com', { answer: 'Hello.' }]]);
  }
});

it.each([
  { messages: [user('Hi'), bot('Hello.'), user('Fee?'), bot('Six.')], reference: 'Five.' },
  { messages: [user('Hi'), bot('Hello.'), user('Fee?'), bot('Six.')], 'Expected output': 'Five.' },
  { messages: [user('Hi'), bot('Hello.'), user('Fee?')], target_sql: 'Five.' },
])('takes %j for a test set', (item) => {
  expect(logFormat([{ row: 1, item }])).toBeUndefined();
});

it('says why traces without content give no cases', async () => {
  const file = lines({ resourceSpans: [{ scopeSpans: [{ spans: [{ traceId: 't', spanId: 's' }] }] }] });
  await expect(readCases({ 'a.json': file })).rejects.toThrow('holds no messages');
});
