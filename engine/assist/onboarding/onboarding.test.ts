import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { recommend } from '#shared/exchange/onboarding.ts';
import { DEPOT_HANDBOOK, onboardingScript } from '#testing/onboarding-script.ts';
import { scriptedConnection } from '#testing/scripted-model.ts';
import type { Script } from '#testing/scripted-server.ts';
import { testStudio } from '#testing/studio.ts';
import { uploadFiles } from '#testing/uploads.ts';
import { runningOf } from '../../jobs/control.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { pickPassages } from './source.ts';

const request = { name: 'Depots', model: 'default', questions: 20 };

async function started(script: Script, files: Record<string, string | Uint8Array> = {}) {
  const setup = await scriptedConnection(script);
  const { onboarding } = setup.api.exchange;
  await onboarding.start({
    ...request,
    upload: await uploadFiles(setup.api, { 'handbook.md': DEPOT_HANDBOOK, ...files }),
  });
  const settled = () =>
    vi.waitUntil(async () => {
      const state = await onboarding.state();
      return state?.job.status !== 'running' && state;
    }, 60_000);
  return { ...setup, onboarding, settled };
}

describe('onboarding a source', () => {
  it('drops what the model knows or invents, runs the rest, and saves the cases as model-written', async () => {
    const { onboarding, settled, studio, root } = await started(
      onboardingScript({ Arden: 'knows', Brill: 'invents', Corfe: 'wrong' }),
    );
    const state = await settled();
    expect(state.candidates.map(({ outcome }) => outcome)).toEqual([
      'known',
      'discarded',
      'failed',
      ...Array(5).fill('passed'),
    ]);
    expect(recommend(state).verdict).toBe('accept');
    expect(existsSync(join(root, 'bundles'))).toBe(false);

    expect(await onboarding.accept()).toEqual({ bundle: 'depots', cases: 6 });
    const workspace = workspaceOf(studio);
    expect((await workspace.suite({ kind: 'bundle', id: 'depots' }))?.cases[0]).toEqual({
      id: 'what-is-the-gate-code-at',
      input: 'What is the gate code at Corfe?',
      expect: [{ retrieves: 'documents/handbook.md' }, { answer: '4102' }],
      generated: {
        model: 'test/scripted',
        source: 'documents/handbook.md',
        passage: expect.stringContaining('Corfe depot is 4102'),
      },
    });
    expect(await workspace.readText('bundles/depots/documents/handbook.md')).toBe(DEPOT_HANDBOOK);
    expect(await onboarding.state()).toBeNull();
  });

  it('sends only the unclear cases to review, and follows the reviewer', async () => {
    const { onboarding, settled } = await started(onboardingScript({ Arden: 'vague', Brill: 'vague' }));
    expect(recommend(await settled()).verdict).toBe('review');
    await expect(onboarding.review({ index: 2, outcome: 'failed' })).rejects.toThrow('Only an unclear case');
    await onboarding.review({ index: 0, outcome: 'passed' });
    expect(recommend(await settled()).verdict).toBe('accept');
    await onboarding.review({ index: 0, outcome: 'failed' });
    await onboarding.review({ index: 1, outcome: 'failed' });
    expect(recommend(await settled()).reasons).toEqual([
      '6 of 8 cases passed; 80% is needed.',
      'For 2 questions the document was found but the answer was wrong.',
    ]);
  });

  it('rejects a source that the model knows already, and names a document that cannot be read', async () => {
    const knows = Object.fromEntries(['Arden', 'Brill', 'Corfe', 'Dent'].map((depot) => [depot, 'knows' as const]));
    const { settled } = await started(onboardingScript(knows), { 'photo.png': Uint8Array.of(1, 0, 0, 2) });
    const { verdict, reasons } = recommend(await settled());
    expect(verdict).toBe('reject');
    expect(reasons.join(' ')).toMatch(/too few.*answers 4 of 8 questions with no source.*photo\.png could not be read/);
  });

  it('stops on a provider’s failure without scoring it, and goes on where it stopped after a restart', async () => {
    let isDown = true;
    const script = onboardingScript();
    const { onboarding, settled, server, api, session, root } = await started((request, ...rest) =>
      isDown && request.tools.length > 0 ? { error: { status: 401, message: 'Bad key' } } : script(request, ...rest),
    );
    const stopped = await settled();
    expect(stopped).toMatchObject({ job: { status: 'failed' }, stage: 'running' });
    expect(stopped.candidates.every(({ outcome }) => outcome === 'waiting')).toBe(true);
    await expect(onboarding.accept()).rejects.toThrow('No source has finished');
    const before = server.requests.length;
    isDown = false;
    await session.open(root);
    await api.jobs.resume({ id: stopped.job.id });
    expect((await settled()).job.status).toBe('completed');
    expect(server.requests.length - before).toBe(8 * 3);
  });

  it('can be cancelled while the model is silent', async () => {
    const { onboarding, settled, server, api } = await started(() => ({ hang: true }));
    await vi.waitUntil(() => server.requests.length > 0, 60_000);
    await api.jobs.cancel((await onboarding.state()).job);
    expect((await settled()).job.status).toBe('cancelled');
  });

  it('leaves no test running unseen when two are started at once', async () => {
    const { api, studio } = await scriptedConnection(() => ({ hang: true }));
    const { onboarding } = api.exchange;
    const upload = await uploadFiles(api, { 'handbook.md': DEPOT_HANDBOOK });
    await Promise.all(['One', 'Two'].map((name) => onboarding.start({ ...request, name, upload })));
    expect(runningOf(studio).size).toBe(1);
    await onboarding.discard();
    expect(runningOf(studio).size).toBe(0);
  });

  it('refuses Dry run', async () => {
    const { api } = testStudio();
    const upload = await uploadFiles(api, { 'handbook.md': DEPOT_HANDBOOK });
    await expect(api.exchange.onboarding.start({ ...request, upload })).rejects.toThrow('Dry run cannot write');
  });

  it('picks passages from every document, spread over each', () => {
    const passages = (document: string, length: number) =>
      Array.from({ length }, (_, n) => ({ document, passage: `${document}${n}` }));
    expect(pickPassages([passages('a', 90), passages('b', 1)], 4).map(({ passage }) => passage)).toEqual([
      'a15',
      'a45',
      'a75',
      'b0',
    ]);
  });
});
