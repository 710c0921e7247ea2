import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Host } from '#runtime/host/host.ts';
import { pendingOf } from '#shared/runs/pending.ts';
import type { Schedule } from '#shared/schedules/schedule.ts';
import { waitsIn } from '#shared/workflows/waits.ts';
import { settableClock } from '#testing/clock.ts';
import { defined } from '#testing/defined.ts';
import { evalStudio, oneBundle, plainCases } from '#testing/evals.ts';
import { SHOP } from '#testing/hosting.ts';
import type { Script } from '#testing/scripted-server.ts';
import { tempFolder, testStudio } from '#testing/studio.ts';
import { agentFiles, type Files, writeFiles } from '#testing/workspace.ts';
import { threadsOf } from '../threads/threads.ts';
import { respondToRun, resumeWorkflow } from '../workflows/runs.ts';
import { storedEvents } from '../workflows/store.ts';
import { runSchedulesBesideHost } from './beside-host.ts';
import { studioScheduler } from './schedules.ts';

const DAILY = { when: { repeat: 'daily', time: '09:00', zone: 'UTC' }, cap: { tokens: 100_000 } } as const;
const BRIEFING: Schedule = { agent: 'assistant', message: 'Brief me.', ...DAILY };

async function scheduling(
  files: Files = agentFiles('assistant', { prompt: 'Help.' }),
  script: Script = () => 'All quiet.',
) {
  const clock = settableClock('2027-01-01T08:00Z');
  const engine = await evalStudio(files, script, { clock });
  const fire = async (day = 1, { studio, api } = { studio: engine.studio, api: engine.api }) => {
    clock.set(`2027-01-0${day}T09:00Z`);
    studioScheduler(studio).tick();
    await studioScheduler(studio).idle();
    return defined((await api.schedules.list())[0]);
  };
  return { ...engine, clock, fire, schedules: engine.api.schedules };
}

