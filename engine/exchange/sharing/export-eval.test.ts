import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { SHARE_FORMATS } from '#shared/api/sharing.ts';
import { HARMED, harmedScript } from '#testing/harmed-agent.ts';
import { testServer } from '#testing/scripted-model.ts';
import { EVERYTHING } from '#testing/sharing.ts';
import { testStudio } from '#testing/studio.ts';

async function finishedEval() {
  const server = await testServer(harmedScript);
  const { api, host } = testStudio(HARMED, { env: { BUNDLE_STUDIO_CONNECTION_TEST_KEY: 'CANARY-123' } });
  server.connect(host.home);
  const { id } = await api.evals.start({ agent: 'a', plan: 'full', trials: 1 });
  await expect.poll(async () => (await api.evals.run({ id })).status, { timeout: 50_000 }).toBe('completed');
  return (format: string, include = EVERYTHING) => api.sharing.file({ kind: 'eval', id, format, include });
}

describe('an eval run exported', () => {
  it('as HTML has the verdict, the matrix and flipped cases with and without the bundle, all inert', async () => {
    const { text, contents } = await (await finishedEval())('html');
    expect(text).toMatch(/<h1>[^<]*Brevity/);
    expect(text).toMatch(/class="matrix".*harms/s);
    expect(text).toMatch(/Whole config.*No idea.*Without Brevity.*19%/s);
    expect(text).not.toMatch(/<script|<b>hi/);
    expect(contents).toContainEqual(expect.stringContaining('2 examples'));
  });

  it('as CSV has a row for each trial, in which a formula stays text', async () => {
    const { text } = await (await finishedEval())('csv');
    const rows = parse<Record<string, string>>(text, { bom: true, columns: true });
    const whole = rows.filter(({ removed }) => removed === '');
    expect(whole.map(({ outcome }) => outcome)).toEqual(Array(12).fill('fail'));
    expect(whole[0]).toMatchObject({ input: "'=SUM(A1) for matter 00417-0?", output: expect.stringMatching(/^'@/) });
  });

  it('holds no key, and no prompt or tool data that was left out, in any format', async () => {
    const file = await finishedEval();
    expect((await file('html')).text).toMatch(/RESULT-TEXT.*SYSTEM-TEXT/s);
    expect((await file('csv')).text).toContain('ARGUMENT-TEXT');
    for (const format of SHARE_FORMATS.eval) {
      expect((await file(format)).text, format).not.toContain('CANARY-123');
      expect((await file(format, { prompts: false, toolData: false })).text, format).not.toContain('-TEXT');
    }
  });
});
