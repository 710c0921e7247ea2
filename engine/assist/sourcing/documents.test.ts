import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { recommend } from '#shared/exchange/onboarding.ts';
import { sourceStage } from '#shared/exchange/sourcing.ts';
import { DEPOT_HANDBOOK, onboardingScript } from '#testing/onboarding-script.ts';
import { scriptedConnection } from '#testing/scripted-model.ts';
import type { Script } from '#testing/scripted-server.ts';
import { testStudio } from '#testing/studio.ts';
import { uploadFiles } from '#testing/uploads.ts';
import { suiteProblems } from '../../evals/preflight.ts';
import { runningOf } from '../../jobs/control.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { pickPassages } from '../onboarding/source.ts';

const request = { name: 'Depots', model: 'default', questions: 20 };

async function started(script: Script, files: Record<string, string | Uint8Array> = {}) {
  const setup = await scriptedConnection(script);
  const { sourcing } = setup.api.exchange;
  const upload = await uploadFiles(setup.api, { 'handbook.md': DEPOT_HANDBOOK, ...files });
  const ref = await sourcing.addDocuments({ ...request, upload });
  const settled = () =>
    vi.waitUntil(async () => {
      const source = (await sourcing.board())[0]?.sources[0];
      return source?.test && source.test.job.status !== 'running' && { ...source, ...source.test };
    }, 60_000);
  return { ...setup, sourcing, ref, settled };
}

