import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli, startCli } from '#testing/cli.ts';
import { evalStudio, GUILTY, harmedModel, harmedWorkspace, oneBundle, plainCases } from '#testing/evals.ts';
import type { Script } from '#testing/scripted-server.ts';
import { tempFolder, tempWorkspace } from '#testing/studio.ts';
import { type Files, writeFiles } from '#testing/workspace.ts';

async function commandLine(files: Files, script: Script) {
  const studio = await evalStudio(files, script);
  const [common, env] = [
    ['-w', studio.root, '--json', ...studio.server.flags],
    { BUNDLE_STUDIO_HOME: studio.host.home },
  ];
  return {
    ...studio,
    run: (...args: string[]) => runCli([...common, ...args], env),
    start: (...args: string[]) => startCli([...common, ...args], env),
  };
}

describe('the command line', () => {
  it('fails a harm, blames its sentence, and releases once it is gone', async () => {
    const { run, root } = await commandLine(harmedWorkspace(), harmedModel);
    const [junit, markdown] = [join(root, 'out/a.xml'), join(root, 'out/a.md')];
    const failed = await run('eval', 'assistant', '--junit', junit, '--markdown', markdown);
    expect([failed.code, failed.json()]).toMatchObject([
      1,
      {
        verdict: 'fail',
        reasons: ['Search costs Tax 100 points over 10 cases.', expect.stringContaining('threshold')],
        suites: [{ bundle: 'search' }, { bundle: 'tax', cases: 10, score: 0, threshold: 0.8, errors: 0, unscored: 0 }],
        effects: expect.arrayContaining([
          expect.objectContaining({
            removed: 'search',
            suite: 'tax',
            effect: -1,
            interval: [-1, -1],
            finding: 'harms',
          }),
        ]),
        usage: { trials: 182, reused: 0, modelCalls: 182, cost: null },
      },
    ]);
    expect(readFileSync(junit, 'utf8')).toContain('<testsuite name="assistant.tax" tests="10" failures="10"');
    expect(readFileSync(markdown, 'utf8')).toContain('| Search | Tax | −100 (−100 to −100) | 10 | harms |');
    expect((await run('release', 'assistant')).code).toBe(1);

    const blamed = await run('blame', 'assistant', '--bundle', 'search', '--suite', 'tax');
    expect([blamed.code, blamed.json()]).toMatchObject([
      0,
      { culprits: [{ file: 'bundles/search/instructions.md', line: 3, text: GUILTY, effect: -1 }] },
    ]);
    writeFiles(root, { 'bundles/search/instructions.md': 'Search widely.' });
    expect((await run('eval', 'assistant')).code).toBe(0);
    expect((await run('release', 'assistant')).json()).toMatchObject({ number: 1, path: 'releases/assistant/1.json' });
  });

  it('keeps 7 of 20 trials through two kills, and an open studio sees it all', async () => {
    let answers = 7;
    const { run, start, server, evals, host } = await commandLine(oneBundle(plainCases('tax', 20)), () =>
      answers-- > 0 ? 'right' : { hang: true },
    );
    await evals.cards();
    const killAt = async (requests: number, ...flags: string[]) => {
      const child = start('eval', 'assistant', '--concurrency', '1', ...flags);
      await expect.poll(() => server.requests.length, { timeout: 50_000 }).toBe(requests);
      expect((await evals.cards()).assistant?.status).toBe('running');
      child.kill('SIGKILL');
      await once(child, 'close');
      expect((await evals.cards()).assistant).toMatchObject({
        status: 'interrupted',
        gate: null,
        progress: { done: 7, total: 20 },
      });
    };
    const announced = once(host.changes, 'change');
    await killAt(8, '--plan', 'baseline', '--trials', '1', '--fresh');
    expect(await announced).toEqual(['evals']);
    await killAt(9, '--resume');
    answers = 100;
    const resumed = await run('eval', 'assistant', '--resume');
    expect([resumed.code, server.requests.length - 9, resumed.json()]).toMatchObject([
      0,
      13,
      { usage: { trials: 20, modelCalls: 20 } },
    ]);
    expect((await evals.cards()).assistant).toMatchObject({
      gate: { verdict: 'pass' },
      model: 'endpoint/scripted',
      ownModel: false,
    });
  });

  it('merges shards into the result of one run, and refuses any that are missing, foreign or damaged', async () => {
    const { run, evaluate } = await commandLine(harmedWorkspace(), harmedModel);
    const folder = tempFolder();
    const [first, second, foreign] = [join(folder, '1.json'), join(folder, '2.json'), join(tempFolder(), 'other.json')];
    const shard = (part: string, trials: string, out: string) =>
      run('eval', 'assistant', '--plan', 'full', '--trials', trials, '--shard', part, '--out', out);
    const codes = [
      await shard('1/2', '1', first),
      await shard('2/2', '1', second),
      await shard('2/2', '2', foreign),
    ].map(({ code }) => code);
    expect(codes).toEqual([0, 0, 0]);

    const elsewhere = tempWorkspace(harmedWorkspace());
    const merge = (...files: string[]) => runCli(['-w', elsewhere, '--json', 'merge', ...files]);
    const merged = await merge(folder);
    const { effects, suites, gate } = await evaluate({ plan: 'full', trials: 1 });
    const scores = suites.map(({ metrics, ...suite }) => suite);
    expect([merged.code, merged.json()]).toMatchObject([
      1,
      { effects, suites: scores, reasons: gate?.reasons.map(({ text }) => text), usage: { trials: 56 } },
    ]);

    expect(await merge(first)).toMatchObject({ code: 2, stderr: expect.stringContaining('Shard 2 of 2 is missing') });
    expect((await merge(first, foreign)).stderr).toContain('differ in the plan or number of trials');
    writeFiles(elsewhere, { 'bundles/tax/instructions.md': 'Edited.' });
    expect((await merge(folder)).stderr).toContain('Changed: Tax’s instructions');
    writeFileSync(second, readFileSync(second, 'utf8').replace('"outcome":"fail"', '"outcome":"pass"'));
    expect((await merge(folder)).stderr).toContain('changed or damaged');
  });

  it.each([
    [['--shard', '3/2'], 'I/N'],
    [['--shard', '1/2'], 'cannot be sharded'],
    [['--resume'], 'no unfinished run'],
  ])('refuses eval %j with exit code 2', async (flags, message) => {
    const { run } = await commandLine(harmedWorkspace(), harmedModel);
    expect(await run('eval', 'assistant', ...flags)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
