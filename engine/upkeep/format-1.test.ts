// The fixture is what version 0.1.0 wrote. Every later version must open it: migrate it on opening, never make it again.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { resolveConfig } from '#shared/config/resolve.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { filesAfter } from '#shared/runs/files.ts';
import { pendingOf } from '#shared/runs/pending.ts';
import { testServer } from '#testing/scripted-model.ts';
import { tempFolder, testStudio } from '#testing/studio.ts';
import { databasePath } from '../store/database.ts';

const FIXTURE = join(import.meta.dirname, 'fixtures', 'format-1');
const TAX = { kind: 'bundle', id: 'tax' } as const;

/** Without its history it is what a teammate gets from git. */
async function open({ withHistory = true } = {}) {
  const root = tempFolder();
  cpSync(join(FIXTURE, 'workspace'), root, { recursive: true });
  const { api, host } = testStudio(root);
  if (withHistory) {
    cpSync(join(FIXTURE, 'history.db'), databasePath(root));
    cpSync(join(FIXTURE, 'installation.json'), join(host.home, 'installation.json'));
  }
  (await testServer(() => 'Published.')).connect(host.home);
  return { root, api };
}

it('opens the files, the release and the saved result', async () => {
  const { api } = await open({ withHistory: false });
  const workspace = await api.workspace.get();
  expect(workspace.problems).toEqual([]);
  expect(resolveConfig(workspace, 'clerk').bundles).toMatchObject([
    { id: 'tax', instructions: { text: expect.stringContaining('Look up every rate for DE.') } },
    { id: 'office', load: 'always' },
    { id: 'mail', load: 'on-demand' },
  ]);
  expect((await api.workspace.suite(TAX)).cases).toHaveLength(20);
  expect(await api.workspace.suite({ kind: 'agent', id: 'clerk' })).toMatchObject({ cases: [{ id: 'greeting' }] });

  expect(await api.evals.releases({ agent: 'clerk' })).toMatchObject({
    releases: [{ number: 1, note: 'First release' }],
    problems: [],
  });
  expect(await api.evals.diffReleases({ agent: 'clerk', from: 1, to: 'draft' })).toEqual([]);
  expect((await api.evals.cards()).clerk).toMatchObject({ source: 'saved', gate: { verdict: 'pass' } });
});

it('opens the eval, down to a trial’s trace', async () => {
  const { api } = await open();
  const [{ id }] = await api.evals.runs({ agent: 'clerk' });
  expect(await api.evals.run({ id })).toMatchObject({ status: 'completed', released: 1, gate: { verdict: 'pass' } });
  const { rows } = await api.evals.cases({ run: id, suite: 'tax' });
  expect(rows.map((row) => row.with.score)).toEqual(Array(20).fill(1));
  const { events } = await api.evals.trial({ id: rows[0].with.trials[0].id });
  expect(eventsOf(events, 'tool-result')).toMatchObject([{ result: { payload: { rate: '19%' } } }]);
});

it('opens the threads with their files, and goes on from the approval that waits', async () => {
  const { api } = await open();
  const [waiting, finished] = await api.threads.list({});
  const hash = filesAfter(await api.threads.events(finished)).get('note.md');
  expect(await api.threads.blob({ hash })).toMatchObject({ text: '合同有效' });

  const [{ request, call }] = pendingOf(await api.threads.events(waiting));
  expect(call.tool).toBe('publish');
  await api.threads.decide({ id: waiting.id, approval: request.id, approved: true });
  await expect
    .poll(async () => (await api.threads.events(waiting)).at(-1))
    .toMatchObject({ status: 'completed', output: 'Published.' });
});

it('opens the revisions, and restores one', async () => {
  const { api, root } = await open();
  const revisions = await api.workspace.revisions(TAX);
  expect(revisions.map(({ label }) => label)).toEqual(['Name the country', 'First seen']);
  await api.workspace.restore({ revision: revisions[1].id });
  expect(readFileSync(join(root, 'bundles', 'tax', 'instructions.md'), 'utf8')).toBe('Look up every rate.\n');
});
