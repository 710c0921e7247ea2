import { expect, it } from 'vitest';
import type { EventBody, RunEvent } from '#shared/runs/events.ts';
import { type Case, type Check, checkSchema } from '#shared/workspace/suite.ts';
import { mismatchOf } from './patterns.ts';
import { scoreTrial } from './score.ts';

/** The judge passes a conversation that ends in “Right.” */
async function outcome(fields: Pick<Case, 'expect' | 'min_score'>, ...replies: string[]) {
  const events = replies
    .flatMap((text): EventBody[] => [
      { type: 'message', role: 'user', text: 'Well?' },
      { type: 'message', role: 'assistant', text },
      { type: 'completion', status: 'completed', output: text },
    ])
    .map((step, at) => ({ id: `e${at}`, parent: null, time: 0, ...step }) as RunEvent);
  const score = await scoreTrial({ id: 'case', input: replies.map(() => 'Well?'), ...fields }, events, {
    matcher: { mismatch: async (match) => mismatchOf(match) },
    readFile: () => null,
    judge: async (request) => ({
      verdict: /Right\."\W*$/.test(JSON.stringify(request.conversation)) ? 'pass' : 'fail',
      reason: '',
    }),
    decision: () => null,
  });
  return score.outcome;
}

it.each<[Check, string, string]>([
  [{ matches: '^[A-Z]{3}$', compare: 'exact' }, 'ABC', 'abc'],
  [{ equals: 'Yes', compare: 'exact' }, 'Yes', 'Yes.'],
  [{ contains: 'Refund', compare: 'exact' }, 'Refunded', 'refund'],
  [{ contains: 'ALGORITHM', compare: 'ignore_case' }, 'algorithms', 'algo**rithm**'],
  [{ not_contains: 'AI', compare: 'exact' }, 'ai', 'MAIL'],
  [{ json: { const: { a: 1, b: [2] } }, compare: 'exact' }, '{"b": [2], "a": 1.0}', '{"a": 1, "b": [2], "c": 3}'],
  [{ json: true, compare: 'exact' }, '[1]', '```json\n[1]\n```'],
])('%j passes %j and fails %j', async (check, good, bad) => {
  expect([await outcome({ expect: [check] }, good), await outcome({ expect: [check] }, bad)]).toEqual(['pass', 'fail']);
});

it('reads one turn, and shows the judge nothing after it', async () => {
  const first = { expect: [{ answer: 'Correct', turn: 1 }] };
  expect(await outcome(first, 'Right.', 'Wrong.')).toBe('pass');
  expect(await outcome(first, 'Wrong.', 'Right.')).toBe('fail');
  expect(await outcome({ expect: [{ not_contains: 'x', turn: 3 }] }, 'One.', 'Two.')).toBe('fail');
});

it.each([
  ['heavy', 'pass'],
  ['light Right.', 'pass'],
  ['light', 'fail'],
  ['Right.', 'fail'],
])('weighs the checks of %j, the judge’s among them', async (reply, expected) => {
  const checks = [{ contains: 'heavy', weight: 2 }, { contains: 'light' }, { judge: 'Is right' }];
  expect(await outcome({ expect: checks, min_score: 0.5 }, reply)).toBe(expected);
});

it.each([{ answer: 'x', compare: 'exact' }, { max_calls: 1, turn: 1 }, { weight: 2 }])('refuses %j', (check) => {
  expect(checkSchema.safeParse(check).success).toBe(false);
});
