import { describe, expect, it } from 'vitest';
import { evalStudio, GUILTY, harmedModel, harmedWorkspace, oneBundle, plainCases } from '#testing/evals.ts';
import { testServer } from '#testing/scripted-model.ts';
import { testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles, writeFiles } from '#testing/workspace.ts';
import { databaseOf } from '../store/database.ts';
import { pruneEvalHistory } from './store/history.ts';

const once = { plan: 'baseline', trials: 1 } as const;
const tool = (name: string, fields = {}) => ({ kind: 'canned', name, replies: [{ result: 'ok' }], ...fields });

describe('an eval', () => {
  it.each(['quick', 'full', 'pairs'] as const)('finds a planted harm with the %s plan', async (plan) => {
    const { evaluate, evals } = await evalStudio(harmedWorkspace(), harmedModel);
    const run = await evaluate({ plan });
    expect(run.gate).toMatchObject({
      verdict: 'fail',
      sentence:
        'Search costs Tax 100 points over 10 cases. Leaving out Search repairs these 10 cases, and nothing else does.',
      next: { action: 'blame', bundle: 'search', suite: 'tax' },
    });
    expect(run.effects.filter(({ finding }) => finding === 'harms')).toMatchObject([
      { removed: 'search', suite: 'tax', effect: -1 },
    ]);
    expect((await evals.cards()).assistant?.rows).toMatchObject([
      { id: 'search', suite: { score: 1 }, worst: { suite: 'tax', effect: -1 } },
      { id: 'tax', suite: { score: 0 }, worst: null, examined: true },
      { id: 'system', suite: null, worst: null },
    ]);
    const page = await evals.cases({ run: run.id, suite: 'tax', removed: ['search'], filter: 'flipped', limit: 3 });
    expect(page.counts).toMatchObject({ all: 10, flipped: 10, errors: 0 });
    expect(page.rows.map((row) => [row.with.score, row.without?.score])).toEqual([
      [0, 1],
      [0, 1],
      [0, 1],
    ]);
    expect(await evals.trial({ id: page.rows[0].without.trials[0].id })).toMatchObject({
      variant: 'Without Search',
      output: 'right',
      checks: [{ label: 'Contains “right”', status: 'pass' }],
    });
  });

  it('shows a bundle’s effect on its answers apart from checks that need its tool', async () => {
    const files = oneBundle(plainCases('tax', 6, [{ calls: 'rate' }, { contains: 'right' }]), {
      tools: [tool('rate'), tool('other')],
    });
    const { evaluate } = await evalStudio(files, ({ toolResults }) =>
      toolResults.length > 0
        ? 'right'
        : {
            calls: [
              { name: 'rate', arguments: {} },
              { name: 'other', arguments: {} },
            ],
          },
    );
    const run = await evaluate({ plan: 'full', trials: 1 });
    expect(run.effects).toMatchObject([
      { effect: 1, finding: 'helps', own: { answers: { effect: 0 }, passWithout: 6 } },
    ]);
    expect(run.suites[0].metrics).toMatchObject({
      toolRecall: 1,
      toolPrecision: 0.5,
      retrievalRecall: null,
      cost: null,
    });
    expect(Object.values(run.context.bundles[0])).not.toContain(0);
  });

  it('takes 3 cases of 10 trials for a sample of 3, which confirms no harm', async () => {
    const files = {
      ...oneBundle(plainCases('tax', 3)),
      ...agentFiles('assistant', { bundles: ['tax', 'poet'] }),
      ...bundleFiles('poet', { instructions: GUILTY }),
    };
    const { evaluate } = await evalStudio(files, harmedModel);
    const { effects, gate } = await evaluate({ plan: 'full', trials: 10 });
    expect(effects.find(({ removed }) => removed === 'poet')).toMatchObject({
      effect: -1,
      cases: 3,
      finding: 'unclear',
    });
    expect(gate?.notes).toContain('There are too few cases to confirm a harm to tax.');
  });

  it('flags a tool whose results crowd the window', async () => {
    const tools = [tool('dump', { replies: [{ result: 'word '.repeat(3200) }] })];
    const { evaluate } = await evalStudio(oneBundle(plainCases('tax', 2), { tools }), ({ user, toolResults }) =>
      toolResults.length > 0 ? 'wrong' : user === 'tax 0' ? 'right' : { calls: [{ name: 'dump', arguments: {} }] },
    );
    const { context } = await evaluate(once);
    expect(context.crowding).toMatchObject([{ tool: 'dump', bundle: 'tax' }]);
    expect(context.bySize.map(({ score }) => score)).toEqual([1, 0]);
  });

  it('gives each trial a sandbox of its own, and checks its files also when it is reused', async () => {
    const cases = ['one', 'two'].map((id) => ({
      id,
      input: id,
      expect: [
        { file: { path: './draft.txt', equals: id } },
        { file: { path: 'seed.txt', contains: 'seed' } },
        { contains: id },
      ],
    }));
    const files = {
      ...oneBundle(cases, { tools: [{ kind: 'files', folder: 'files' }] }),
      'bundles/tax/files/seed.txt': 'A seed',
    };
    const steps = (content: string) => [
      { name: 'write_file', arguments: { path: 'draft.txt', content } },
      { name: 'read_file', arguments: { path: 'draft.txt' } },
    ];
    const { evaluate } = await evalStudio(
      files,
      ({ user, toolResults }) => toolResults[1]?.text ?? { calls: [steps(user)[toolResults.length]] },
    );
    expect((await evaluate(once)).suites[0].score).toBe(1);
    expect(await evaluate(once)).toMatchObject({ suites: [{ score: 1 }], usage: { reused: 2 } });
  });

  it('runs only the cases whose parameters match, with all their turns', async () => {
    const cases = [
      {
        id: 'de',
        input: ['Hello', 'Fill in {{country}}'],
        when: { country: 'DE' },
        expect: [{ equals: 'fill in {{country}}' }],
      },
      { id: 'uk', input: 'x', when: { country: 'UK' }, expect: [{ contains: 'never' }] },
    ];
    const { evaluate } = await evalStudio(
      oneBundle(cases, { parameters: { country: { default: 'DE' } } }),
      ({ user }) => user,
    );
    expect(await evaluate(once)).toMatchObject({ suites: [{ cases: 1, score: 1 }], usage: { modelCalls: 2 } });
  });

  it('sends the agent and the judge to the endpoint and API of the flags', async () => {
    const server = await testServer(({ system }) => (system.includes('judge') ? '{"verdict": "pass"}' : 'right'));
    const files = {
      ...oneBundle(plainCases('tax', 1, [{ judge: 'Is right.' }])),
      'studio.yaml': { format: 1, judge: 'openai/other' },
    };
    const { evaluate } = await evalStudio(files, () => 'wrong', {
      modelOverride: { ...server.override, api: 'responses' },
    });
    expect((await evaluate(once)).gate?.verdict).toBe('pass');
    expect(server.requests.map(({ api, model }) => `${api} ${model}`)).toEqual([
      'responses scripted',
      'responses scripted',
    ]);
  });

  it('never passes on Dry run', async () => {
    const { evaluate } = await evalStudio(oneBundle(plainCases('tax', 2, [{ not_contains: 'zebra' }])), () => '');
    const run = await evaluate({ model: 'dry-run' });
    expect(run).toMatchObject({
      dryRun: true,
      ownModel: false,
      suites: [{ score: 1 }],
      gate: { verdict: 'inconclusive' },
    });
  });

  it('goes stale with what changed, and is current again when that is undone', async () => {
    const { evaluate, evals, root } = await evalStudio(harmedWorkspace(), harmedModel);
    await evaluate(once);
    const stale = async () => (await evals.cards()).assistant?.stale;
    expect(await stale()).toEqual([]);
    writeFiles(
      root,
      bundleFiles('tax', { name: 'Tax', owner: 'New', instructions: 'Other.', cases: plainCases('tax', 9) }),
    );
    expect(await stale()).toEqual(['Tax’s instructions', 'Tax’s cases']);
    writeFiles(root, { ...harmedWorkspace(), ...agentFiles('assistant', { prompt: 'You help.', bundles: ['tax'] }) });
    expect(await stale()).toEqual(['Search (removed)']);
    writeFiles(root, harmedWorkspace());
    expect(await stale()).toEqual([]);
    writeFiles(root, { 'bundles/tax/references/a.md': 'New' });
    expect(await stale()).toEqual(['the tools’ files']);
    writeFiles(root, { 'bundles/tax/evals.yaml': 'cases: [' });
    expect(await stale()).toEqual(['a file that cannot be read']);
  });

  it('starts for every agent that uses a bundle', async () => {
    const files = {
      ...harmedWorkspace(),
      ...agentFiles('second', { bundles: ['search'] }),
      ...agentFiles('third', { bundles: ['tax'] }),
    };
    const { evals, finished } = await evalStudio(files, () => 'right');
    const started = await evals.startForBundle({ bundle: 'search' });
    expect(started.map(({ agent }) => agent)).toEqual(['assistant', 'second']);
    for (const { id } of started) expect((await finished(id)).gate?.verdict).toBe('pass');
  });

  it('gives the spending cap to every agent that uses a bundle', async () => {
    const files = {
      ...oneBundle(plainCases('tax', 40)),
      ...agentFiles('second', { prompt: 'Be brief.', bundles: ['tax'] }),
    };
    const { evals, finished } = await evalStudio(files, () => 'right');
    const started = await evals.startForBundle({ bundle: 'tax', cap: { tokens: 1 } });
    const runs = await Promise.all(started.map(({ id }) => finished(id)));
    expect(runs.map(({ status }) => status)).toEqual(['paused', 'paused']);
  });
});

