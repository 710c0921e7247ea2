import { expect, it } from 'vitest';
import { evalStudio, oneBundle } from '#testing/evals.ts';
import { threadsOf } from '../threads/threads.ts';

it('turns a thread into a case that the same behaviour passes', async () => {
  const tools = [{ kind: 'canned', name: 'send', effect: 'external' }];
  const { api, evals, evaluate, studio } = await evalStudio(
    oneBundle([], { tools }),
    ({ system, user, toolResults }) => {
      if (system.startsWith('You are the judge')) return '{"verdict": "pass"}';
      return user === 'Hello' ? 'Hi' : toolResults.length > 0 ? 'Sent.' : { calls: [{ name: 'send', arguments: {} }] };
    },
  );
  const { id } = await api.threads.create({ agent: 'assistant' });
  await expect(evals.caseFromThread({ thread: id })).rejects.toThrow('no message yet');
  for (const text of ['Hello', 'Send it']) {
    await api.threads.send({ id, text });
    await threadsOf(studio).settled(id);
  }
  const approval = (await api.threads.events({ id })).find(({ type }) => type === 'approval');
  await api.threads.decide({ id, approval: approval.id, approved: true });
  await threadsOf(studio).settled(id);

  expect(await evals.caseFromThread({ thread: id })).toEqual({
    target: { kind: 'bundle', id: 'tax' },
    case: {
      id: 'hello',
      input: ['Hello', 'Send it'],
      approve: ['send'],
      expect: [{ calls: 'send' }, { answer: 'Sent.' }],
    },
  });
  expect((await evals.caseFromThread({ thread: id })).case.id).toBe('hello-2');
  expect((await evaluate({ plan: 'baseline', trials: 1 })).suites).toMatchObject([{ cases: 2, score: 1 }]);
});
