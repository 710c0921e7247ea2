import { expect, it } from 'vitest';
import { evalStudio, oneBundle, plainCases } from '#testing/evals.ts';
import type { Script } from '#testing/scripted-server.ts';

/** Answers in a sentence, and as the judge passes all but the cases that `verdicts` names. */
const model =
  (verdicts: Record<string, string> = {}): Script =>
  ({ system, user }) =>
    system.includes('You are the judge')
      ? JSON.stringify({ reason: 'Compared.', verdict: verdicts[/tax \d+/.exec(user)[0]] ?? 'pass' })
      : `It is right, for ${user}.`;

const answered = (count: number) => oneBundle(plainCases('tax', count, [{ answer: 'right' }]));

it('applies a decision to every run that reused the trial, and flags the release that rests on it', async () => {
  const { evaluate, evals } = await evalStudio(answered(5), model());
  const earlier = await evaluate({ trials: 1 });
  const latest = await evaluate({ trials: 1 });
  await evals.release({ agent: 'assistant' });
  const { items } = await evals.sample({ run: earlier.id, outcome: 'pass', limit: 2 });
  const decideBoth = async (verdict: 'pass' | 'fail' | null) => {
    for (const { review } of items) await evals.decide({ run: earlier.id, key: review.key, verdict });
    const runs = await Promise.all([earlier, latest].map(({ id }) => evals.run({ id })));
    const { releases } = await evals.releases({ agent: 'assistant' });
    return [...runs.map(({ gate }) => gate?.verdict), releases[0].doubt];
  };
  expect(await decideBoth('pass')).toEqual(['pass', 'pass', undefined]);
  expect(await decideBoth('fail')).toEqual([
    'fail',
    'fail',
    expect.stringMatching(/2 cases.*tax-\d.*no longer passes/),
  ]);
  expect(await decideBoth(null)).toEqual(['pass', 'pass', undefined]);
});

it('samples passes and failures in a steady order, which a decision does not change', async () => {
  const { evaluate, evals } = await evalStudio(answered(8), model({ 'tax 0': 'fail', 'tax 1': 'unsure' }));
  const { id: run } = await evaluate({ plan: 'baseline', trials: 2 });
  const ids = async (outcome: 'pass' | 'fail', limit?: number) =>
    (await evals.sample({ run, outcome, limit })).items.map(({ caseId }) => caseId);
  const passes = await evals.sample({ run, outcome: 'pass', limit: 3 });
  expect([passes.cases, await ids('fail')]).toEqual([6, ['tax-0']]);

  await evals.decide({ run, key: passes.items[0].review.key, verdict: 'fail' });
  expect((await ids('pass')).slice(0, 3)).toEqual(passes.items.map(({ caseId }) => caseId));
  expect((await evals.cases({ run, suite: 'tax' })).counts).toMatchObject({ passing: 5, failing: 2 });
  expect((await evals.review({ run })).items).toMatchObject([
    { caseId: 'tax-1', rubric: 'Gives the answer “right”', variants: ['Whole config'] },
  ]);
});