describe('reuse', () => {
  it('makes one call for each trial number, and none the second time', async () => {
    const answers = ['A', 'B', 'C'];
    const { evaluate, evals, server } = await evalStudio(
      oneBundle(plainCases('tax', 1, [{ equals: 'B' }])),
      () => answers.shift() ?? 'D',
    );
    const request = { agent: 'assistant', plan: 'baseline', trials: 3 } as const;
    expect((await evals.estimate(request)).forecast).toMatchObject({
      trials: { expected: 3 },
      reusable: 0,
      basis: 'prompt',
      cost: null,
    });
    const first = await evaluate(request);
    expect(first.suites[0]).toMatchObject({ score: expect.closeTo(1 / 3), flaky: 1 });
    expect((await evals.estimate(request)).forecast).toMatchObject({ reusable: 3, tokens: 0, basis: 'last-run' });
    expect(await evaluate(request)).toMatchObject({
      suites: first.suites,
      usage: { trials: 3, reused: 3, modelCalls: 0 },
    });
    expect(server.requests).toHaveLength(3);
    expect((await evaluate({ ...request, fresh: true })).usage).toMatchObject({ reused: 0, modelCalls: 3 });
  });

  it('misses without a bundle that has tools but no instructions', async () => {
    const files = {
      ...oneBundle(plainCases('tax', 8)),
      ...agentFiles('assistant', { bundles: ['tax', 'mute'] }),
      ...bundleFiles('mute', { tools: [tool('lure')] }),
    };
    const { evaluate } = await evalStudio(files, ({ tools }) => (tools.includes('lure') ? 'wrong' : 'right'));
    await evaluate(once);
    const run = await evaluate({ plan: 'full', trials: 1 });
    expect(run.usage.reused).toBe(8);
    expect(run.effects.find(({ removed }) => removed === 'mute')).toMatchObject({ effect: -1, finding: 'harms' });
  });

  it('misses on another tool schema or model', async () => {
    const withInput = (name: string) =>
      oneBundle(plainCases('tax', 2), {
        tools: [tool('rate', { input: { type: 'object', properties: { [name]: { type: 'string' } } } })],
      });
    const { evaluate, root, api } = await evalStudio(withInput('country'), () => 'right');
    const reused = async () => (await evaluate(once)).usage.reused;
    expect([await reused(), await reused()]).toEqual([0, 2]);
    writeFiles(root, withInput('region'));
    expect(await reused()).toBe(0);
    await api.models.setDefault({ model: `${(await api.models.overview()).defaultModel}-large` });
    expect([await reused(), await reused()]).toEqual([0, 2]);
  });

  it('scores edited checks with no call, but misses on another level, input, age or installation', async () => {
    const { evaluate, root, studio, server } = await evalStudio(oneBundle(plainCases('tax', 2)), () => 'right');
    await evaluate(once);
    writeFiles(root, oneBundle(plainCases('tax', 2, [{ contains: 'left' }])));
    expect(await evaluate(once)).toMatchObject({ suites: [{ score: 0 }], usage: { modelCalls: 0 } });
    writeFiles(root, oneBundle(plainCases('fee', 2)));
    expect((await evaluate(once)).usage.reused).toBe(0);
    writeFiles(root, agentFiles('assistant', { bundles: ['tax'], reasoning: 'high' }));
    expect((await evaluate(once)).usage.reused).toBe(0);
    databaseOf(studio).exec('UPDATE eval_traces SET created_at = created_at - 8 * 86400000');
    expect((await evaluate({ ...once, maxAgeDays: 9 })).usage.reused).toBe(2);
    expect((await evaluate(once)).usage.reused).toBe(0);
    const other = testStudio(root);
    server.connect(other.host.home);
    expect((await other.api.evals.estimate({ agent: 'assistant', ...once })).forecast?.reusable).toBe(0);
  });

  it('keeps the latest run’s traces when history is pruned', async () => {
    const { evaluate, evals, studio } = await evalStudio(oneBundle(plainCases('tax', 2)), () => 'right');
    await evaluate({ plan: 'baseline', trials: 2 });
    const { id } = await evaluate(once);

    expect(await pruneEvalHistory(studio, Date.now() + 1)).toBe(1);
    expect(await evals.runs({ agent: 'assistant' })).toMatchObject([{ id }]);
    expect(databaseOf(studio).prepare('SELECT count(*) FROM eval_traces').pluck().get()).toBe(2);
    const { rows } = await evals.cases({ run: id, suite: 'tax' });
    expect((await evals.trial({ id: rows[0].with.trials[0].id })).output).toBe('right');
  });
});

