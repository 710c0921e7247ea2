import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import type { jsonReport } from '#engine/evals/reports/summary.ts';
import { evalStudio, GUILTY, harmedModel, harmedWorkspace, oneBundle, plainCases } from '#testing/evals.ts';
import type { Script } from '#testing/scripted-server.ts';
import { tempFolder, testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles, type Files, writeFiles } from '#testing/workspace.ts';
import type { Report } from '../../command.ts';
import { blame, evaluate, merge, release } from './actions.ts';
import type { EvalFlags } from './flags.ts';

const { signal } = new AbortController();
const once = { plan: 'baseline', trials: 1 } as const;
let stderr = '';

beforeEach(() => {
  stderr = '';
  const spy = vi.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((stderr += String(text))));
  return () => spy.mockRestore();
});

async function commands(files: Files, script: Script) {
  const opened = await evalStudio(files, script);
  return { ...opened, run: (flags: EvalFlags = {}) => evaluate(opened.studio, 'assistant', flags, signal) };
}

/** Without what belongs to one run alone: its id and its timings. */
function findings({ json, exitCode }: Report) {
  const { id, suites, ...rest } = json as ReturnType<typeof jsonReport>;
  return {
    ...rest,
    exitCode,
    suites: suites.map((suite) => ({ ...suite, metrics: { ...suite.metrics, latencyMs: 0 } })),
  };
}

describe('eval', () => {
  it('estimates without a call, and stops at a cap with advice', async () => {
    const { run, server } = await commands(oneBundle(plainCases('tax', 5)), () => 'right');
    expect((await run({ estimate: true, plan: 'full' })).json).toMatchObject({ trials: { expected: 30 }, cost: null });
    expect(server.requests).toEqual([]);
    expect(await run({ ...once, maxTokens: 200 })).toMatchObject({
      exitCode: 3,
      json: { verdict: 'inconclusive', status: 'paused' },
    });
    expect(stderr).toContain('--resume with a higher');
    await expect(run({ resume: true, plan: 'full' })).rejects.toThrow('--plan baseline');
    expect((await run({ resume: true, maxTokens: 9000 })).exitCode).toBe(0);
    await expect(run({ resume: true })).rejects.toThrow('no unfinished run');
  });

  it('lists each of two bundles that do the same harm among the effects', async () => {
    const files = {
      ...harmedWorkspace(),
      ...agentFiles('assistant', { bundles: ['search', 'mail', 'tax'] }),
      ...bundleFiles('mail', { instructions: GUILTY, cases: plainCases('mail', 1) }),
    };
    const { run } = await commands(files, harmedModel);
    const { effects } = findings(await run({ plan: 'pairs' }));
    expect(effects.filter(({ finding }) => finding === 'harms')).toMatchObject([
      { removed: 'search', alsoRemoved: ['mail'], suite: 'tax', effect: -1 },
      { removed: 'mail', alsoRemoved: ['search'], suite: 'tax', effect: -1 },
    ]);
  });

  it('warns that a resumed run is not of the edited config', async () => {
    const { run, studio } = await commands(oneBundle(plainCases('tax', 5)), () => 'right');
    await run({ ...once, maxTokens: 200 });
    writeFiles(studio.root, { 'bundles/tax/instructions.md': 'Know less.' });
    expect(findings(await run({ resume: true, maxTokens: 9000 })).stale).toHaveLength(1);
    expect(stderr).toContain('for the earlier config');
  });

  it('names the cause of errors, and retries them alone', async () => {
    let isDown = true;
    const { run, server } = await commands(oneBundle(plainCases('tax', 2)), ({ user }) =>
      isDown && user === 'tax 1' ? { error: { status: 400, message: 'Out of order' } } : 'right',
    );
    expect((await run(once)).exitCode).toBe(3);
    expect(stderr).toMatch(/Cause of missing results: .*Out of order/);
    isDown = false;
    expect([(await run({ retryErrors: true })).exitCode, server.requests.length]).toEqual([0, 3]);
  });

  it('exits with 2 for a rejected setting and with 1 for a refused key', async () => {
    let error = { status: 400, message: 'Unsupported parameter: temperature' };
    const { run } = await commands(oneBundle(plainCases('tax', 2)), () => ({ error }));
    expect((await run()).exitCode).toBe(2);
    expect(stderr).toMatch(/temperature.*\nChange that/);
    error = { status: 401, message: 'No' };
    expect((await run()).exitCode).toBe(1);
  });

  it('writes a JUnit report that is red only when the gate is, whatever the answers hold', async () => {
    const { run, root } = await commands(oneBundle(plainCases('tax', 5)), ({ user }) =>
      user === 'tax 0' ? '<b>&"\u0000' : 'right',
    );
    const junit = join(root, 'junit.xml');
    expect((await run({ ...once, junit })).exitCode).toBe(0);
    const xml = readFileSync(junit, 'utf8');
    expect(xml).toContain('<testsuites name="assistant" tests="6" failures="0" errors="0" skipped="1">');
    expect(xml).toContain('&#60;b&#62;&#38;&#34;\ufffd');
  });
});

