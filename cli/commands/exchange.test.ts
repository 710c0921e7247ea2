import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { composePrompt } from '#shared/config/compose.ts';
import { resolveConfig } from '#shared/config/resolve.ts';
import { runCli } from '#testing/cli.ts';
import { tempFolder, tempWorkspace, testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';

describe('import and export on the command line', () => {
  const files = {
    ...bundleFiles('fees', { instructions: 'Quote fees.\n' }),
    'a.csv': 'ask;reply\nFee?;1,50 EUR\n;x\n',
  };

  it('leaves the prompts out of a page unless they are asked for', async () => {
    const root = tempWorkspace(agentFiles('a', { model: 'dry-run', prompt: 'SYSTEM-TEXT' }));
    const { api } = testStudio(root);
    const { id } = await api.threads.create({ agent: 'a' });
    await api.threads.send({ id, text: 'Hi' });
    await expect.poll(async () => (await api.threads.get({ id })).status, { timeout: 20_000 }).toBe('completed');
    const hasPrompt = async (...flags: string[]) => {
      const out = join(tempFolder(), 'page.html');
      await runCli(['export', 'thread', id, '--out', out, ...flags, '-w', root]);
      return readFileSync(out, 'utf8').includes('SYSTEM-TEXT');
    };
    expect([await hasPrompt(), await hasPrompt('--prompts')]).toEqual([false, true]);
  });

  it('prints the cases and skipped rows, and writes nothing in a dry run', async () => {
    const root = tempWorkspace(files);
    const flags = [
      '--bundle',
      'fees',
      '--input',
      'ask',
      '--expected',
      'reply',
      '--check',
      'equals',
      '--dry-run',
      '--json',
    ];
    const { code, json } = await runCli(['import', 'cases', join(root, 'a.csv'), ...flags, '-w', root]);
    expect(code).toBe(0);
    expect(json()).toMatchObject({
      cases: [{ id: 'fee', input: 'Fee?', expect: [{ equals: '1,50 EUR' }] }],
      skipped: [{ row: 3, reason: 'It has no input.' }],
    });
    expect(existsSync(join(root, 'bundles/fees/evals.yaml'))).toBe(false);
  });

  it('exits with 2 and names the columns when it cannot tell which is the input', async () => {
    const root = tempWorkspace(files);
    const { code, stderr } = await runCli(['import', 'cases', join(root, 'a.csv'), '--bundle', 'fees', '-w', root]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('“ask”, “reply”')]);
  });

  it('splits a prompt into an agent that is sent the same text', async () => {
    const prompt = '# Desk\n\nBe kind to {{name}}.\n\n## Refunds\n\nAsk first.\n\n## System\n\n  Keep the indent.';
    const root = tempWorkspace({ 'desk.md': prompt });
    const { json } = await runCli(['import', 'prompt', join(root, 'desk.md'), '--json', '-w', root]);
    expect(json()).toMatchObject({ agent: 'desk', bundles: [{ id: 'refunds' }, { id: 'system-2' }] });
    expect(composePrompt(resolveConfig(await testStudio(root).api.workspace.get(), 'desk')).text).toBe(prompt);
  });

  it.each([
    ['zip', 'bundle', 'fees.zip'],
    ['skill', 'skill', 'fees'],
  ])('takes a bundle out as %s and into another workspace', async (format, kind, name) => {
    const [out, other] = [join(tempFolder(), name), tempWorkspace()];
    await runCli(['export', 'bundle', 'fees', '--format', format, '--out', out, '-w', tempWorkspace(files)]);
    await runCli(['import', kind, out, '-w', other]);
    expect(readFileSync(join(other, 'bundles/fees/instructions.md'), 'utf8')).toBe('Quote fees.\n');
  });

  it('says so when a skill goes to a folder of another name', async () => {
    const root = tempWorkspace(files);
    const notes = async (name: string) =>
      (await runCli(['export', 'bundle', 'fees', '--format', 'skill', '--out', join(tempFolder(), name), '-w', root]))
        .stdout;
    expect(await notes('out')).toContain('Rename “out” to “fees”');
    expect(await notes('fees')).not.toContain('Rename');
  });

  it.each(['SKILL.md', 'fees.skill'])('exports a skill when the file is named %s', async (name) => {
    const [out, other] = [join(tempFolder(), name), tempWorkspace()];
    await runCli(['export', 'bundle', 'fees', '--out', out, '-w', tempWorkspace(files)]);
    await runCli(['import', 'skill', out, '-w', other]);
    expect(readFileSync(join(other, 'bundles/fees/instructions.md'), 'utf8')).toBe('Quote fees.\n');
  });
});
