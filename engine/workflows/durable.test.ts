import { once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { runCli, startCli } from '../../testing/cli.ts';
import { type Answerer, startLocalServer } from '../../testing/local-server.ts';
import type { Script } from '../../testing/scripted-server-script.ts';
import { tempFolder } from '../../testing/studio.ts';
import { call } from '../../testing/threads.ts';
import { testWorkflow } from '../../testing/workflows.ts';
import { agentFiles, bundleFiles, writeFiles } from '../../testing/workspace.ts';
import { wakeDueRuns } from './waker.ts';

const HOUR_MS = 3600_000;
const DRAFT = { id: 'draft', agent: 'a', message: 'Hello' };
const POST = { id: 'post', tool: 'mail/send', with: { body: '{{draft}}' } };

async function withMail(steps: object[], answer?: Answerer, script?: Script) {
  const mail = await startLocalServer(answer);
  onTestFinished(mail.close);
  const input = { type: 'object', properties: { body: { type: 'string' } } };
  const send = { name: 'send', kind: 'http', method: 'POST', url: `${mail.url}/send`, effect: 'external', input };
  const files = { ...bundleFiles('mail', { tools: [send] }), ...agentFiles('a', { bundles: ['mail'] }) };
  return { mail, run: await testWorkflow({ steps }, files, script) };
}

describe('a durable run', () => {
  test('does not repeat an outside call that a kill cut off, until a person says so', async () => {
    const arrived = Promise.withResolvers<void>();
    const { mail, run } = await withMail([DRAFT, POST], () =>
      mail.requests.length > 1 ? { sent: 2 } : arrived.resolve(),
    );
    run.id = (await run.start({ live: true })).id;
    const flags = ['-w', run.root, '--trust', '--json'];
    const env = { BUNDLE_STUDIO_HOME: run.home };
    const child = startCli(['workflow', 'resume', run.id, '--approve', ...flags], env);
    await arrived.promise;
    await expect(run.resume()).rejects.toThrow('running');
    child.kill('SIGKILL');
    await once(child, 'close');

    await wakeDueRuns(run.engine.studio);
    expect((await run.settled()).waits).toMatchObject([{ kind: 'doubt' }]);
    expect((await run.resume()).status).toBe('waiting');
    expect(mail.requests).toHaveLength(1);
    const { code, json } = await runCli(['workflow', 'resume', run.id, '--approve', ...flags], env);
    expect([code, json()]).toMatchObject([0, { status: 'completed', value: { sent: 2 } }]);
    expect([mail.requests.length, run.server.requests.length]).toEqual([2, 1]);
  }, 60_000);

  test('asks about an agent’s outside call too, and goes on if it happened', async () => {
    const arrived = Promise.withResolvers<void>();
    const { mail, run } = await withMail(
      [DRAFT],
      () => arrived.resolve(),
      ({ toolResults: [sent] }) => sent?.text ?? call('send'),
    );
    const wait = (await run.start({ live: true })).waits[0]?.id ?? '';
    await run.engine.api.workflows.respond({ id: run.id, wait, approved: true });
    await arrived.promise;
    await run.restart();
    expect((await run.resume()).waits).toMatchObject([{ kind: 'doubt' }]);
    expect((await run.respond({ answer: 'happened' })).value).toContain('took effect');
    expect(mail.requests).toHaveLength(1);
  });

  test('takes a lost reply for an unknown outcome', async () => {
    const { mail, run } = await withMail([DRAFT, POST], (_request, response) => void response.destroy());
    await run.start({ live: true });
    expect((await run.respond({ approved: true })).status).toBe('failed');
    expect((await run.resume()).waits).toMatchObject([{ kind: 'doubt' }]);
    expect((await run.respond({ approved: false })).status).toBe('cancelled');
    expect(mail.requests).toHaveLength(1);
  });

  test('asks for what later steps read of a reply that was lost, and stands in for a simulated one', async () => {
    const all = { id: 'all', for_each: ['x'], steps: [POST] };
    const note = { ...DRAFT, id: 'note', message: 'Receipt {{all.0.receipt.id}} of {{all.length}}' };
    const { mail, run } = await withMail([DRAFT, all, note], (_request, response) => void response.destroy());
    await run.start();
    expect((await run.respond({ approved: true })).value).toBe('Receipt (simulated receipt.id) of 1');
    await run.start({ live: true });
    await run.respond({ approved: true });
    await run.resume();
    const { waits } = await run.respond({ answer: 'happened' });
    expect(waits).toMatchObject([{ item: 'x', request: { text: expect.stringContaining('“receipt.id”') as string } }]);
    expect((await run.respond({ answer: '0042' })).value).toBe('Receipt 0042 of 1');
    expect(mail.requests).toHaveLength(1);
  });

  test('takes items one by one, waits included, and can go on past a declined call', async () => {
    const post = { ...POST, with: { body: '{{item.to}}' }, otherwise: 'continue' };
    const each = { id: 'all', for_each: [{ to: 'Ada' }, null, { to: 'Bo' }], parallel: 1, steps: [post] };
    const { mail, run } = await withMail([each], () => ({ sent: true }));
    expect((await run.start({ live: true })).waits).toMatchObject([{ item: 'Ada' }]);
    expect((await run.respond({ approved: false })).waits).toMatchObject([{ item: 'Bo' }]);
    expect((await run.respond({ approved: true })).value).toEqual([null, { sent: true }]);
    expect(mail.requests.map(({ body }) => body)).toEqual(['{"body":"Bo"}']);
  });

  test('gives an event to the item that it was sent for, once', async () => {
    const each = { id: 'all', for_each: ['a', 'b'], steps: [{ id: 'paid', wait: { event: 'paid' } }] };
    const run = await testWorkflow({ steps: [each] });
    const wait = (await run.start()).waits[1]?.id;
    const send = (data: number, wait?: string) =>
      run.engine.api.workflows.sendEvent({ id: run.id, name: 'paid', data, wait });
    await send(2, wait);
    expect((await run.settled()).waits).toMatchObject([{ item: 'a' }]);
    await expect(send(2, wait)).rejects.toThrow('not waiting');
    await send(1);
    expect((await run.settled()).value).toEqual([1, 2]);
  });

  test('counts one of two approvals that come at once, and sends nothing unless it is live', async () => {
    const { mail, run } = await withMail([DRAFT, POST]);
    await run.start();
    await run.respond({ approved: true });
    expect(mail.requests).toHaveLength(0);
    const wait = (await run.start({ live: true })).waits[0]?.id ?? '';
    const both = await Promise.allSettled(
      [run.engine, run.open()].map(({ api }) => api.workflows.respond({ id: run.id, wait, approved: true })),
    );
    expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    await expect.poll(async () => (await run.settled()).status).toBe('completed');
    expect(mail.requests).toHaveLength(1);
  });

  test('goes on from its step after a restart, as the workflow was, and only in its own installation', async () => {
    const asked = Promise.withResolvers<void>();
    let calls = 0;
    const run = await testWorkflow(
      { steps: [DRAFT, { ...DRAFT, id: 'next', message: '{{draft}} again' }] },
      {},
      ({ user }) => {
        if (++calls !== 2) return user;
        asked.resolve();
        return { hang: true };
      },
    );
    run.id = (await run.engine.api.workflows.start({ workflow: 'w' })).id;
    await asked.promise;
    writeFiles(run.root, { 'workflows/w.yaml': { steps: [] } });
    await run.restart(tempFolder());
    await wakeDueRuns(run.engine.studio);
    expect((await run.settled()).status).toBe('interrupted');
    await run.restart();
    await wakeDueRuns(run.engine.studio);
    expect([(await run.settled()).value, calls]).toEqual(['Hello again', 3]);
  });

  test('pauses at its cap, and goes on under a higher one', async () => {
    const run = await testWorkflow({ steps: [DRAFT, { ...DRAFT, id: 'next' }] });
    expect((await run.start({ cap: { tokens: 150 } })).job).toMatchObject({
      status: 'paused',
      halt: { cause: 'cap' },
      progress: { done: 1 },
    });
    await run.engine.api.jobs.resume({ id: run.id, cap: null });
    expect([(await run.settled()).status, run.server.requests.length]).toEqual(['completed', 2]);
  });

  test('keeps an event that comes early, and gives each to one step', async () => {
    const paid = (id: string) => ({ id, wait: { event: 'paid', for: '2 hours' } });
    const run = await testWorkflow({
      steps: [{ id: 'ok', approve: 'Go?' }, paid('first'), paid('second')],
      result: '{{first.sum}}+{{second}}',
    });
    await run.start();
    const send = (name: string, data: unknown) => run.engine.api.workflows.sendEvent({ id: run.id, name, data });
    await expect(send('payed', 1)).rejects.toThrow('Its events: paid');
    await send('paid', { sum: 4 });
    const { waits, job } = await run.respond({ approved: true });
    expect(waits).toMatchObject([{ step: { step: 'second' } }]);
    await wakeDueRuns(run.engine.studio, Date.now() + HOUR_MS);
    expect((await run.settled()).job.updatedAt).toBe(job.updatedAt);
    await send('paid', 5);
    expect((await run.settled()).value).toBe('4+5');
  });

  test('refuses an event that lacks all that later steps read of it', async () => {
    const run = await testWorkflow({ steps: [{ id: 'paid', wait: { event: 'paid' } }], result: '{{paid.ref}}' });
    await run.start();
    const send = (data?: unknown) => run.engine.api.workflows.sendEvent({ id: run.id, name: 'paid', data });
    for (const data of [undefined, '{ref: 7}', { reff: 7 }]) await expect(send(data)).rejects.toThrow('{"ref":"…"}');
    await send({ ref: 7 });
    expect((await run.settled()).value).toBe(7);
  });

  test('takes no response once it is cancelled', async () => {
    const run = await testWorkflow({ steps: [{ id: 'ok', approve: 'Go?' }] });
    const wait = (await run.start()).waits[0]?.id ?? '';
    await run.engine.api.jobs.cancel({ id: run.id });
    await expect(run.engine.api.workflows.respond({ id: run.id, wait, approved: true })).rejects.toThrow('cancelled');
    expect(await run.settled()).toMatchObject({ status: 'cancelled', waits: [] });
  });
});