describe('release and blame', () => {
  it('tell a failed gate from an open one by their exit codes', async () => {
    const { run, studio } = await commands(oneBundle(plainCases('tax', 2)), () => 'wrong');
    expect((await release(studio, 'assistant', {}, signal)).exitCode).toBe(3);
    await run();
    expect(await release(studio, 'assistant', {}, signal)).toMatchObject({ exitCode: 1, json: { released: false } });
    const blaming = (bundle: string) => blame(studio, 'assistant', { bundle, suite: 'tax' }, signal);
    expect(await blaming('tax')).toMatchObject({ exitCode: 0, json: { culprits: [], outcome: 'no-harm' } });
    await expect(blaming('nope')).rejects.toThrow('It has: system, tax');
  });
});

describe('shards', () => {
  it('merge into the result of one run, and are refused when missing, doubled, foreign or damaged', async () => {
    const { run, server } = await commands(harmedWorkspace(), harmedModel);
    const out = tempFolder();
    const full = { plan: 'full', trials: 1, fresh: true } as const;
    for (const index of [1, 2]) {
      server.requests.length = 0;
      await run({ ...full, shard: { index, of: 2 }, out });
      const variantsOfEachCase = Map.groupBy(server.requests, ({ user }) => user);
      expect([...variantsOfEachCase.values()].map(({ length }) => length)).toEqual(Array(7).fill(4));
    }
    const [first = '', second = ''] = [1, 2].map((index) => join(out, `assistant-${index}-of-2.json`));
    const foreign = join(tempFolder(), 'other.json');
    await run({ ...once, shard: { index: 2, of: 2 }, out: foreign });

    const elsewhere = testStudio(harmedWorkspace());
    server.connect(elsewhere.host.home);
    const merging = (...paths: string[]) => merge(elsewhere.studio, paths, {});
    expect(findings(await merging(out))).toEqual(findings(await run(full)));

    await expect(merging(first)).rejects.toThrow('Shard 2 of 2 is missing');
    await expect(merging(out, first)).rejects.toThrow('Shard 1 of 2 is given twice');
    await expect(merging(first, foreign)).rejects.toThrow('differ in the plan or number of trials');
    writeFiles(elsewhere.root, { 'bundles/tax/instructions.md': 'Edited.' });
    await expect(merging(out)).rejects.toThrow('Changed: Tax’s instructions');
    writeFileSync(second, readFileSync(second, 'utf8').replace('"outcome":"fail"', '"outcome":"pass"'));
    await expect(merging(out)).rejects.toThrow('changed or damaged');
    await expect(run({ shard: { index: 1, of: 2 } })).rejects.toThrow('cannot be sharded');
  });
});
