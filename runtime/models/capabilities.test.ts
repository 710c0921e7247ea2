import { describe, expect, it } from 'vitest';
import { callModel, scriptedConnection } from '#testing/scripted-model.ts';

const usage = { input: 1000, cached: 800, cacheWrite: 0, output: 100, reasoning: 60 };

describe('cost', () => {
  it.each(['chat', 'responses'])(
    'charges cached tokens at their own price and reasoning once, over %s',
    async (api) => {
      const { choose } = await scriptedConnection(() => ({ text: 'Hi', usage }), { type: 'openai', api });
      const paid = await callModel(await choose('gpt-5'));
      expect(paid.usage).toEqual(usage);
      expect(paid.cost).toBeCloseTo((200 * 1.25 + 800 * 0.125 + 100 * 10) / 1e6, 12);
    },
  );

  it('charges cache writes, and the dearer tier for a long prompt', async () => {
    const model = await (await scriptedConnection(() => '', { type: 'openai' })).choose('gpt-5.6-luna');
    const none = { cached: 0, cacheWrite: 0, output: 0, reasoning: 0 };
    expect(model.costOf({ ...none, input: 1000, cacheWrite: 1000 })).toBeCloseTo(1000 * 0.2e-6 * 1.25, 12);
    expect(model.costOf({ ...none, input: 300_000 })).toBeCloseTo(300_000 * 0.4e-6, 12);
  });

  it('is unknown for a model with no price', async () => {
    const { choose } = await scriptedConnection(() => 'Hi');
    expect((await callModel(await choose())).cost).toBeNull();
  });
});

describe('capabilities', () => {
  it('offers the levels, context and price of known models', async () => {
    const { api } = await scriptedConnection(() => '', {
      type: 'openai',
      models: [{ id: 'gpt-5' }, { id: 'text-embedding-3-small' }],
    });
    expect(await api.models.choices()).toMatchObject([
      { ref: 'test/scripted', levels: null, contextWindow: null, price: null },
      {
        ref: 'test/gpt-5',
        levels: ['minimal', 'low', 'medium', 'high'],
        contextWindow: 400_000,
        price: { input: 1.25, output: 10 },
      },
      { ref: 'dry-run' },
    ]);
  });

  it('takes the user’s word over its own, until it is reset', async () => {
    const { api, choose } = await scriptedConnection(() => '', { type: 'openai' });
    const facts = {
      levels: ['max' as const],
      contextWindow: 5000,
      maxOutput: 64,
      price: { input: 2, cached: 1, output: 4 },
    };
    await api.models.setOverride({ model: 'test/gpt-5', facts });
    const model = await choose('gpt-5', 'max');
    expect(model).toMatchObject({ contextWindow: 5000, notices: [], settings: { maxTokens: 64 } });
    expect(model.costOf(usage)).toBeCloseTo((200 * 2 + 800 + 100 * 4) / 1e6, 12);
    await api.models.setOverride({ model: 'test/gpt-5', facts: {} });
    expect((await choose('gpt-5')).contextWindow).toBe(400_000);
  });

  it('knows a deployment by the model that it serves', async () => {
    const { api } = await scriptedConnection(() => '', { type: 'azure' });
    await api.models.setOverride({ model: 'test/prod', facts: { serves: 'gpt-5-pro' } });
    expect(await api.models.describe({ model: 'test/prod' })).toMatchObject({ levels: ['high'], price: { input: 15 } });
  });

  it('describes a reference that leads nowhere, without failing', async () => {
    const { api } = await scriptedConnection(() => '');
    expect((await api.models.describe({ model: 'gone/m' })).problem).toContain('no connection “gone”');
  });
});
