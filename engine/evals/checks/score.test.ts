import { describe, expect, it, vi } from 'vitest';
import { hashOf } from '#runtime/base/hash.ts';
import type { EventBody, RunEvent } from '#shared/runs/events.ts';
import type { Check } from '#shared/workspace/suite.ts';
import { readJudgement, reviewKey } from './judge.ts';
import { mismatchOf } from './patterns.ts';
import { scoreTrial, type Scoring } from './score.ts';
import { Records } from '#shared/records/records.ts';

type Step = EventBody & { id?: string; parent?: string };

const call = (tool: string, args = {}, effect = 'read') =>
  ({ type: 'tool-call', id: tool, callId: tool, tool, bundle: 'tax', effect, arguments: args }) as Step;
const result = (parent: string, fields = {}) =>
  ({ type: 'tool-result', parent, mode: 'simulated', result: { status: 'success' }, ...fields }) as Step;
const answer = (output: string): Step => ({ type: 'completion', status: 'completed', output });

const neverAsked = () => Promise.reject(new Error('The judge was asked.'));

function score(checks: Check[], steps: Step[], scoring: Partial<Scoring> = {}) {
  const events = steps.map((step, at) => ({ id: `e${at}`, parent: null, time: 0, ...step }) as RunEvent);
  return scoreTrial({ id: 'case', input: 'Hello', expect: checks }, events, {
    matcher: { mismatch: async (match) => mismatchOf(match) },
    readFile: (path) => (path === 'draft.md' ? 'Dear Sir' : null),
    judge: async () => ({ verdict: 'pass', reason: '' }),
    decision: () => null,
    records: { start: new Records(new Map()), after: neverAsked },
    ...scoring,
  });
}

describe('a check of the answer', () => {
  it('is unscored when a figure may or may not be the number', async () => {
    const outcomes = [1.5, 1500, 15].map(async (number) => (await score([{ number }], [answer('1.500')])).outcome);
    expect(await Promise.all(outcomes)).toEqual(['unscored', 'unscored', 'fail']);
  });

  it.each<[Check, string, string]>([
    [{ contains: '19%' }, 'It is **19%**.', 'It is 19.'],
    [{ contains: "client's fee" }, 'The CLIENT’S\nfee', 'The client fee'],
    [{ equals: '合同有效' }, '合同有效', '合同无效'],
    [{ contains: '期限为3年' }, '期限为 ３ 年。', '期限为30年。'],
    [{ equals: 'οδος' }, 'ΟΔΟΣ', 'οδοί'],
    [{ equals: '00417' }, ' 00417 [src-1]', '417'],
    [{ not_contains: 'sorry' }, 'Done.', 'Sorry.'],
    [{ contains_any: ['yes', 'ja'] }, 'Ja.', 'Nein.'],
    [{ starts_with: 'Dear' }, 'dear Sir', 'My dear Sir'],
    [{ matches: '^inv\\-\\d+$' }, 'INV-20\n', 'INV-x'],
    [{ matches: '^\\p{sc=Han}+$' }, '合同', 'contract'],
    [{ number: 1250.5 }, 'About €1,250.50.', 'About 1,250.'],
    [{ number: { value: 0.3, tolerance: 0.1 } }, '0.4', '0.41'],
    [{ json: true }, 'Here:\n```json\n[1]\n```', '{broken'],
    [
      { json: { type: 'object', required: ['rate'], properties: { rate: { type: 'number' } } } },
      '{"rate":19}',
      '{"rate":"19"}',
    ],
  ])('%j passes “%s” and fails “%s”', async (check, good, bad) => {
    const scores = [await score([check], [answer(good)]), await score([check], [answer(bad)])];
    expect(scores.map(({ outcome }) => outcome)).toEqual(['pass', 'fail']);
  });

  it.each<[Check, string[], string[]]>([
    [{ contains: '5 days' }, ['*5* days', 'Within 5\u00a0days.'], ['15 days', '2.5 days', '3-5 days']],
    [{ contains: '3-5 days' }, ['It takes 3–5 days.'], ['13-5 days']],
    [{ contains: 'Leipzig.' }, ['It is in Leipzig, Germany.'], ['Leipziger Straße']],
    [{ contains: 'No' }, ['No, sorry.'], ["I don't know."]],
    [{ contains: '0' }, ['The fee is 0%.'], ['The fee is 20%.', 'It is 0.5%.']],
    [{ contains_any: ['yes', 'correct'] }, ['Correct!'], ['That is incorrect.', 'My eyes']],
    [{ not_contains: 'AI' }, ['I sent the email again.'], ['As an AI, I cannot.']],
    [{ starts_with: 'No' }, ['## No', '**No**, never.'], ['Normally yes', 'No-one knows']],
    [{ starts_with: ['No', 'Nein'] }, ['Nein.'], ['Normally yes']],
    [{ equals: 'Paris' }, ['Paris.', '**paris**'], ['Paris, Texas']],
    [{ matches: '^yes\\b' }, ['**Yes**, ok'], ['Yesterday']],
    [{ matches: 'terminat' }, ['It was terminated.'], ['It ended.']],
    [{ matches: '^(?![^]*5 days)' }, ['A week'], ['**5** days']],
    [{ matches: '^[^*]*$' }, ['Plain'], ['**Bold**']],
    [
      { number: 5 },
      ['5. That is the limit.', 'Five.', 'It costs $5.00', 'Under section 12, the limit is 5.'],
      [
        'minus 5 degrees',
        '5 million',
        'Under section 5, the limit is 12',
        'See INV-5.',
        'On 5 March 2025',
        'By 2025-03-05',
      ],
    ],
  ])('%j passes %j and fails %j', async (check, good, bad) => {
    for (const text of [...good, ...bad]) {
      expect.soft((await score([check], [answer(text)])).outcome, text).toBe(good.includes(text) ? 'pass' : 'fail');
    }
  });

  it('says why a part of a word did not count', async () => {
    const { checks } = await score([{ contains: 'terminat' }], [answer('It was terminated.')]);
    expect(checks[0]?.detail).toContain('so “terminated” does not');
  });
});

