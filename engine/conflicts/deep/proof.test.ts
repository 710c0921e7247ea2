import { expect, it } from 'vitest';
import { testServer } from '#testing/scripted-model.ts';
import { testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { resumeProof, startProof } from './proof.ts';

const PAIR = {
  agent: 'desk',
  sentences: [
    { origin: 'system', text: 'Reply in English.' },
    { origin: 'german', text: 'Reply in German.' },
  ],
};

/** Its agent answers with the languages that its prompt asks for. */
async function desk() {
  const server = await testServer(({ system }) =>
    system.includes('"requests"')
      ? JSON.stringify({ requests: ['Hello', 'Help'] })
      : (system.match(/English|German/g)?.join() ?? ''),
  );
  const opened = testStudio({
    ...agentFiles('desk', { bundles: [{ use: 'german', load: 'on-demand' }], prompt: 'Be kind. Reply in English.' }),
    ...bundleFiles('german', { summary: 'For guests from Berlin.', instructions: 'Reply in German.' }),
  });
  server.connect(opened.host.home);
  return { ...opened, server };
}

it('answers each request with both sentences and without each, loading an on-demand bundle', async () => {
  const { api, studio, server } = await desk();
  expect([await api.conflicts.proof(PAIR), (await api.conflicts.estimateProof(PAIR)).calls]).toEqual([null, 10]);
  expect(server.requests).toEqual([]);
  await (
    await startProof(studio, PAIR)
  ).done;
  const answers = [{ text: 'English,German' }, { text: 'German' }, { text: 'English' }];
  expect(await api.conflicts.proof(PAIR)).toMatchObject({
    job: { status: 'completed' },
    rows: [
      { request: 'Hello', answers },
      { request: 'Help', answers },
    ],
  });
});

it('pauses at its cap, and pays for nothing twice when it goes on', async () => {
  const { api, studio, server } = await desk();
  await (
    await startProof(studio, PAIR)
  ).done;
  const whole = (await api.conflicts.proof(PAIR))?.job.charged.tokens ?? 0;
  const capped = await startProof(studio, { ...PAIR, cap: { tokens: Math.round(whole * 0.85) } });
  await capped.done;
  expect((await api.conflicts.proof(PAIR))?.job).toMatchObject({ status: 'paused', halt: { cause: 'cap' } });
  await (
    await resumeProof(studio, capped.id, { cap: null })
  ).done;
  expect([(await api.conflicts.proof(PAIR))?.job.status, server.requests.length]).toEqual(['completed', 14]);
});

it('refuses a sentence that the agent no longer has', async () => {
  const { api } = await desk();
  const sentences = PAIR.sentences.with(1, { origin: 'german', text: 'Reply in Dutch.' });
  await expect(api.conflicts.startProof({ ...PAIR, sentences })).rejects.toThrow(
    '“Reply in Dutch” is not in the saved',
  );
});
