import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { packageRoot } from '#runtime/base/package.ts';
import { evalStudio, oneBundle, plainCases } from '#testing/evals.ts';
import { testServer } from '#testing/scripted-model.ts';
import type { Script } from '#testing/scripted-server.ts';
import { localServer } from '#testing/tools.ts';
import { writeFiles } from '#testing/workspace.ts';
import { databaseOf } from '../../store/database.ts';

const agent = { agent: 'assistant' };
const once = { plan: 'baseline', trials: 1 } as const;
const plain = oneBundle(plainCases('tax', 6));
const reporting =
  (name: string): Script =>
  ({ toolResults: results, tools }) =>
    results[0] || tools.length === 0 ? (results[0]?.text ?? 'No tool.') : { calls: [{ name, arguments: {} }] };

describe('a tool that reaches outside', () => {
  const server = {
    kind: 'mcp',
    name: 'notes',
    effect: 'read',
    command: process.execPath,
    args: [join(packageRoot, 'testing', 'mcp-server.ts')],
  };
  const counting = (more = {}) =>
    oneBundle(plainCases('tax', 2, [{ contains: 'Count 1' }]), { tools: [{ ...server, ...more }] });

  it.each([
    [{}, 1],
    [{ stateless: true }, 0.5],
  ])('has an MCP process for each trial, unless it is marked as keeping no state: %o', async (more, score) => {
    const { evaluate } = await evalStudio(counting(more), reporting('count'), { trustAll: true });
    expect((await evaluate(once)).suites).toMatchObject([{ score }]);
  });

  it('is run again once a file that its command can read has changed, but not for an edited check', async () => {
    const { evaluate, root } = await evalStudio(counting({ stateless: true }), reporting('count'), { trustAll: true });
    await evaluate(once);
    writeFiles(root, { 'bundles/tax/evals.yaml': { cases: plainCases('tax', 2) } });
    expect((await evaluate(once)).usage.reused).toBe(2);
    writeFiles(root, { 'bundles/tax/lib/rates.json': '{}' });
    expect((await evaluate(once)).usage.reused).toBe(0);
  });

  it('is asked again by every run, if it is a live service', async () => {
    let answer = 'right';
    const service = await localServer(() => ({ answer }));
    const tools = [{ kind: 'http', name: 'rate', description: 'Gives it.', method: 'GET', url: `${service.url}/rate` }];
    const { evaluate } = await evalStudio(oneBundle(plainCases('tax', 2), { tools }), reporting('rate'), {
      trustAll: true,
    });
    expect((await evaluate(once)).suites).toMatchObject([{ score: 1 }]);
    answer = 'broken';
    expect(await evaluate(once)).toMatchObject({ suites: [{ score: 0 }], usage: { reused: 0 } });
  });
});

describe('a stored trial', () => {
  it('is made again when its trace is damaged, even if it still reads as JSON', async () => {
    const { evaluate, studio } = await evalStudio(plain, () => 'right');
    await evaluate(once);
    databaseOf(studio).exec(`UPDATE eval_traces SET events = '####' || substr(events, 5) WHERE id = 1;
      UPDATE eval_traces SET events = replace(events, 'right', 'wrong') WHERE id = 2`);
    expect(await evaluate(once)).toMatchObject({ suites: [{ score: 1 }], usage: { trials: 6, reused: 4 } });
  });

  it('is made again when another model turns out to answer to the name', async () => {
    let reply = { text: 'right', answeredBy: 'model-march' };
    const { evaluate } = await evalStudio(plain, () => reply);
    await evaluate(once);
    reply = { text: 'wrong', answeredBy: 'model-june' };
    expect(await evaluate({ ...once, trials: 2 })).toMatchObject({
      suites: [{ score: 0 }],
      usage: { trials: 12, reused: 0 },
    });
  });
});