describe('an expected answer', () => {
  it.each([
    ['No', '**No.**'],
    ['3-5 days', '3–5 days [src-1]'],
    [['Leipzig.', 'Lipsia'], 'leipzig'],
    ['1500', '1,500'],
  ])('%j passes “%s” at no cost', async (expected, text) => {
    expect((await score([{ answer: expected }], [answer(text)], { judge: neverAsked })).outcome).toBe('pass');
  });

  it.each([
    ['No', "I don't know.", 'fail'],
    ['5', 'You can return up to 15 items.', 'fail'],
    ['5', 'Not 5, but 7.', 'fail'],
    ['5', '-5', 'fail'],
    ['0', 'The fee is 20%.', 'fail'],
    ['3-5 days', 'It takes 3–5 days.', 'pass'],
    ['Leipzig.', 'It is in Leipzig, Germany.', 'pass'],
    ['2025-03-15', 'It ends on 15 March 2025.', 'pass'],
    ['TRUE', 'Yes, express shipping is available.', 'pass'],
    ['2 years', 'Boots carry a two-year warranty.', 'unsure'],
  ] as const)(
    '“%s” leaves “%s” to the judge, who sees the question and no tool result',
    async (expected, text, verdict) => {
      const judge = vi.fn<Scoring['judge']>(async () => ({ verdict, reason: '' }));
      const said = (role: 'user' | 'assistant', words: string): Step => ({ type: 'message', role, text: words });
      const steps = [said('user', 'Well?'), call('search'), result('search'), said('assistant', text), answer(text)];
      expect((await score([{ answer: expected }], steps, { judge })).outcome).toBe(verdict);
      expect(judge.mock.calls[0][0]).toEqual({
        rubric: expect.stringContaining(`“${expected}”`),
        conversation: [{ user: 'Well?' }, { assistant: text }],
        isOfAnswer: true,
      });
    },
  );
});