describe('schedules in the studio', () => {
  it('keep nothing for a workspace that has none', async () => {
    const { api, root } = testStudio(agentFiles('a', {}));
    expect([await api.schedules.alerts(), await api.schedules.list()]).toEqual([[], []]);
    expect(existsSync(join(root, '.studio/state.db'))).toBe(false);
  });

  it('run an agent in a new thread, and stop it at the cap', async () => {
    const { schedules, fire, api, server } = await scheduling();
    const { id } = await schedules.save({ schedule: BRIEFING });
    const [firing] = (await fire()).firings;
    expect(firing).toMatchObject({ status: 'completed', text: 'All quiet.' });
    expect(await api.threads.get({ id: defined(firing?.run) })).toMatchObject({ title: 'Scheduled: Brief me.' });
    expect(await schedules.alerts()).toEqual([]);

    await schedules.save({ schedule: { ...BRIEFING, cap: { tokens: 1 } }, old: { id, shown: BRIEFING } });
    await fire(2);
    expect(server.requests).toHaveLength(1);
    expect((await schedules.alerts())[0]?.text).toContain('cap of 1 token');
    await schedules.dismissAlerts();
    expect(await schedules.alerts()).toEqual([]);
  });

  it('run a workflow with its inputs and the cap', async () => {
    const memo = {
      inputs: { topic: { type: 'text' } },
      steps: [{ id: 'draft', agent: 'assistant', message: 'On {{topic}}.' }],
    };
    const { schedules, fire, api, server } = await scheduling({
      ...agentFiles('assistant', {}),
      'workflows/memo.yaml': memo,
    });
    await expect(schedules.save({ schedule: { workflow: 'memo', ...DAILY } })).rejects.toThrow('needs the input');
    await schedules.save({ schedule: { workflow: 'memo', inputs: { topic: 'tax' }, ...DAILY } });
    const [firing] = (await fire()).firings;
    expect([firing?.status, server.requests[0]?.user]).toEqual(['completed', 'On tax.']);
    expect((await api.workflows.run({ id: defined(firing?.run) })).job.cap).toEqual(DAILY.cap);
  });

  it('hold one cap over a run’s approvals, and list how a run that waited has ended', async () => {
    const { schedules, fire, api, studio, server } = await scheduling(SHOP, (request) => ({
      ...(request.toolResults.length < 3 ? { calls: [{ name: 'refund', arguments: {} }] } : { text: 'Done.' }),
      usage: { input: 1000, output: 10 },
    }));
    const threads = threadsOf(studio);
    async function approveAll(day: number) {
      const [{ run = '', status } = {}] = (await fire(day)).firings;
      expect(status).toBe('waiting');
      for (let asked; (asked = pendingOf(threads.events(run))[0]); await threads.settled(run))
        await threads.respond(run, { approval: asked.request.id, approved: true });
      return defined((await fire(day)).firings[0]);
    }
    const shown = { ...BRIEFING, agent: 'desk' };
    const { id } = await schedules.save({ schedule: shown });
    expect(await approveAll(1)).toMatchObject({ status: 'completed', text: 'Done.' });
    expect(await schedules.alerts()).toEqual([]);

    await schedules.save({ schedule: { ...shown, cap: { tokens: 2100 } }, old: { id, shown } });
    const { status, text, run = '' } = await approveAll(2);
    expect([status, text, server.requests.length]).toEqual(['failed', expect.stringContaining('cap of 2,100'), 4 + 2]);
    // From here on a person is at it.
    await threads.resume(run);
    await threads.settled(run);
    expect((await fire(2)).firings[0]?.status).toBe('waiting');
    await api.threads.cancel({ id: run });
    expect([(await fire(2)).firings[0]?.status, await schedules.alerts()]).toEqual(['cancelled', []]);
  });

  it('hold one cap over a workflow’s waits, and list how it has ended', async () => {
    const write = (id: string) => ({ id, agent: 'assistant', message: 'Write.' });
    const steps = [write('first'), { id: 'go', approve: 'Go on?' }, write('second')];
    const files = { ...agentFiles('assistant', {}), 'workflows/memo.yaml': { steps } };
    const { schedules, fire, studio } = await scheduling(files, () => ({
      text: 'Memo.',
      usage: { input: 1000, output: 10 },
    }));
    await schedules.save({ schedule: { workflow: 'memo', ...DAILY, cap: { tokens: 1000 } } });
    const [{ run = '', status } = {}] = (await fire()).firings;
    const wait = defined(waitsIn(storedEvents(studio, run))[0]).id;
    await (
      await respondToRun(studio, run, { wait, approved: true })
    ).done;
    expect([status, (await fire()).firings[0]?.status]).toEqual(['waiting', 'failed']);
    await (
      await resumeWorkflow(studio, run, { cap: { tokens: 5000 } })
    ).done;
    expect((await fire()).firings).toMatchObject([{ status: 'completed', text: 'Memo.' }]);
  });

  it('run beside a hosted release once one is switched on, and only for who switched it on', async () => {
    const { schedules, root, host, clock } = await scheduling();
    const [own, strangers]: [string[], string[]] = [[], []];
    const lookWith = (env: NodeJS.ProcessEnv, logged: string[]) => {
      const hosting = new Host({ kind: 'cli', env, clock });
      onTestFinished(() => hosting.close());
      return runSchedulesBesideHost(hosting, root, (line) => logged.push(line));
    };
    const [look, strangerLooks] = [lookWith(host.env, own), lookWith({ BUNDLE_STUDIO_HOME: tempFolder() }, strangers)];
    await look();
    expect([own, existsSync(join(root, '.studio/state.db'))]).toEqual([[], false]);
    await schedules.save({ schedule: BRIEFING });
    clock.set('2027-01-01T09:00Z');
    await strangerLooks();
    await look();
    await expect.poll(() => own.at(-1)).toBe('Schedule assistant: completed.');
    expect([strangers, (await schedules.list())[0]?.firings]).toMatchObject([[], [{ text: 'All quiet.' }]]);
  });

  it('start nothing in a copy with its history, or for another user in the same folder', async () => {
    const { schedules, fire, root, host, clock, server } = await scheduling();
    await schedules.save({ schedule: BRIEFING });
    const copy = tempFolder();
    cpSync(root, copy, { recursive: true });
    for (const other of [testStudio(copy, { clock, env: host.env }), testStudio(root, { clock })]) {
      expect(await fire(1, other)).toMatchObject({ state: 'off', firings: [] });
    }
    expect(server.requests).toEqual([]);
    expect((await fire()).firings).toHaveLength(1);
  });

  it('run a written file only as it was switched on, and follow a rename', async () => {
    const { schedules, fire, root, api } = await scheduling();
    const text = `# Mornings\r\nagent: assistant\r\nmessage: Brief me.\r\nwhen: { repeat: daily, time: 9:00, zone: UTC }\r\ncap: { tokens: 100000 }\r\n`;
    writeFiles(root, { 'schedules/brief.yaml': `\uFEFF${text}` });
    await schedules.switch({ id: 'brief', shown: BRIEFING, isOn: true });
    await api.workspace.edit({
      label: 'Rename',
      edits: [{ op: 'rename', target: { kind: 'agent', id: 'assistant' }, id: 'desk' }],
    });
    expect(readFileSync(join(root, 'schedules/brief.yaml'), 'utf8')).toMatch(/# Mornings\s+agent: desk/);
    expect(await fire()).toMatchObject({ state: 'on', firings: [{ status: 'completed' }] });

    writeFiles(root, { 'schedules/brief.yaml': text.replace('assistant', 'desk').replace('Brief me', 'Spend') });
    expect(await fire(2)).toMatchObject({ state: 'changed', firings: [{ status: 'missed' }, {}] });
    await expect(schedules.switch({ id: 'brief', shown: { ...BRIEFING, agent: 'desk' }, isOn: true })).rejects.toThrow(
      'changed meanwhile',
    );
  });

  it('read a file as people type it, and keep its form through an edit', async () => {
    const { schedules, root } = await scheduling();
    const lines = ['name:', 'agent: assistant # Ours', 'message: Brief me.', 'context: { customer: 00417 }'];
    const timing = ['when: { repeat: daily, time: 9:00, zone: UTC }', 'cap: { tokens: 100000 }'];
    writeFiles(root, { 'schedules/a.yaml': [...lines, ...timing].join('\r') });
    const shown = { ...BRIEFING, context: { customer: '00417' } };
    await schedules.switch({ id: 'a', shown, isOn: true });
    await schedules.save({ schedule: { ...shown, message: 'Go.' }, old: { id: 'a', shown } });
    expect(await schedules.list()).toMatchObject([{ state: 'on', schedule: { ...shown, message: 'Go.' } }]);
    expect(readFileSync(join(root, 'schedules/a.yaml'), 'utf8')).toContain('# Ours\rmessage: Go.\r');
  });

  it('name what is wrong with a file or a form', async () => {
    const { schedules, root } = await scheduling();
    writeFiles(root, {
      'schedules/a.yaml': 'agent: assistant\nmessage: Go\nwhen: { repeat: daily, time: 9am, zone: EST }',
    });
    const [{ faults = [] } = {}] = await schedules.list();
    expect(faults.map(({ place, message }) => `${place.line} ${message}`).join()).toMatch(
      /^3 .*such as 09:00.*3 .*Europe\/Berlin.*“cap” is missing/,
    );
    const save = (schedule: Schedule) => schedules.save({ schedule });
    await expect(save({ ...BRIEFING, when: { repeat: 'once', at: '2026-01-01 09:00', zone: 'UTC' } })).rejects.toThrow(
      'has passed',
    );
    await expect(save({ ...BRIEFING, cap: { cost: 1 } })).rejects.toThrow('no known price');
    await expect(save({ eval: 'assistant', ...DAILY })).rejects.toThrow('no release');
  });

  it('tell of a released agent that has drifted, on fresh trials and whatever its draft has become', async () => {
    let answer = 'right';
    const script: Script = ({ system }) => (system.includes('Broken') ? 'wrong' : answer);
    const { schedules, fire, evaluate, evals, root, server } = await scheduling(
      oneBundle(plainCases('tax', 8)),
      script,
    );
    await evaluate();
    await evals.release({ agent: 'assistant' });
    writeFiles(root, agentFiles('assistant', { prompt: 'Broken.' }));
    await schedules.save({ schedule: { eval: 'assistant', ...DAILY } });
    const before = server.requests.length;
    expect((await fire()).firings).toMatchObject([{ status: 'completed' }]);
    expect(server.requests.length - before).toBe(8);
    answer = 'wrong';
    await fire(2);
    const [alert] = await schedules.alerts();
    expect([alert?.status, alert?.text]).toEqual([
      'drifted',
      expect.stringMatching(/Release 1 has drifted.*from 100% to 0%/),
    ]);
  });

  it('tell of a workflow’s release that has drifted, also after a rename', async () => {
    let answer = 'right';
    const cases = Array.from({ length: 8 }, (_, at) => ({
      id: `c${at}`,
      inputs: { topic: `t${at}` },
      expect: [{ contains: 'right' }],
    }));
    const files = {
      ...agentFiles('assistant', {}),
      'workflows/memo.yaml': { inputs: { topic: {} }, steps: [{ id: 'a', agent: 'assistant', message: '{{topic}}' }] },
      'workflows/memo.evals.yaml': { cases },
    };
    const { schedules, fire, evaluate, evals, api } = await scheduling(files, () => answer);
    await evaluate({ agent: 'workflow:memo' });
    await evals.release({ agent: 'workflow:memo' });
    await expect(schedules.save({ schedule: { eval: 'memo', ...DAILY } })).rejects.toThrow('eval: workflow:memo');
    await expect(schedules.save({ schedule: { eval: 'workflow:memo', of: 2, ...DAILY } })).rejects.toThrow(
      'no release 2',
    );
    await schedules.save({ schedule: { eval: 'workflow:memo', of: 1, ...DAILY } });
    expect((await fire()).firings).toMatchObject([{ status: 'completed' }]);
    const target = { kind: 'workflow', id: 'memo' } as const;
    await api.workspace.edit({ label: 'Rename', edits: [{ op: 'rename', target, id: 'note' }] });
    answer = 'wrong';
    expect(await fire(2)).toMatchObject({ schedule: { eval: 'workflow:note' }, firings: [{ status: 'drifted' }, {}] });
  });

  it('evaluate a draft afresh each time', async () => {
    const { schedules, fire, evals } = await scheduling(oneBundle(plainCases('tax', 2)), () => 'right');
    await schedules.save({ schedule: { eval: 'assistant', of: 'draft', ...DAILY } });
    await fire();
    const [firing] = (await fire(2)).firings;
    expect(await evals.run({ id: defined(firing?.run) })).toMatchObject({ status: 'completed', usage: { reused: 0 } });
  });
});
