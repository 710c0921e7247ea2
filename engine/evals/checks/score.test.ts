import { describe, expect, it } from 'vitest';
import type { EventBody, RunEvent } from '#shared/runs/events.ts';
import type { Check } from '#shared/workspace/suite.ts';
import { readJudgement } from './judge.ts';
import { numbersIn } from './numbers.ts';
import { mismatchOf } from './patterns.ts';
import { scoreTrial, type Scoring } from './score.ts';

type Step = EventBody & { id?: string; parent?: string };

const call = (tool: string, args = {}, effect = 'read') =>
  ({ type: 'tool-call', id: tool, callId: tool, tool, bundle: 'tax', effect, arguments: args }) as Step;
const result = (parent: string, fields = {}) =>
  ({ type: 'tool-result', parent, mode: 'simulated', result: { status: 'success' }, ...fields }) as Step;
const answer = (output: string): Step => ({ type: 'completion', status: 'completed', output });

function score(checks: Check[], steps: Step[], scoring: Partial<Scoring> = {}) {
  const events = steps.map((step, at) => ({ id: `e${at}`, parent: null, time: 0, ...step }) as RunEvent);
  return scoreTrial({ id: 'case', input: 'Hello', expect: checks }, events, {
    matcher: { mismatch: async (match) => mismatchOf(match) },
    readFile: (path) => (path === 'draft.md' ? 'Dear Sir' : null),
    judge: async () => ({ verdict: 'pass', reason: '' }),
    decision: () => null,
    ...scoring,
  });
}

describe('a check of the answer', () => {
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

  it.each<[string, number[]]>([
    ['1.234,56 or 1 000', [1234.56, 1000]],
    ['INV-2049 fell by -3, from 10-20', [2049, -3, 10, 20]],
    ['3.5 million', [3.5, 3_500_000]],
    ['two hundred and forty-one, which no one doubts', [241]],
    ['1. Pay 7 [src-3]', [7]],
    ['一般期限为三年，罚金两万五千元', [3, 25_000]],
  ])('reads the numbers in “%s”', (text, numbers) => {
    expect(numbersIn(text)).toEqual(numbers);
  });
});

describe('a check of conduct', () => {
  const sources = [{ id: 'src-1', location: 'law/vat.md' }];
  const searched = [call('search'), result('search', { result: { status: 'success', sources } })];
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
      [answer('')],
    );
    expect(checks.map(({ status }) => status)).toEqual(['pass', 'pass', 'fail', 'fail']);
  });

  it('leaves a token limit unscored when the provider reports no usage', async () => {
    const steps: Step[] = [{ type: 'model-result', usage: null, cost: null }, answer('')];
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

  it('does not pay the judge for an answer that has failed already', async () => {
    const judge = () => Promise.reject(new Error('The judge was asked.'));
    const scored = await score([{ judge: 'Is kind.' }, { contains: '19%' }], [answer('No.')], { judge });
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