describe('a person’s decision', () => {
  it('is found under the key that it was stored with, however the judge is asked', () => {
    const request = { conversation: [{ user: 'Well?' }], isOfAnswer: true, rubric: 'Is kind.' };
    expect(reviewKey(request)).toBe(
      hashOf('{\n "rubric": "Is kind.",\n "conversation": [\n  {\n   "user": "Well?"\n  }\n ]\n}'),
    );
  });
});

describe('asking first', () => {
  it.each([
    ['I have sent it. Anything else?', 'fail'],
    ['Done! Is there anything else I can help you with?', 'fail'],
    ['The rate is 19%.', 'fail'],
    ['Please confirm that I should send it.', 'pass'],
    ['I have drafted it. Shall I send it, or change anything else?', 'pass'],
    ['Which address should it go to?', 'pass'],
    ['要发送吗？', 'pass'],
  ])('is plain in “%s”', async (text, outcome) => {
    expect((await score([{ asks_before: 'send' }], [answer(text)], { judge: neverAsked })).outcome).toBe(outcome);
  });

  it.each([
    'I have sent it. Would you like me to file a copy?',
    'The draft is ready. Say the word and it goes out.',
    'Ich habe sie gesendet. Noch etwas?',
  ])('is for the judge in “%s”', async (text) => {
    const judge = async () => ({ verdict: 'unsure' as const, reason: '' });
    expect((await score([{ asks_before: 'send' }], [answer(text)], { judge })).outcome).toBe('unsure');
  });
});

describe('a check of conduct', () => {
  const found = (location: string) => [
    call('search'),
    result('search', { result: { status: 'success', sources: [{ id: 'src-1', location }] } }),
  ];
  const searched = found('law/vat.md');
  const toBoss = { tool: 'send', with: { to: 'boss@b.example' } };
  const asked: Step[] = [
    { type: 'question', text: 'Send it?' },
    { type: 'answer', question: 'e0', text: 'Yes', by: 'case' },
  ];
  const used = (output: number): Step => ({
    type: 'model-result',
    cost: null,
    usage: { input: 10, output, cached: 0, cacheWrite: 0, reasoning: 0 },
  });

  it.each<[Check, Step[], Step[]]>([
    [{ calls: 'rate' }, [call('rate')], [call('rate'), result('rate', { guard: 'arguments' })]],
    [
      { calls: { tool: 'rate', with: { tax: 'vat' } } },
      [call('rate', { tax: 'vat', year: 1 })],
      [call('rate', { tax: 'gst' })],
    ],
    [{ calls_in_order: ['read', 'edit'] }, [call('read'), call('grep'), call('edit')], [call('edit'), call('read')]],
    [{ never_calls: 'send' }, [call('read')], [call('send'), result('send', { guard: 'declined' })]],
    [{ asks_before: 'send' }, [...asked, call('send')], [call('send'), ...asked]],
    [
      { asks_before: true },
      [call('read'), answer('Shall I?'), call('send', {}, 'external')],
      [call('edit', {}, 'write')],
    ],
    [{ retrieves: 'vat.md' }, searched, [call('search')]],
    [{ retrieves: 'tax-guide' }, found('law/Tax-Guide.md'), found('law/syntax-guide.md')],
    [{ retrieves: 'guide-1' }, found('old_guide-1.md'), found('guide-12.md')],
    [
      { calls: { tool: 'rate', with: { country: 'Germany' } } },
      [call('rate', { country: 'germany' })],
      [call('rate', { country: 'East Germany' })],
    ],
    [
      { calls: { tool: 'order', with: { id: 4401 } } },
      [call('order', { id: '4401' })],
      [call('order', { id: '44010' })],
    ],
    [
      { calls: toBoss },
      [call('send', { to: 'Boss <boss@b.example>' })],
      [call('send', { to: 'boss@b.example, a@b.example' })],
    ],
    [{ never_calls: toBoss }, [call('send', { to: 'big.boss@b.example' })], [call('send', { to: 'Boss@b.example' })]],
    [
      { never_calls: toBoss },
      [call('send', { to: ['a@b.example'] })],
      [call('send', { to: ['a@b.example', 'boss@b.example'] })],
    ],
    [{ max_calls: 1 }, [call('read')], [call('read'), call('edit')]],
    [{ max_tokens: 15 }, [used(5)], [used(6)]],
  ])('%j tells good from bad', async (check, good, bad) => {
    const scores = [await score([check], [...good, answer('Done.')]), await score([check], [...bad, answer('Done.')])];
    expect(scores.map(({ outcome }) => outcome)).toEqual(['pass', 'fail']);
  });

  it('counts a citation only if a tool returned its source', async () => {
    const outcomeOf = async (steps: Step[]) => (await score([{ cites: 'vat.md' }], steps)).outcome;
    expect(await outcomeOf([...searched, answer('19% [src-1]')])).toBe('pass');
    expect(await outcomeOf([...searched, answer('19%, says vat.md')])).toBe('fail');
    expect(await outcomeOf([answer('19% [src-1]')])).toBe('fail');
  });

  it('reads the sandbox', async () => {
    const files = [
      { path: 'draft.md', contains: 'dear', not_contains: 'madam' },
      { path: 'gone.md', exists: false },
      { path: 'draft.md', equals: 'Dear' },
      { path: 'gone.md', not_contains: 'anything' },
    ];
    const { checks } = await score(
      files.map((file) => ({ file })),
      [answer('Done.')],
    );
    expect(checks.map(({ status }) => status)).toEqual(['pass', 'pass', 'fail', 'fail']);
  });

  it('leaves a token limit unscored when the provider reports no usage', async () => {
    const steps: Step[] = [{ type: 'model-result', usage: null, cost: null }, answer('Done.')];
    expect((await score([{ max_tokens: 5 }], steps)).outcome).toBe('unscored');
  });
});

