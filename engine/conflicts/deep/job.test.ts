import { describe, expect, it } from 'vitest';
import { testServer } from '#testing/scripted-model.ts';
import type { Script, ScriptedRequest } from '#testing/scripted-server.ts';
import { testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { startDeepCheck } from './job.ts';

const SUSPECT = { a: 's1', b: 's2', kind: 'implied', reason: 'Honey is not vegan.', request: 'What goes in my tea?' };
const isConfirmation = ({ user }: ScriptedRequest) => user.includes('"suspects"');
const suspecting =
  (conflicts: object[], conflict = true): Script =>
  (request) =>
    isConfirmation(request)
      ? JSON.stringify({ conflict })
      : `Here it is:\n\`\`\`json\n${JSON.stringify({ conflicts })}\n\`\`\``;

async function studioWith(script: Script) {
  const server = await testServer(script);
  const { api, host, studio } = testStudio({
    ...agentFiles('chef', { bundles: ['tea'], prompt: 'Our kitchen is vegan.' }),
    ...bundleFiles('tea', { instructions: 'Sweeten tea with honey.' }),
  });
  server.connect(host.home);
  const check = async () => {
    await (
      await startDeepCheck(studio, {})
    ).done;
    return api.conflicts.deepStatus();
  };
  return { api: api.conflicts, jobs: api.jobs, server, check };
}

describe('the deep check', () => {
  it('tells its cost without calling the model', async () => {
    const { api, server } = await studioWith(suspecting([]));
    const estimate = await api.deepEstimate({});
    expect(estimate).toMatchObject({ models: ['test/scripted'], agents: ['chef'], calls: 1, cost: null });
    expect(estimate.inputTokens).toBeGreaterThan(100);
    expect(server.requests).toEqual([]);
  });

  it('labels a confirmed finding as opinion, and drops one whose sentence does not exist', async () => {
    const { api, check } = await studioWith(suspecting([SUSPECT, { ...SUSPECT, b: 's9' }]));
    expect(await check()).toMatchObject([{ state: 'done', found: 1 }]);
    expect(await api.findings({})).toMatchObject([
      {
        source: 'model',
        message:
          '“Our kitchen is vegan” and “Sweeten tea with honey” clash, in the model’s opinion: Honey is not vegan.',
        example: SUSPECT.request,
        places: [{ text: 'Our kitchen is vegan.' }, { text: 'Sweeten tea with honey.' }],
      },
    ]);
  });

  it('drops a suspect that the second call clears', async () => {
    const { check, server } = await studioWith(suspecting([SUSPECT], false));
    expect(await check()).toMatchObject([{ state: 'done', found: 0 }]);
    expect(server.requests.map(isConfirmation)).toEqual([false, true]);
  });

  it('asks once about unchanged text, and keeps a finding until one of its sentences changes', async () => {
    const { api, check, server } = await studioWith(suspecting([SUSPECT]));
    await check();
    await check();
    expect(server.requests).toHaveLength(2);
    expect(await api.deepEstimate({})).toMatchObject({ calls: 0, cachedAgents: ['chef'] });
    const withText = (text: string) => api.findings({ drafts: [{ target: { kind: 'bundle', id: 'tea' }, text }] });
    expect(await withText('Warm the pot. Sweeten tea with honey.')).toHaveLength(1);
    expect(await withText('Sweeten tea with agave.')).toEqual([]);
  });

  it.each<[string, Script]>([
    ['prose', () => 'Seems fine to me'],
    ['nothing', () => ''],
    ['another shape', () => '{"result": []}'],
    ['only made-up ids', suspecting([{ ...SUSPECT, a: 's8', b: 's9' }])],
    ['no verdict', (request) => (isConfirmation(request) ? '{"reason": "Hmm"}' : suspecting([SUSPECT])(request))],
    ['an error', () => ({ error: { status: 401 } })],
  ])('fails, and never reports "no conflicts", when the model replies with %s', async (_what, script) => {
    const { api, check } = await studioWith(script);
    expect(await check()).toMatchObject([{ state: 'failed', error: expect.stringMatching(/\w/) }]);
    expect(await api.deepEstimate({})).toMatchObject({ cachedAgents: [] });
  });

  it('can be cancelled while the model hangs', async () => {
    const { api, jobs, server } = await studioWith(() => ({ hang: true }));
    await api.deepStart({});
    await expect.poll(() => server.requests.length).toBe(1);
    await jobs.cancel((await api.deepStatus())[0].job);
    expect(await api.deepStatus()).toEqual([{ agent: 'chef', state: 'unchecked' }]);
  });

  it('pauses at its cap, and goes on without asking anything twice', async () => {
    const { api, jobs, server } = await studioWith((request) => ({
      text: suspecting([SUSPECT])(request),
      usage: { input: 900, output: 100 },
    }));
    await api.deepStart({ cap: { tokens: 1200 } });
    await expect.poll(() => api.deepStatus()).toMatchObject([{ job: { status: 'paused', halt: { cause: 'cap' } } }]);
    await jobs.resume({ id: (await api.deepStatus())[0].job.id, cap: null });
    await expect.poll(() => api.deepStatus()).toMatchObject([{ state: 'done', found: 1 }]);
    expect(server.requests.map(isConfirmation)).toEqual([false, true]);
  });

  it('refuses the dry-run model, which cannot judge', async () => {
    const { api } = await studioWith(suspecting([]));
    await expect(api.deepStart({ model: 'dry-run' })).rejects.toThrow('Choose a real model');
  });
});

describe('a suggested rewrite', () => {
  const finding = {
    id: 'x',
    kind: 'implied',
    message: 'They clash.',
    agents: ['chef'],
    places: [{ text: 'Use honey.' }],
  };

  it('is returned for the author to accept', async () => {
    const { api } = await studioWith(() => '{"rewrite": "Use agave."}');
    expect(await api.suggestRewrite({ finding, place: 0 })).toEqual({ text: 'Use agave.', model: 'test/scripted' });
  });

  it('is an error if it changes nothing', async () => {
    const { api } = await studioWith(() => '{"rewrite": "Use honey."}');
    await expect(api.suggestRewrite({ finding, place: 0 })).rejects.toThrow('could not be used');
  });
});