describe('a release', () => {
  it('calls no model after a fresh run, and names the endpoint and the model that answered', async () => {
    const { evaluate, evals, server, root } = await evalStudio(plain, () => ({
      text: 'right',
      answeredBy: 'model-march',
    }));
    await evaluate();
    server.requests.length = 0;
    expect(await evals.planRelease(agent)).toBeNull();
    const { path } = await evals.release(agent);
    expect(JSON.parse(readFileSync(join(root, path), 'utf8'))).toMatchObject({
      endpoint: server.url,
      answeredBy: ['model-march'],
    });
    expect(server.requests).toEqual([]);
  });

  it('runs the whole config once more after a run that reused trials, within a cap', async () => {
    const { evaluate, evals, server } = await evalStudio(plain, () => 'right');
    await evaluate();
    await evaluate();
    server.requests.length = 0;
    expect(await evals.planRelease(agent)).toMatchObject({ estimate: { forecast: { trials: { expected: 6 } } } });
    await expect(evals.release({ ...agent, cap: { tokens: 1 } })).rejects.toThrow('cap of 1 token');
    expect(await evals.release({ ...agent, cap: { tokens: 100_000 } })).toMatchObject({ number: 1 });
    expect(server.requests).toHaveLength(6);
  });

  it.each([
    [{ text: 'wrong' }, 'On fresh trials, tax falls from 100% to 0%.', 'fail'],
    [{ text: 'right', answeredBy: 'other' }, 'other answers now, and the run tested scripted.', 'pass'],
  ])('is refused when the model behind the name has changed: %o', async (changed, message, verdict) => {
    let reply = { text: 'right' };
    const { evaluate, evals } = await evalStudio(plain, () => reply);
    await evaluate();
    reply = changed;
    expect((await evaluate()).gate?.verdict).toBe('pass');
    await expect(evals.release(agent)).rejects.toThrow(message);
    expect((await evals.cards()).assistant.stale).toEqual(['the answers on fresh trials']);
    await expect(evals.release(agent)).rejects.toThrow(message);
    const again = await evaluate();
    expect(again.gate?.verdict).toBe(verdict);
    expect(again.usage.modelCalls).toBeGreaterThan(0);
  });

  it('waits out errors in the fresh trials', async () => {
    let isDown = false;
    const { evaluate, evals } = await evalStudio(plain, () => (isDown ? { error: { status: 400 } } : 'right'));
    await evaluate();
    await evaluate();
    isDown = true;
    await expect(evals.release(agent)).rejects.toThrow('have no result');
    isDown = false;
    expect(await evals.release(agent)).toMatchObject({ number: 1 });
  });

  it.each([
    [0, 1],
    [2, 6],
  ])('goes on with unfinished fresh trials only within a day: after %i days, %i calls', async (days, calls) => {
    let isDown = false;
    const files = oneBundle(plainCases('tax', 6), { threshold: 1 });
    const { evaluate, evals, server, studio } = await evalStudio(files, ({ user }) =>
      isDown && user === 'tax 0' ? { error: { status: 400 } } : 'right',
    );
    await evaluate();
    await evaluate();
    isDown = true;
    await expect(evals.release(agent)).rejects.toThrow('have no result');
    databaseOf(studio)
      .prepare("UPDATE jobs SET started_at = started_at - ? WHERE kind = 'recheck'")
      .run(days * 86_400_000);
    isDown = false;
    server.requests.length = 0;
    await evals.release(agent);
    expect(server.requests).toHaveLength(calls);
  });

  it('is refused on another server that has a model of the same name', async () => {
    const { evaluate, evals, host, server } = await evalStudio(plain, () => 'right');
    await evaluate();
    const other = await testServer(() => 'right');
    other.connect(host.home);
    await expect(evals.release(agent)).rejects.toThrow(`at ${server.url}, not at ${other.url}`);
  });

  it('names the difference when it is restored to a draft on another model', async () => {
    const { evaluate, evals, api } = await evalStudio(plain, () => 'right');
    await evaluate();
    await evals.release(agent);
    await api.models.setDefault({ model: 'test/later' });
    expect((await evals.restoreRelease({ ...agent, number: 1 })).otherModel).toEqual({
      released: 'test/scripted',
      draft: 'test/later',
    });
  });
});
