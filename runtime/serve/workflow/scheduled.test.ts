import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { settableClock } from '#testing/clock.ts';
import { evalStudio } from '#testing/evals.ts';
import { hostedFile, obedient, TOKENS } from '#testing/hosting.ts';
import { lastingFiles } from '#testing/lasting.ts';
import { tempFolder } from '#testing/studio.ts';
import { type FollowUp, type FollowUpRun, loadWorkflow, type WorkflowRun } from '../../release/index.ts';
import { TICK_MS } from '../../state/scheduler.ts';

const DAILY = { when: { repeat: 'daily', time: '09:00', zone: 'UTC' }, cap: { tokens: 100_000 } };

beforeEach(() => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] }));
afterEach(() => void vi.useRealTimers());

async function released(beforeReply?: (user: string) => unknown) {
  const steps = [
    { id: 'first', agent: 'writer', message: '{{topic}}' },
    { id: 'go', approve: 'Go on?' },
    { id: 'second', agent: 'writer', message: 'Polish it.' },
  ];
  const cases = [{ id: 'a', inputs: { topic: 'X' }, approve: ['go'], expect: [{ contains: 'Polish' }] }];
  const files = {
    ...lastingFiles('writer'),
    'workflows/memo.yaml': { inputs: { topic: {} }, steps },
    'workflows/memo.evals.yaml': { cases },
  };
  const studio = await evalStudio(files, async (request) => {
    await beforeReply?.(request.user);
    const reply = await obedient(request);
    return { ...(typeof reply === 'string' ? { text: reply } : reply), usage: { input: 10_000, output: 10 } };
  });
  await studio.evaluate({ agent: 'workflow:memo' });
  const file = join(studio.root, (await studio.evals.release({ agent: 'workflow:memo' })).path);
  return { ...studio, file, state: join(tempFolder(), 'state.db') };
}

async function twoHosts(beforeReply?: (user: string) => unknown) {
  const release = await released(beforeReply);
  const [clock, delivered] = [settableClock('2027-01-01T08:00Z'), [] as FollowUpRun[]];
  const start = () =>
    hostedFile(release, { state: release.state, clock, tools: {}, onFollowUp: (_, run) => delivered.push(run) });
  const [{ url, host }] = [await start(), await start()];
  async function ask(path: string, body?: object, user = 'ann') {
    const headers = {
      authorization: `Bearer ${TOKENS.BUNDLE_STUDIO_HOST_TOKEN}`,
      'Bundle-Studio-Context': JSON.stringify({ user }),
    };
    const response = await fetch(`${url}/v1/${path}`, {
      method: body ? 'POST' : 'GET',
      headers,
      body: JSON.stringify(body),
    });
    return { code: response.status, ...((await response.json()) as WorkflowRun & { data: FollowUp[] }) };
  }
  async function approve(run = '') {
    await ask(`runs/${run}/responses`, { wait: (await ask(`runs/${run}`)).waits[0]?.id, approved: true });
  }
  async function tickUntil(count: number) {
    await vi.waitFor(() => {
      vi.advanceTimersByTime(TICK_MS);
      expect(delivered).toHaveLength(count);
    }, 20_000);
    return delivered.at(-1);
  }
  return { host, clock, delivered, ask, approve, tickUntil };
}

test('two hosts fire a workflow’s schedule once, and tell once of each wait and of its end', async () => {
  const { clock, delivered, ask, approve, tickUntil } = await twoHosts();
  expect((await ask('schedules', DAILY)).code).toBe(400);
  await ask('schedules', { ...DAILY, inputs: { topic: 'Tax' } });
  clock.set('2027-01-01T09:00Z');
  const { run } = (await tickUntil(1)) ?? {};
  expect((await ask(`runs/${run}`, undefined, 'bob')).code).toBe(404);
  await approve(run);
  await tickUntil(2);
  expect(delivered).toMatchObject([{ status: 'waiting' }, { status: 'completed', text: 'You said: Polish it.', run }]);
  expect((await ask('schedules')).data).toMatchObject([{ inputs: { topic: 'Tax' }, runs: [delivered[1]] }]);
});

test('a scheduled run’s cap holds over its waits', async () => {
  const { ask, approve, tickUntil } = await twoHosts();
  const { id } = await ask('schedules', { ...DAILY, inputs: { topic: 'Tax' }, cap: { tokens: 10_000 } });
  await ask(`schedules/${id}/run`, {});
  await approve((await tickUntil(1))?.run);
  expect((await tickUntil(2))?.text).toContain('cap of 10,000 tokens');
});

test('a host that stops during a scheduled run leaves the rest to another', async () => {
  const [asked, mayReply] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const { host, ask, tickUntil } = await twoHosts((user) => user === 'Slow' && (asked.resolve(), mayReply.promise));
  const { id } = await ask('schedules', { ...DAILY, inputs: { topic: 'Slow' } });
  await ask(`schedules/${id}/run`, {});
  await asked.promise;
  const timers = vi.getTimerCount();
  const closed = host.close();
  // Its scheduler and its sweeper have stopped, while the step is still at work.
  await vi.waitFor(() => expect(vi.getTimerCount()).toBeLessThanOrEqual(timers - 2), 20_000);
  mayReply.resolve();
  await closed;
  expect(await tickUntil(1)).toMatchObject({ status: 'waiting', text: 'Go on?' });
});

test('a step’s follow-up runs its agent alone, under host and in the library', async () => {
  const topic = 'later {"task":"Check A1.","when":"1 hour"}';
  const { clock, ask, approve, tickUntil } = await twoHosts();
  await approve((await ask('runs', { inputs: { topic } })).id);
  clock.set('2027-01-01T09:00Z');
  expect((await tickUntil(1))?.text).toMatch(/^You said: The follow-up.*Check A1/s);

  const { file, state, server } = await released();
  const memo = await loadWorkflow(file, { connection: { baseUrl: server.url }, state });
  onTestFinished(memo.close);
  const { id, waits } = await memo.start({ topic }, { context: { user: 'ann' } });
  await memo.respond(id, { wait: waits[0]?.id ?? '', approved: true });
  expect(memo.followUps.list({ user: 'ann' })).toMatchObject([{ task: 'Check A1.' }]);
});
