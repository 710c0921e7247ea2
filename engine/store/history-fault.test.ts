import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { testServer } from '#testing/scripted-model.ts';
import type { Script } from '#testing/scripted-server.ts';
import { tempWorkspace, testStudio } from '#testing/studio.ts';
import { agentFiles } from '#testing/workspace.ts';
import { type Database, databaseOf, databasePath, openDatabase } from './database.ts';

const cases = Array.from({ length: 6 }, (_, n) => ({
  id: `c${n}`,
  input: `Case ${n}`,
  expect: [{ contains: 'Case' }],
}));
const FILES = agentFiles('a', { cases });
const rename = { op: 'set', target: { kind: 'agent', id: 'a' }, field: 'name', value: 'Renamed' } as const;

function overwriteTable(root: string, table: string): void {
  const db = openDatabase(root);
  const page = db.prepare('SELECT rootpage FROM sqlite_schema WHERE name = ?').pluck().get(table) as number;
  const size = db.pragma('page_size', { simple: true }) as number;
  db.close();
  writeFileSync(databasePath(root), readFileSync(databasePath(root)).fill(0xff, (page - 1) * size, page * size));
}

describe('a damaged history', () => {
  it.each<[string, (root: string) => void]>([
    ['that is no database', (root) => writeFileSync(databasePath(root), 'text'.repeat(99))],
    ['that is cut short', (root) => truncateSync(databasePath(root), 6000)],
    ['with one table overwritten', (root) => overwriteTable(root, 'threads')],
  ])('%s is reported, stops no edit, and can be set aside', async (_, damage) => {
    const root = tempWorkspace(FILES);
    openDatabase(root).close();
    damage(root);
    const { api } = testStudio(root);
    await expect(api.threads.list({})).rejects.toThrow('The history is damaged');
    expect(await api.app.historyFault()).toMatchObject({ remedy: 'start-anew' });
    expect(await api.workspace.edit({ label: 'Rename', edits: [rename] })).toEqual({ status: 'saved' });

    await api.app.mendHistory();
    expect(await api.app.historyFault()).toBeNull();
    expect(await api.threads.create({ agent: 'a' })).toMatchObject({ status: 'idle' });
    expect(readdirSync(join(root, '.studio'))).toContainEqual(expect.stringMatching(/^history\.db\.damaged-\d+$/));
    expect(readFileSync(join(root, 'agents', 'a.md'), 'utf8')).toContain('Renamed');
  });

  it('is the only kind that is ever set aside', async () => {
    const { api } = testStudio(FILES);
    const { id } = await api.threads.create({ agent: 'a' });
    await api.app.mendHistory();
    expect(await api.threads.list({})).toMatchObject([{ id }]);
  });
});

describe('a disk that fills up', () => {
  // The history compresses what repeats.
  const longAnswer = () => randomBytes(150_000).toString('base64');
  /** At its page limit SQLite fails just as it does on a full disk. */
  const leaveRoom = (db: Database, pages: number) =>
    db.pragma(`max_page_count = ${(db.pragma('page_count', { simple: true }) as number) + pages}`);

  async function studioWith(script: Script) {
    const { api, studio } = testStudio(FILES, { modelOverride: (await testServer(script)).override });
    return { api, db: databaseOf(studio) };
  }

  it('stops a thread with the reason, and the thread goes on once there is room', async () => {
    const { api, db } = await studioWith(() => longAnswer());
    const { id } = await api.threads.create({ agent: 'a' });
    leaveRoom(db, 10);
    await api.threads.send({ id, text: 'Hello' });
    const lastEvent = async () => (await api.threads.events({ id })).at(-1);
    await expect
      .poll(lastEvent)
      .toMatchObject({ status: 'failed', error: expect.stringContaining('the disk is full') });

    leaveRoom(db, 10_000);
    await api.threads.resume({ id });
    await expect.poll(lastEvent).toMatchObject({ status: 'completed' });
  });

  it('stops an eval with the reason and no verdict, and the eval goes on once there is room', async () => {
    const { api, db } = await studioWith(({ user }) => `${user} ${longAnswer()}`);
    leaveRoom(db, 350);
    const run = await api.evals.start({ agent: 'a', plan: 'baseline', trials: 1, concurrency: 1 });
    await expect
      .poll(() => api.evals.run(run))
      .toMatchObject({ status: 'failed', gate: null, halt: { message: expect.stringContaining('the disk is full') } });

    leaveRoom(db, 10_000);
    await api.jobs.resume(run);
    await expect
      .poll(() => api.evals.run(run))
      .toMatchObject({ status: 'completed', usage: { trials: 6 }, suites: [{ score: 1, errors: 0 }] });
  });
});

it('refuses a thread in a history that is read-only, and says so', async () => {
  const { api, studio } = testStudio(FILES);
  databaseOf(studio).pragma('query_only = ON');
  await expect(api.threads.create({ agent: 'a' })).rejects.toThrow('its folder is read-only');
});
