import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { evalStudio } from '#testing/evals.ts';
import { hostedFile, TOKENS } from '#testing/hosting.ts';
import { bundleFiles, type Files } from '#testing/workspace.ts';
import { loadWorkflow, type WorkflowRun } from '../../release/index.ts';

async function released(workflow: object, testCase: object, more: Files = {}) {
  const cases = [{ id: 'a', inputs: {}, expect: [{ contains: '5' }], ...testCase }];
  const studio = await evalStudio(
    { ...more, 'workflows/w.yaml': workflow, 'workflows/w.evals.yaml': { cases } },
    () => '',
  );
  await studio.evaluate({ agent: 'workflow:w' });
  return { ...studio, file: join(studio.root, (await studio.evals.release({ agent: 'workflow:w' })).path) };
}

const paid = { name: 'paid', data: { sum: 5 } };
const invoices = () =>
  released(
    {
      steps: [
        {
          id: 'all',
          for_each: ['Ann', 'Bo'],
          steps: [{ id: 'paid', wait: { event: 'paid' } }],
          collect: { sum: '{{paid.sum}}' },
        },
      ],
    },
    { events: [paid, paid] },
  );

test('the library gives an event to the item that it names, and refuses one that would strand the run', async () => {
  const workflow = await loadWorkflow((await invoices()).file);
  onTestFinished(workflow.close);
  const { id, waits } = await workflow.start();
  expect(waits.map(({ item }) => item)).toEqual(['Ann', 'Bo']);
  await expect(workflow.send(id, 'payed', { sum: 1 })).rejects.toThrow('No step waits for “payed”');
  await expect(workflow.send(id, 'paid', { total: 1 })).rejects.toThrow('{"sum":"…"}');
  const toBo = () => workflow.send(id, 'paid', { sum: 2 }, { wait: waits[1]?.id });
  expect((await toBo()).waits).toMatchObject([{ item: 'Ann' }]);
  await expect(toBo()).rejects.toThrow('not waiting');
  expect((await workflow.send(id, 'paid', { sum: 1 })).value).toMatchObject([{ sum: 1 }, { sum: 2 }]);
});

test('host does the same, and an event that is sent twice at once counts once', async () => {
  const { url } = await hostedFile(await invoices(), { tools: {} });
  const post = (path: string, body: object) =>
    fetch(`${url}/v1/runs${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${TOKENS.BUNDLE_STUDIO_HOST_TOKEN}` },
      body: JSON.stringify(body),
    });
  const { id, waits } = (await (await post('', {})).json()) as WorkflowRun;
  const send = (event: object) => post(`/${id}/events`, { name: 'paid', ...event });
  expect((await send({})).status).toBe(400);
  const twice = await Promise.all([1, 2].map(() => send({ data: { sum: 2 }, wait: waits[1]?.id })));
  expect(twice.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(await (await send({ data: { sum: 1 } })).json()).toMatchObject({ value: [{ sum: 1 }, { sum: 2 }] });
});

test('an approver gets the passages that what is shown cites', async () => {
  const steps = [
    { id: 'found', tool: 'law/search', with: { query: 'notice' } },
    { id: 'ok', approve: 'Send it?', show: 'Five days [{{found.sources.0.id}}].' },
  ];
  const law = {
    ...bundleFiles('law', { tools: [{ kind: 'knowledge', name: 'search', folder: 'docs' }] }),
    'bundles/law/docs/notice.md': 'The notice is 5 days.',
  };
  const workflow = await loadWorkflow((await released({ steps }, { approve: ['ok'] }, law)).file);
  onTestFinished(workflow.close);
  expect((await workflow.start()).sources).toMatchObject([{ passage: 'The notice is 5 days.' }]);
});
