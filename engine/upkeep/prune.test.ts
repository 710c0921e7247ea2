import { expect, test } from 'vitest';
import { filesAfter } from '#shared/runs/files.ts';
import { runCli } from '#testing/cli.ts';
import { evalStudio, oneBundle, plainCases } from '#testing/evals.ts';
import { call } from '#testing/threads.ts';
import { databaseOf } from '../store/database.ts';
import { threadsOf } from '../threads/threads.ts';

const tools = [{ kind: 'files' }, { name: 'publish', kind: 'canned', effect: 'external' }];
const tax = { kind: 'bundle', id: 'tax' };

function script({ user, toolResults }) {
  if (toolResults.length > 0) return 'right';
  if (user.startsWith('Write')) return call('write_file', { path: 'note.txt', content: user.repeat(20_000) });
  if (user === 'Hang') return { text: '…', hang: true };
  return user === 'Publish' ? call('publish') : 'right';
}

async function usedStudio() {
  const engine = await evalStudio(oneBundle(plainCases('tax', 3), { tools }), script);
  const thread = async (text) => {
    const { id } = await engine.api.threads.create({ agent: 'assistant' });
    await engine.api.threads.send({ id, text });
    if (text !== 'Hang') await threadsOf(engine.studio).settled(id);
    return id;
  };
  return { ...engine, thread };
}

test('pruning frees the space of old work, and what it keeps is still whole', async () => {
  const { api, studio, evaluate, thread } = await usedStudio();
  await thread('Write one');
  const [pinned, waiting] = [await thread('Write two'), await thread('Publish')];
  await api.threads.update({ id: pinned, pinned: true });
  await evaluate({ plan: 'baseline' });
  await api.workspace.edit({
    label: 'Edit',
    edits: [{ op: 'set', target: tax, field: 'instructions', value: 'New.' }],
  });
  const latest = await evaluate({ plan: 'baseline', trials: 1 });

  const { before, after } = await api.app.pruneHistory({ days: 0 });

  expect(before).toMatchObject({ threads: 3, runs: 2 });
  expect(after).toMatchObject({ threads: 2, runs: 1, trials: 3 });
  expect(before.bytes - after.bytes).toBeGreaterThan('Write one'.length * 20_000);
  expect((await api.threads.list({})).map(({ id }) => id)).toEqual([pinned, waiting]);
  expect((await api.evals.run({ id: latest.id })).suites).toEqual(latest.suites);
  const [revision, ...older] = await api.workspace.revisions(tax);
  expect(older).toEqual([]);
  await api.workspace.restore({ revision: revision.id });

  const hash = filesAfter(await api.threads.events({ id: pinned })).get('note.txt');
  expect(atob((await api.threads.download({ hash })).base64)).toBe('Write two'.repeat(20_000));
  const contents = databaseOf(studio).prepare('SELECT content FROM blobs').pluck().all().join();
  expect(contents).not.toContain('Write one');

  const approval = (await api.threads.events({ id: waiting })).find(({ type }) => type === 'approval');
  await api.threads.decide({ id: waiting, approval: approval.id, approved: true });
  await threadsOf(studio).settled(waiting);
  expect((await api.threads.get({ id: waiting })).status).toBe('completed');
});

test('work newer than the chosen age stays', async () => {
  const { root, evaluate, thread } = await usedStudio();
  await thread('Hello');
  await evaluate({ plan: 'baseline' });
  await evaluate({ plan: 'baseline' });
  const pruned = await runCli(['history', '--prune', '1', '--json', '-w', root]);
  expect(pruned.json()).toMatchObject({ after: { threads: 1, runs: 2 } });
});

test('nothing is pruned while a thread runs', async () => {
  const { api, thread } = await usedStudio();
  await thread('Hello');
  await thread('Hang');
  await expect(api.app.pruneHistory({ days: 0 })).rejects.toThrow('is running');
  expect(await api.app.historySize()).toMatchObject({ threads: 2 });
});