describe('documents on the board', () => {
  it('drops what the model knows or invents, runs the rest, and saves the cases as model-written', async () => {
    const { sourcing, ref, settled, studio } = await started(
      onboardingScript({ Arden: 'knows', Brill: 'invents', Corfe: 'wrong' }),
    );
    const state = await settled();
    expect(state.candidates.map(({ outcome }) => outcome)).toEqual([
      'known',
      'discarded',
      'failed',
      ...Array(5).fill('passed'),
    ]);
    expect(state).toMatchObject({ documents: ['handbook.md'], decision: { verdict: 'accepted', by: 'test' } });
    const workspace = workspaceOf(studio);
    expect((await workspace.suite({ kind: 'bundle', id: 'depots' }))?.cases[0]).toEqual({
      id: 'what-is-the-gate-code-at',
      input: 'What is the gate code at Corfe?',
      expect: [{ retrieves: 'documents/handbook.md' }, { cites: 'documents' }, { answer: '4102' }],
      generated: {
        model: 'test/scripted',
        source: 'documents/handbook.md',
        passage: expect.stringContaining('Corfe depot is 4102'),
      },
    });
    expect(await suiteProblems(studio, { kind: 'bundle', id: 'depots' })).toEqual([]);
    expect(await workspace.readText('bundles/depots/documents/handbook.md')).toBe(DEPOT_HANDBOOK);

    await sourcing.accept(ref);
    expect((await sourcing.board())[0]?.bundle).toBe('depots');
    await sourcing.remove(ref);
    expect([await sourcing.board(), (await workspace.load()).bundles.map(({ id }) => id)]).toEqual([[], ['depots']]);
  });

  it('tries documents on the agent that will use them, whose own prompt can keep it from citing', async () => {
    const { api, studio } = await scriptedConnection((asked) =>
      onboardingScript({}, !asked.system.includes('Never cite.'))(asked),
    );
    const fields = { name: 'Desk', prompt: 'Never cite.' };
    await workspaceOf(studio).edit('Add', [{ op: 'create', target: { kind: 'agent', id: 'desk' }, fields }]);
    const verdictOn = async (agent?: string) => {
      const upload = await uploadFiles(api, { 'handbook.md': DEPOT_HANDBOOK });
      const { need } = await api.exchange.sourcing.addDocuments({ ...request, upload, agent });
      await runningOf(studio).get(need)?.done;
      const found = (await api.exchange.sourcing.board()).find(({ job }) => job.id === need);
      return [found?.agent, found?.sources[0]?.decision?.verdict];
    };
    expect(await verdictOn('desk')).toEqual(['desk', 'redo']);
    expect(await verdictOn()).toEqual(['', 'accepted']);
  });

  it('names the writer of the questions as the test’s model, and not the agent’s', async () => {
    const { api, studio } = await scriptedConnection(onboardingScript());
    const fields = { name: 'Desk', model: 'test/other' };
    await workspaceOf(studio).edit('Add', [{ op: 'create', target: { kind: 'agent', id: 'desk' }, fields }]);
    const upload = await uploadFiles(api, { 'handbook.md': DEPOT_HANDBOOK });
    const { need } = await api.exchange.sourcing.addDocuments({ ...request, upload, agent: 'desk' });
    await runningOf(studio).get(need)?.done;
    expect((await api.exchange.sourcing.board())[0]?.job.model).toBe('test/scripted');
  });

  it('sends only the unclear cases to review, and follows the reviewer', async () => {
    const { sourcing, ref, settled, root } = await started(onboardingScript({ Arden: 'vague', Brill: 'vague' }));
    expect((await settled()).decision).toBeUndefined();
    await expect(sourcing.reviewCase({ ...ref, index: 2, outcome: 'failed' })).rejects.toThrow('Only an unclear case');
    await sourcing.reviewCase({ ...ref, index: 0, outcome: 'failed' });
    await sourcing.reviewCase({ ...ref, index: 1, outcome: 'failed' });
    expect(existsSync(join(root, 'bundles'))).toBe(false);
    expect((await settled()).decision?.reasons).toEqual([
      '6 of 8 cases passed; 80% is needed.',
      'For 2 questions the document was found but the answer was wrong.',
    ]);
    await sourcing.reviewCase({ ...ref, index: 0, outcome: 'passed' });
    expect((await settled()).decision?.verdict).toBe('accepted');
  });

  it('rejects a source that the model knows already, and names a document that cannot be read', async () => {
    const knows = Object.fromEntries(['Arden', 'Brill', 'Corfe', 'Dent'].map((depot) => [depot, 'knows' as const]));
    const { settled } = await started(onboardingScript(knows), { 'photo.png': Uint8Array.of(1, 0, 0, 2) });
    const { verdict, reasons } = recommend(await settled());
    expect(verdict).toBe('reject');
    expect(reasons.join(' ')).toMatch(/too few.*answers 4 of 8 questions with no source.*photo\.png could not be read/);
  });

  it('does not blame the source when the agent never searches, nor believe a judge about a name that was not said', async () => {
    const { settled } = await started(
      (request) => {
        if (request.system.includes('You write one test question'))
          return JSON.stringify({ answer: 'GATE_KEY', question: 'Which setting opens a gate?' });
        if (request.system.includes('from one passage')) return '{"answer": "GATE_KEY"}';
        return JSON.stringify(request).includes('The right answer is')
          ? '{"reason": "Close.", "verdict": "pass"}'
          : 'DOOR_KEY';
      },
      { 'handbook.md': 'The setting GATE_KEY opens the gate of every depot.' },
    );
    expect((await settled()).decision?.reasons[1]).toContain('For 1 question the agent never searched');
  });

  it('stops on a provider’s failure without scoring it, and goes on where it stopped after a restart', async () => {
    let isDown = true;
    const script = onboardingScript();
    const { sourcing, ref, settled, server, api, session, root } = await started((request, ...rest) =>
      isDown && request.tools.length > 0 ? { error: { status: 401, message: 'Bad key' } } : script(request, ...rest),
    );
    const stopped = await settled();
    expect(stopped).toMatchObject({ job: { status: 'failed' }, decision: undefined });
    expect(stopped.candidates.every(({ outcome }) => outcome === 'waiting')).toBe(true);
    await expect(sourcing.accept(ref)).rejects.toThrow('has not finished');
    const before = server.requests.length;
    isDown = false;
    await session.open(root);
    await api.jobs.resume({ id: stopped.job.id });
    expect((await settled()).job.status).toBe('completed');
    expect(server.requests.length - before).toBe(8 * 3);
  });

  it('can be cancelled while the model is silent', async () => {
    const { ref, settled, server, api } = await started(() => ({ hang: true }));
    await vi.waitUntil(() => server.requests.length > 0, 60_000);
    await api.jobs.cancel({ id: ref.need });
    expect((await settled()).job.status).toBe('cancelled');
  });

  it('shows two tests that run at once, and stops one that is removed', async () => {
    const { api, studio } = await scriptedConnection(() => ({ hang: true }));
    const { sourcing } = api.exchange;
    const upload = await uploadFiles(api, { 'handbook.md': DEPOT_HANDBOOK });
    const refs = await Promise.all(['One', 'Two'].map((name) => sourcing.addDocuments({ ...request, name, upload })));
    expect((await sourcing.board()).flatMap(({ sources }) => sources.map(sourceStage))).toEqual(['test', 'test']);
    for (const ref of refs) await sourcing.remove(ref);
    expect(runningOf(studio).size).toBe(0);
  });

  it('refuses Dry run', async () => {
    const { api } = testStudio();
    const upload = await uploadFiles(api, { 'handbook.md': DEPOT_HANDBOOK });
    await expect(api.exchange.sourcing.addDocuments({ ...request, upload })).rejects.toThrow('Dry run cannot write');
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