describe('bad input', () => {
  it.each([
    ['an empty suite', [], /evals.yaml is empty/],
    ['duplicate ids', [...plainCases('a', 1), ...plainCases('a', 1)], /evals.yaml:\d+.*“a-0” is already used/],
    ['an unknown tool', plainCases('a', 3, [{ calls: 'nope' }]), /“a-0” and 2 others: There is no tool “nope”/],
    ['a broken pattern', plainCases('a', 1, [{ matches: '(' }]), /regular expression is broken/],
    ['a broken shape', plainCases('a', 1, [{ json: { type: 'object', required: 3 } }]), /JSON shape is broken/],
    ['an empty check', plainCases('a', 1, [{ contains: ' ' }]), /checks is empty/],
  ])('reports %s before any call', async (_name, cases, message) => {
    const { evals, server } = await evalStudio(oneBundle(cases), () => 'right');
    expect((await evals.estimate({ agent: 'assistant' })).problems).toMatchObject([
      { severity: 'error', message: expect.stringMatching(message) },
    ]);
    await expect(evals.start({ agent: 'assistant' })).rejects.toThrow(message);
    expect([server.requests, await evals.runs({ agent: 'assistant' })]).toEqual([[], []]);
  });

  it('keeps the gate open for one case with “expected” typed for “expect”, and says so', async () => {
    const cases = [...plainCases('tax', 9), { id: 'typo', input: 'x', expected: [{ contains: 'right' }] }];
    const { evaluate, evals } = await evalStudio(oneBundle(cases), () => 'right');
    expect((await evals.estimate({ agent: 'assistant' })).problems).toMatchObject([
      { caseId: 'typo', message: expect.stringContaining('checks go under “expect”') },
    ]);
    expect(await evaluate(once)).toMatchObject({
      suites: [{ score: 1, scoredCases: 9 }],
      gate: { verdict: 'inconclusive', sentence: expect.stringContaining('1 case with no check') },
    });
  });

  it('leaves a trial unscored when its pattern would never end', async () => {
    const cases = [
      ...plainCases('slow', 1, [{ matches: '^(a+)+$' }]),
      ...plainCases('fine', 1, [{ matches: '^A+!$' }]),
    ];
    const { evaluate } = await evalStudio(oneBundle(cases), () => `${'a'.repeat(60)}!`);
    expect(await evaluate(once)).toMatchObject({
      suites: [{ score: 1, unscored: 1 }],
      gate: { verdict: 'inconclusive' },
    });
  });
});
