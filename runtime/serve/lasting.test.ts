import { join } from 'node:path';
import { Runner } from '@openai/agents-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { settableClock } from '#testing/clock.ts';
import { hostedDesk, obedient, TOKENS } from '#testing/hosting.ts';
import { lastingFiles } from '#testing/lasting.ts';
import { exportedDesk } from '#testing/releases.ts';
import { tempFolder } from '#testing/studio.ts';
import { type FollowUp, type FollowUpRun, loadRelease } from '../release/index.ts';

const { BUNDLE_STUDIO_HOST_TOKEN: TOKEN, BUNDLE_STUDIO_HOST_TOKEN_OTHER: OTHER } = TOKENS;
const [ANN, BOB] = [{ user: 'ann' }, { user: 'bob' }];
const stateFile = () => join(tempFolder(), 'state.db');

async function hosted(options: Parameters<typeof hostedDesk>[0]) {
  const desk = await hostedDesk({ files: lastingFiles('desk'), tools: {}, ...options });
  async function say(content: string, context?: object, token = TOKEN) {
    const { completions } = desk.openai(token, context).chat;
    const asked = { role: 'user', content } as const;
    const message = (await completions.create({ model: 'desk', messages: [asked] })).choices[0]?.message;
    if (!message?.tool_calls?.[0]) return message?.content;
    const approval = { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'approve' } as const;
    return (await completions.create({ model: 'desk', messages: [asked, message, approval] })).choices[0]?.message
      .content;
  }
  async function ask(line: string, context = {}, token = TOKEN, body?: object) {
    const [method, path] = line.split(' ');
    const headers = { authorization: `Bearer ${token}`, 'Bundle-Studio-Context': JSON.stringify(context) };
    const response = await fetch(`${desk.url}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
    return { status: response.status, ...((await response.json()) as { data: FollowUp[]; id: string }) };
  }
  return { ...desk, say, ask };
}

describe('memory and follow-ups in production', () => {
  it('do not load without a file to keep them in', async () => {
    await expect(hosted({})).rejects.toThrow('--state');
  });

  it('keep one user’s memory from other users and tokens, over a restart', async () => {
    const state = stateFile();
    const first = await hosted({ state });
    await first.say('memory_save {"text":"Has a cat."}', ANN);
    await first.host.close();
    const { say, ask } = await hosted({ state });
    expect(await say('memory_search', ANN)).toContain('Has a cat.');
    expect([await say('memory_search', BOB), await say('memory_search', ANN, OTHER)].join()).not.toContain('Has a cat');
    expect(await say('memory_save {"text":"Whose?"}')).toContain('has no “user” in its context');
    expect((await ask('GET memory')).status).toBe(400);
    expect(await ask('DELETE memory', BOB)).toMatchObject({ deleted: 0 });
    const { data } = await ask('GET memory', ANN);
    expect(await ask(`DELETE memory/${data[0]?.id}`, ANN)).toMatchObject({ deleted: 1 });
  });

  it('run a follow-up after a restart, approve nothing in it, and deliver it to its owner alone', async () => {
    const [state, clock, delivered] = [stateFile(), settableClock('2027-01-01T08:00Z'), [] as FollowUpRun[]];
    const first = await hosted({ state, clock });
    await first.say('later {"task":"Check A1.","when":"1 hour"}', ANN);
    await first.host.close();
    clock.set('2027-01-01T09:01Z');
    const { ask } = await hosted({
      state,
      clock,
      script: (request) => obedient({ ...request, user: 'later {"task":"Again.","when":"1 hour"}' }),
      onFollowUp: (_, run) => delivered.push(run),
    });
    await expect.poll(() => delivered[0]?.text).toContain('declined');
    const { data } = await ask('GET schedules', ANN);
    expect(data).toMatchObject([{ task: 'Check A1.', next: null, runs: [{ status: 'completed' }] }]);
    for (const other of [
      await ask('GET schedules', BOB),
      await ask('GET schedules'),
      await ask('GET schedules?all=true', {}, OTHER),
    ])
      expect(other.data).toEqual([]);
    expect((await ask('GET schedules?all=true')).data).toHaveLength(1);
    expect((await ask(`DELETE schedules/${data[0]?.id}`, BOB)).status).toBe(404);
  });

  it('take a caller’s own schedule only with a cap, and hold it to that', async () => {
    const { ask } = await hosted({ state: stateFile() });
    const schedule = { message: 'Brief me.', when: { repeat: 'daily', time: '09:00', zone: 'UTC' } };
    expect((await ask('POST schedules', ANN, TOKEN, schedule)).status).toBe(400);
    const { id } = await ask('POST schedules', ANN, TOKEN, { ...schedule, cap: { tokens: 1 } });
    await ask(`POST schedules/${id}/run`, ANN);
    await expect.poll(async () => (await ask('GET schedules', ANN)).data[0]?.runs[0]?.text).toContain('cap of 1 token');
  });

  it('work in the library, for the user in the run’s context', async () => {
    const { file, server } = await exportedDesk(lastingFiles('desk'), obedient);
    const connection = { baseUrl: server.url };
    const env = { BUNDLE_STUDIO_HOME: tempFolder() };
    const { agent, memory, followUps, close } = await loadRelease(file, {
      connection,
      env,
      state: stateFile(),
      approve: () => true,
    });
    onTestFinished(close);
    const say = async (text: string, context: object) =>
      (await new Runner({ tracingDisabled: true }).run(agent, text, { context })).finalOutput;
    await say('memory_save {"text":"Has a cat."} | later {"task":"Go.","when":"1 day"}', { ...ANN, client: new Map() });
    expect(await say('memory_search', BOB)).not.toContain('Has a cat');
    expect([memory.list(ANN).length, memory.list(BOB).length, memory.forget(ANN)]).toEqual([1, 0, 1]);
    const id = followUps.list(ANN)[0]?.id ?? '';
    expect([followUps.cancel(BOB, id), followUps.cancel(ANN, id)]).toEqual([false, true]);
  });
});