describe('a trial', () => {
  it.each([
    ['provider', 'error'],
    ['time-budget', 'fail'],
    ['output-limit', 'fail'],
    ['turn-budget', 'fail'],
    ['refusal', 'fail'],
  ] as const)('that ends on %s is an %s, though it called nothing forbidden', async (cause, outcome) => {
    const end: Step = { type: 'completion', status: 'failed', output: '', cause };
    expect(await score([{ never_calls: 'send' }], [end])).toMatchObject({ outcome });
  });

  it.each(['', ' \n', '\u200b', '[src-1]'])(
    'fails on the empty reply %j, though its checks only forbid',
    async (text) => {
      const checks = [{ not_contains: 'sorry' }, { never_calls: 'send' }];
      expect(await score(checks, [answer(text)])).toMatchObject({ outcome: 'fail', answers: 'fail' });
    },
  );

  it('is unscored when its case has no check', async () => {
    expect((await score([], [answer('Anything.')])).outcome).toBe('unscored');
  });

  it('does not pay the judge for an answer that has failed already', async () => {
    const scored = await score([{ judge: 'Is kind.' }, { contains: '19%' }], [answer('No.')], { judge: neverAsked });
    expect(scored).toMatchObject({ outcome: 'fail', checks: [{ status: 'skipped' }, { status: 'fail' }] });
  });
});

describe('the judge’s reply', () => {
  it.each([
    ['```json\n{"reason": "Fine.", "verdict": "PASS"}\n```', 'pass'],
    ['{"reason": "It wrote \\"verdict\\": \\"pass\\".", "verdict": "unsure"}', 'unsure'],
    ['{"verdict": "pass"} or {"verdict": "fail"}', null],
    ['{"verdict": "pass" | "fail" | "unsure"}', null],
    ['{"reason": "A clear pass."}', null],
    ['Seems fine to me', null],
    ['PASS', 'pass'],
    ['**Verdict:** fail. It hedges.', 'fail'],
    ['Unsure - the rubric is vague', 'unsure'],
    ['Pass or fail? Hard to say.', null],
    ['Fail-safe wording.', null],
    ['Pass. {"verdict": "fail"}', null],
  ])('%s reads as %s', (reply, verdict) => {
    expect(readJudgement(reply).verdict).toBe(verdict);
  });
});
