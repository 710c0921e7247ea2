import { on } from 'node:events';
import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { seededRandom } from '#engine/evals/statistics/random.ts';
import { openDatabase } from '#engine/store/database.ts';
import type { Api } from '#shared/api/contract.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { pendingOf } from '#shared/runs/pending.ts';
import type { StudioDriver } from '../support/fixture.ts';
import { VICTIMS } from './victims.ts';
import { untilSettled } from './work.ts';
import { CASES, createWorld, type Moment, textOf, TWINS, type World } from './world.ts';

/** The kill follows the first, or at most this, occurrence of its moment. */
const LATEST: Record<Moment, number> = { save: 30, approval: 3, call: 3, trial: CASES };
const LONGEST_DELAY_MS = 30;

function savedVersions({ studio, acknowledged: { version } }: World): number[] {
  return TWINS.map((id) => {
    const text = studio.read(`bundles/${id}/instructions.md`);
    const found = [version, version + 1].find((candidate) => text === textOf(candidate));
    expect(
      found,
      `${id} is whole and no older than version ${version}, but begins “${text.slice(0, 20)}”`,
    ).toBeDefined();
    return found;
  });
}

async function checkFiles(api: Api, world: World): Promise<void> {
  expect((await api.workspace.get()).problems).toEqual([]);
  expect(new Set(savedVersions(world)).size, 'a save of two files is whole after reopening').toBe(1);
  expect(readdirSync(world.studio.root).filter((name) => name.startsWith('.saving'))).toEqual([]);
  const suite = await api.workspace.suite({ kind: 'bundle', id: 'left' });
  expect(suite?.cases.map(({ input }) => input) ?? []).toEqual(
    expect.arrayContaining(world.acknowledged.importedCases),
  );
}

/** Goes on as a user would, and sends every approval a second time, as one who never saw it arrive might. */
async function checkThreads(api: Api, world: World): Promise<string[]> {
  for (const { id, approval } of world.acknowledged.approvals) {
    const decisions = eventsOf(await api.threads.events({ id }), 'decision');
    expect(decisions.map((decision) => decision.approval)).toContain(approval);
  }
  const threads = await api.threads.list({});
  for (const { id, status } of threads.filter((thread) => thread.status !== 'idle')) {
    expect(['completed', 'waiting', 'interrupted']).toContain(status);
    if (status === 'interrupted') await api.threads.resume({ id });
    await untilSettled(api, id);
    const events = await api.threads.events({ id });
    for (const { approval } of eventsOf(events, 'decision')) {
      await expect(api.threads.decide({ id, approval, approved: true })).rejects.toThrow();
    }
    for (const { request } of pendingOf(events)) await api.threads.decide({ id, approval: request.id, approved: true });
    expect(await untilSettled(api, id)).toBe('completed');
  }
  expect(world.letters(), 'no approved call runs twice').toEqual([...new Set(world.letters())]);
  return threads.map(({ status }) => `thread ${status}`);
}

async function checkEvals(api: Api, world: World): Promise<string[]> {
  const runs = await api.evals.runs({ agent: 'pupil' });
  expect(runs.map(({ id }) => id)).toEqual(expect.arrayContaining([...world.acknowledged.trials.keys()]));
  for (const { id, status, progress } of runs) {
    expect(['completed', 'interrupted']).toContain(status);
    expect(progress.done, 'no finished trial is lost').toBeGreaterThanOrEqual(world.acknowledged.trials.get(id) ?? 0);
    const asked = world.trialsAsked();
    if (status === 'interrupted') await api.jobs.resume({ id });
    await expect
      .poll(() => api.evals.run({ id }))
      .toMatchObject({ status: 'completed', usage: { trials: CASES }, suites: [{ score: 1 }] });
    expect(world.trialsAsked() - asked, 'only the missing trials are paid for').toBe(CASES - progress.done);
  }
  return runs.map(({ status, progress }) => `eval ${status} at ${progress.done}`);
}

/**
 * Sets saves, a thread and an eval going at once, kills the victim at a point that the seed chooses, and checks
 * what is left. Gives a line that says where the kill fell.
 */
export async function killRound(studio: StudioDriver, name: keyof typeof VICTIMS, seed: number): Promise<string> {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const { open, moments } = VICTIMS[name];
  const moment = moments[below(moments.length)];
  const [count, delay] = [1 + below(LATEST[moment]), below(LONGEST_DELAY_MS)];

  const world = await createWorld(studio);
  const victim = await open(world);
  const occurrences = on(world.moments, moment);
  const work = victim.start();
  try {
    for (let seen = 0; seen < count; seen++) await Promise.race([occurrences.next(), ...work]);
    await Promise.race([sleep(delay), ...work]);
  } finally {
    await victim.kill();
  }
  await Promise.allSettled(work);

  const versions = savedVersions(world);
  const db = openDatabase(studio.root);
  expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
  db.close();
  const found = [`versions ${versions.join(' and ')}`];
  await world.reopen(async (api) => {
    await checkFiles(api, world);
    found.push(...(await checkThreads(api, world)), ...(await checkEvals(api, world)));
  });
  await world.close();
  return `${delay} ms after ${moment} ${count}: ${found.join(', ')}`;
}
