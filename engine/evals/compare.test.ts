import { expect, it } from 'vitest';
import { evalStudio, harmedModel, harmedWorkspace, oneBundle, plainCases, settled } from '#testing/evals.ts';
import { agentFiles } from '#testing/workspace.ts';

it('marks the cheapest model that passes, not the cheapest', async () => {
  const { evals, server, host } = await evalStudio(oneBundle(plainCases('tax', 8)), ({ model }) =>
    model === 'tiny' ? 'wrong' : 'right',
  );
  const prices = { large: 10, small: 2, tiny: 1 };
  server.connect(host.home, {
    models: Object.entries(prices).map(([id, price]) => ({ id, price: { input: price, output: price } })),
  });
  const request = {
    contenders: ['large', 'small', 'tiny', 'unpriced'].map((id) => ({ agent: 'assistant', model: `test/${id}` })),
    trials: 1,
  };
  expect((await evals.estimateCompare(request)).forecast?.trials.expected).toBe(32);
  await evals.startCompare(request);
  const comparison = await settled(async () => (await evals.comparisons({ agent: 'assistant' }))[0]);
  expect(comparison).toMatchObject({
    cheapest: 1,
    sentence: expect.stringMatching(/^test\/small is the cheapest.*no known price: test\/unpriced/),
  });
  expect(comparison.contenders.map(({ passes, versusFirst }) => [passes, versusFirst?.finding])).toEqual([
    [true, undefined],
    [true, 'unclear'],
    [false, 'harms'],
    [true, 'unclear'],
  ]);
  expect((await evals.sample({ run: comparison.id, outcome: 'fail', limit: 1 })).items).toMatchObject([
    { variants: [expect.stringContaining('tiny')] },
  ]);
  expect(await evals.cards()).toEqual({});
});

it('compares two configs on the cases that they share', async () => {
  const files = { ...harmedWorkspace(), ...agentFiles('lean', { bundles: ['tax'] }), ...agentFiles('empty', {}) };
  const { evals } = await evalStudio(files, harmedModel);
  await evals.startCompare({ contenders: [{ agent: 'assistant' }, { agent: 'lean' }], trials: 1 });
  expect(await settled(async () => (await evals.comparisons({ agent: 'assistant' }))[0])).toMatchObject({
    cases: 10,
    contenders: [
      { label: 'assistant', score: 0 },
      { label: 'lean', score: 1, versusFirst: { effect: 1, finding: 'helps' } },
    ],
  });
  await expect(evals.startCompare({ contenders: [{ agent: 'lean' }, { agent: 'empty' }] })).rejects.toThrow(
    'no case in common',
  );
});
