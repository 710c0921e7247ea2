import { describe, expect, it } from 'vitest';
import { evalStudio, harmedModel, harmedWorkspace, oneBundle, plainCases, settled } from '#testing/evals.ts';
import { testServer } from '#testing/scripted-model.ts';
import { testStudio } from '#testing/studio.ts';
import { readBlame } from '../evals/blame/blames.ts';
import { runningOf } from './control.ts';

const once = { agent: 'assistant', plan: 'baseline', trials: 1 } as const;
const hundredTokens = { text: 'right', usage: { input: 90, output: 10 } };

describe('a spending cap', () => {
  it('pauses a run before the call that would pass it, and can be raised or lifted', async () => {
    const { evaluate, evals, jobs, finished } = await evalStudio(oneBundle(plainCases('tax', 30)), () => hundredTokens);
    await expect(evals.start({ ...once, cap: { cost: 1 } })).rejects.toThrow('no known price');
    const { id, ...run } = await evaluate({ ...once, cap: { tokens: 1050 } });
    expect(run).toMatchObject({ status: 'paused', halt: { cause: 'cap' }, usage: { trials: 10, tokens: 1000 } });
    await jobs.resume({ id, cap: { tokens: 2050 } });
    expect(await finished(id)).toMatchObject({ status: 'paused', usage: { trials: 20, tokens: 2000 } });
    await jobs.resume({ id, cap: null });
    expect(await finished(id)).toMatchObject({ status: 'completed', usage: { trials: 30, tokens: 3000 } });
  });

  it('in the settings’ dollars refuses a model with no price, until the work has a cap of its own', async () => {
    const { api, evals, evaluate, server } = await evalStudio(oneBundle(plainCases('tax', 1)), () => hundredTokens);
    await api.models.setCap({ cap: { cost: 5 } });
    await expect(evals.start(once)).rejects.toThrow('no known price');
    const { id } = await api.threads.create({ agent: 'assistant' });
    await expect(api.threads.send({ id, text: 'Hi' })).rejects.toThrow('no known price');
    expect(server.requests).toEqual([]);
    expect((await evaluate({ ...once, cap: { tokens: 1000 } })).status).toBe('completed');
  });

  it('holds when cheap cases come first and long ones follow', async () => {
    const tools = [{ kind: 'canned', name: 'look', description: 'Looks.' }];
    const cases = [...plainCases('short', 10), ...plainCases('long', 20)];
    const { evaluate, server, host } = await evalStudio(
      oneBundle(cases, { tools }),
      ({ user, toolResults: results }) => ({
        ...(user.startsWith('long') && results.length < 9
          ? { calls: [{ name: 'look', arguments: { page: results.length } }] }
          : { text: 'right' }),
        usage: { input: 9000, output: 1000 },
      }),
    );
    server.connect(host.home, { models: [{ id: 'scripted', price: { input: 1, output: 1 } }] });
    const run = await evaluate({ ...once, cap: { cost: 0.4 } });
    expect(run).toMatchObject({ status: 'paused', halt: { cause: 'cap' }, suites: [{ errors: 0, score: 1 }] });
    expect(server.requests.length).toBeGreaterThan(35);
    expect(server.requests.length).toBeLessThanOrEqual(40);
    expect(run.usage.cost).toBeCloseTo(server.requests.length / 100);
  });

  it('forecasts at the price of the last run', async () => {
    const { evaluate, evals, server, host } = await evalStudio(oneBundle(plainCases('tax', 4)), () => ({
      text: 'right',
      usage: { input: 100_000, output: 25_000 },
    }));
    server.connect(host.home, { models: [{ id: 'scripted', price: { input: 2, output: 2 } }] });
    await evaluate(once);
    expect((await evals.estimate({ ...once, fresh: true })).forecast).toMatchObject({ cost: 1, tokens: 500_000 });
  });

  it('forecasts a shared prompt as written once and then read, where the model caches', async () => {
    const workspace = oneBundle(plainCases('tax', 100), { instructions: 'Know taxes. '.repeat(3000) });
    const { host, api } = testStudio(workspace, { env: { BUNDLE_STUDIO_CONNECTION_TEST_KEY: 'made-up' } });
    (await testServer(() => '')).connect(host.home, { type: 'anthropic' });
    const model = 'test/claude-opus-5-5';
    await api.models.setDefault({ model });
    const forecast = async () => (await api.evals.estimate({ ...once, concurrency: 1 })).forecast;
    // 10,000 tokens, at $5 a million once and $0.20 for 99 more trials, or at $4 for all. The answers cost $0.40.
    expect(await forecast()).toMatchObject({ countsCaching: true, cost: expect.closeTo(0.65, 1) });
    await api.models.setOverride({ model, facts: { refuses: ['cache-marks'] } });
    expect(await forecast()).toMatchObject({ countsCaching: false, cost: expect.closeTo(4.4, 1) });
  });

  it('is kept by estimate when replies report no usage, which stays unknown', async () => {
    const { evaluate, jobs, finished } = await evalStudio(oneBundle(plainCases('tax', 30)), () => ({
      text: 'right',
      usage: null,
    }));
    const { id, usage, charged } = await evaluate({ ...once, cap: { tokens: 300 } });
    expect(usage.tokens).toBeNull();
    expect(usage.trials).toBeGreaterThan(1);
    expect(charged.tokens).toBeLessThanOrEqual(300);
    await jobs.resume({ id, cap: { tokens: 30_000 } });
    expect((await finished(id)).status).toBe('completed');
  });

  it('has counted a call before it is answered, as another process sees it', async () => {
    const { evals, server, root, host } = await evalStudio(oneBundle(plainCases('tax', 3)), ({ user }) =>
      user === 'tax 0' ? hundredTokens : { hang: true },
    );
    const { id } = await evals.start(once);
    await expect.poll(() => server.requests.length).toBe(3);
    const other = testStudio(root, { env: host.env }).api.evals;
    expect((await other.run({ id })).usage).toMatchObject({ modelCalls: 3, tokens: 300 });
  });

  it('comes from the settings for an action that has none, be it a search or a message', async () => {
    const { studio, api, evals, server } = await evalStudio(harmedWorkspace(), harmedModel);
    await api.models.setCap({ cap: { tokens: 1, cost: 5 } });
    const request = { agent: 'assistant', bundle: 'search', suite: 'tax' };
    expect((await evals.estimateBlame(request)).forecast?.trials.expected).toBeGreaterThan(100);
    const { id } = await evals.startBlame(request);
    expect(await settled(() => readBlame(studio, id))).toMatchObject({ status: 'paused', cap: { tokens: 1 } });
    const thread = await api.threads.create({ agent: 'assistant' });
    await api.threads.send({ id: thread.id, text: 'Hello' });
    await expect.poll(async () => (await api.threads.events({ id: thread.id })).at(-1)).toMatchObject({ cause: 'cap' });
    expect(server.requests).toEqual([]);
  });
});

describe('the same eval, asked for while it runs', () => {
  it('is joined and paid for once, from this process or another', async () => {
    const held = Promise.withResolvers<string>();
    const { evals, finished, server, root, host, studio } = await evalStudio(
      oneBundle(plainCases('tax', 4)),
      () => held.promise,
    );
    const other = testStudio(root, { env: host.env }).api.evals;
    const started = await Promise.all([evals.start(once), evals.start(once)]);
    started.push(await other.start(once));
    expect(new Set(started.map(({ id }) => id)).size).toBe(1);
    expect(runningOf(studio).size).toBe(1);
    held.resolve('right');
    await finished(started[0].id);
    expect(server.requests).toHaveLength(4);
  });
});
