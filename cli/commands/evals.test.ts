import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli, startCli } from '#testing/cli.ts';
import { evalStudio, GUILTY, harmedModel, harmedWorkspace, oneBundle, plainCases } from '#testing/evals.ts';
import type { Script } from '#testing/scripted-server.ts';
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
        reasons: [
          expect.stringMatching(/^Search costs Tax 100 points over 10 cases.*tax-9/),
          expect.stringContaining('threshold'),
        ],
        suites: [{ bundle: 'search' }, { bundle: 'tax', cases: 10, score: 0, threshold: 0.8, errors: 0, unscored: 0 }],
        effects: expect.arrayContaining([
          expect.objectContaining({
            removed: 'search',
            suite: 'tax',
            effect: -1,
            interval: [-1, expect.closeTo(-0.48)],
            finding: 'harms',
          }),
        ]),
        usage: { trials: 72, reused: 0, modelCalls: 72, cost: null },
      },
    ]);
    expect(readFileSync(junit, 'utf8')).toContain('<testsuite name="assistant.tax" tests="10" failures="10"');
    expect(readFileSync(markdown, 'utf8')).toContain('| Search | Tax | −100 (−100 to −48) | 10 | harms |');

    const blamed = await run('blame', 'assistant', '--bundle', 'search', '--suite', 'tax');
    expect([blamed.code, blamed.json()]).toMatchObject([
      0,
      { culprits: [{ file: 'bundles/search/instructions.md', line: 3, text: GUILTY, effect: -1 }] },
    ]);
    expect((await run('check')).json()).toMatchObject({
      findings: [{ source: 'measured', places: [{ text: GUILTY }, { file: 'bundles/tax/evals.yaml' }] }],
    });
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
      { usage: { trials: 20, modelCalls: 22 } },
    ]);
    expect((await evals.cards()).assistant).toMatchObject({
      gate: { verdict: 'pass' },
      model: 'endpoint/scripted',
      ownModel: false,
    });
  });

  it('writes a shard, and merges it from the same place', async () => {
    const { run } = await commandLine(oneBundle(plainCases('tax', 2)), () => 'right');
    const shard = await run('eval', 'assistant', '--plan', 'baseline', '--shard', '1/1');
    expect([shard.code, shard.json()]).toMatchObject([0, { verdict: 'inconclusive', shard: { index: 1, of: 1 } }]);
    const merged = await run('merge');
    expect([merged.code, merged.json()]).toMatchObject([0, { verdict: 'pass', usage: { trials: 6 } }]);
  });

  it('refuses bad usage with exit code 2', async () => {
    const refused = await runCli(['eval', 'assistant', '--shard', '3/2']);
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('I/N') });
    const mistyped = await runCli(['evl', 'assistant']);
    expect(mistyped).toMatchObject({ code: 2, stderr: expect.stringContaining('“evl” is not a command') });
  });
});
