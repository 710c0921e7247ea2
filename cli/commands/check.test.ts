import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { runCli } from '#testing/cli.ts';
import { testServer } from '#testing/scripted-model.ts';
import { tempFolder, tempWorkspace } from '#testing/studio.ts';
import { agentFiles, bundleFiles, type Files } from '#testing/workspace.ts';

const workspaceWith = (instructions: string, more: Files = {}) =>
  tempWorkspace({
    ...agentFiles('a', { bundles: ['b'], prompt: 'Reply in English.' }),
    ...bundleFiles('b', { instructions }),
    ...more,
  });

describe('check', () => {
  it('finds the starter’s intended clashes and nothing else, and exits with 1', async () => {
    const root = join(tempFolder(), 'starter');
    await runCli(['init', root]);
    const { code, json } = await runCli(['check', '--json', '-w', root]);
    const everyTool = {
      file: 'bundles/exhaustive-search/instructions.md',
      line: expect.any(Number),
      column: 1,
      text: 'Always call every tool before you answer.',
    };
    const conflict = (kind: string, agent: string, file: string) => ({
      severity: 'conflict',
      kind,
      source: 'rules',
      agents: [agent],
      message: expect.any(String),
      places: [{ file }, everyTool],
    });
    expect(code).toBe(1);
    expect(json()).toMatchObject({
      findings: [
        conflict('quantity', 'embedded', 'agents/embedded.md'),
        conflict('tool', 'assistant', 'bundles/drafting/instructions.md'),
        conflict('tool', 'assistant', 'bundles/mail/instructions.md'),
        { severity: 'warning', kind: 'reach', places: [everyTool] },
      ],
    });
  });

  it('exits with 0 on warnings alone', async () => {
    const { code, stdout } = await runCli(['check', '-w', workspaceWith('Always call every tool.')]);
    expect(code).toBe(0);
    expect(stdout).toContain('bundles/b/instructions.md:1:1  Always call every tool.');
    expect(stdout).toContain('0 errors, 0 conflicts, 1 warning.');
  });

  it('exits with 2 on a broken file, and names it', async () => {
    const { code, stdout } = await runCli(['check', '-w', workspaceWith('', { 'bundles/b/bundle.yaml': 'name: [' })]);
    expect([code, stdout]).toEqual([2, expect.stringContaining('bundles/b/bundle.yaml:1')]);
  });

  it('prints the cost of a deep check, and exits with 3 when the reply is unusable', async () => {
    const server = await testServer(() => 'Seems fine to me');
    const { code, stderr, json } = await runCli([
      'check',
      '--deep',
      '--json',
      '-w',
      workspaceWith('Be kind.'),
      ...server.flags,
    ]);
    expect(stderr).toContain('Estimated cost');
    expect([code, json()]).toMatchObject([3, { findings: [], deep: [{ agent: 'a', state: 'failed' }] }]);
  });
});
