import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { evalStudio, GUILTY, settled } from '#testing/evals.ts';
import { lastingFiles } from '#testing/lasting.ts';
import type { Script } from '#testing/scripted-server-script.ts';
import { agentFiles, bundleFiles, type Files, writeFiles } from '#testing/workspace.ts';
import { paths } from '#shared/workspace/paths.ts';

const KEY = 'workflow:memo';
const STEPS = [
  { id: 'reader', ask: 'Who reads it?' },
  { id: 'draft', agent: 'writer', message: '{{topic}} for {{reader}}', bundles: [{ use: 'style' }] },
  { id: 'sign', approve: 'Send it?' },
  { id: 'rest', wait: { for: '3 days' } },
  { id: 'paid', wait: { event: 'paid' } },
  { id: 'post', tool: 'mail/send', with: { body: '{{draft}} {{paid.sum}}' } },
];
const flow = (steps: object[] = STEPS) => ({ name: 'Memo', inputs: { topic: {} }, steps, result: '{{draft}}' });
const sent = (at: number) => ({
  id: `sent-${at}`,
  inputs: { topic: `Tax ${at}` },
  answers: ['the board'],
  approve: ['sign', 'send'],
  events: [{ name: 'paid', data: { sum: 5 } }],
  expect: [
    { contains: `Tax ${at} for the board` },
    { calls: { tool: 'send', with: { body: `Tax ${at} for the board 5` } } },
  ],
});

function files(cases: object[], style = 'Be brief.'): Files {
  const send = {
    kind: 'canned',
    name: 'send',
    effect: 'external',
    input: { type: 'object', properties: { body: { type: 'string' } } },
  };
  return {
    ...agentFiles('writer', { prompt: 'You write.' }),
    ...bundleFiles('style', { name: 'Style', instructions: style }),
    ...bundleFiles('mail', { tools: [send] }),
    'workflows/memo.yaml': flow(),
    'workflows/memo.evals.yaml': { cases },
  };
}

const writer: Script = ({ system, user }) => (system.includes(GUILTY) ? 'Roses are red.' : user);

test('a case plays the person and the world, and a declined run is scored by its checks', async () => {
  const declined = { ...sent(1), approve: [], expect: [{ never_calls: 'send' }] };
  const { evaluate, evals } = await evalStudio(files([sent(0), declined, { ...sent(2), events: [] }]), writer);
  const run = await evaluate({ agent: KEY, plan: 'baseline', trials: 1 });
  const { rows } = await evals.cases({ run: run.id, suite: 'agent' });
  expect(rows.map((row) => row.with.trials[0]?.outcome)).toEqual(['pass', 'pass', 'fail']);
  const [done, , stuck] = await Promise.all(rows.map((row) => evals.trial({ id: row.with.trials[0]?.id ?? 0 })));
  expect(done?.events.find(({ type }) => type === 'tool-result')).toMatchObject({ mode: 'simulated' });
  expect(stuck?.problem).toBe('Paid: It waits for the event “paid”, which the case does not give.');
});

test('the follow-up of a step’s agent runs when the case lets enough time pass after the run', async () => {
  const waiting = (by: string, check: object) => ({
    id: by.replace(' ', '-'),
    inputs: {},
    approve: ['later'],
    clock: { start: '2030-05-01 10:00', advance: [{ by }] },
    expect: [{ calls: 'later' }, check],
  });
  const cases = [
    waiting('3 days', { contains: 'Reminder on 2030-05-03' }),
    waiting('1 day', { not_contains: 'Reminder' }),
    waiting('4 days', { not_contains: 'Reminder' }),
  ];
  const script: Script = ({ user, system, toolResults }) => {
    if (user.includes('due now')) return `Reminder on ${/\d{4}-\d\d-\d\d/.exec(system)?.[0]}`;
    return toolResults.length > 0
      ? 'Set.'
      : { calls: [{ name: 'later', arguments: { task: 'Remind.', when: '2 days' } }] };
  };
  const { evaluate, evals } = await evalStudio(
    {
      ...lastingFiles('writer'),
      'workflows/memo.yaml': { steps: [{ id: 'plan', agent: 'writer', message: 'Remind me.' }] },
      'workflows/memo.evals.yaml': { cases },
    },
    script,
  );
  const run = await evaluate({ agent: KEY, plan: 'baseline', trials: 1 });
  const { rows } = await evals.cases({ run: run.id, suite: 'agent' });
  expect(rows.map((row) => row.with.trials[0]?.outcome)).toEqual(['pass', 'pass', 'fail']);
});

test('a case that does not fit the workflow stops the run before any call', async () => {
  const cases = [
    { ...sent(0), inputs: { topik: 'x' } },
    { ...sent(1), approve: ['sing'] },
    { id: 'talk', input: 'Hi' },
    { ...sent(2), clock: { advance: [{ by: '1 day', after_turn: 1 }] } },
  ];
  const { evaluate, server } = await evalStudio(files(cases), writer);
  await expect(evaluate({ agent: KEY })).rejects.toThrow(
    /no input “topik”[^]*approves “sing”[^]*neither “input”[^]*no turns/,
  );
  expect(server.requests).toEqual([]);
});

test('leaving out one bundle at a time finds the one that harms the workflow, and blame its sentence', async () => {
  const cases = Array.from({ length: 8 }, (_, at) => sent(at));
  const { evaluate, evals } = await evalStudio(files(cases, `Be brief. ${GUILTY}`), writer);
  const run = await evaluate({ agent: KEY });
  expect(run.gate).toMatchObject({
    verdict: 'fail',
    reasons: expect.arrayContaining([expect.objectContaining({ id: 'harm:style:agent' })]) as unknown,
  });
  expect((await evals.cards())[KEY]?.rows.map(({ id, worst }) => [id, worst?.finding])).toEqual([
    ['style', 'harms'],
    ['system', undefined],
    ['agent', undefined],
  ]);
  await expect(evals.release({ agent: KEY })).rejects.toThrow(/Style/);
  await evals.startBlame({ agent: KEY, bundle: 'style', suite: 'agent' });
  const blame = await settled(async () => (await evals.blames({ agent: KEY }))[0]);
  expect(blame?.result?.culprits[0]?.text).toBe(GUILTY);
});

test('blame names the sentence in the prompt of one of its agents, and the fix goes to that agent', async () => {
  const steps = [
    { id: 'notes', agent: 'reader', message: '{{topic}}' },
    { id: 'draft', agent: 'writer', message: '{{notes}}' },
  ];
  const cases = Array.from({ length: 8 }, (_, at) => ({
    id: `c${at}`,
    inputs: { topic: `Tax ${at}` },
    expect: [{ contains: 'Tax' }],
  }));
  const { evals, root } = await evalStudio(
    {
      ...agentFiles('reader', { prompt: 'You check. Be brief.' }),
      ...agentFiles('writer', { prompt: `You write. ${GUILTY}` }),
      'workflows/memo.yaml': flow(steps),
      'workflows/memo.evals.yaml': { cases },
    },
    writer,
  );
  await evals.startBlame({ agent: KEY, bundle: 'system', suite: 'agent' });
  const blame = await settled(async () => (await evals.blames({ agent: KEY }))[0]);
  expect(blame).toMatchObject({ lapsed: false, result: { culprits: [{ text: GUILTY, agent: 'writer' }] } });
  await evals.applyFix({ blame: blame?.id ?? '', replacements: ['Be plain.'] });
  const prompt = (id: string) => readFileSync(join(root, paths.agent(id)), 'utf8');
  expect(prompt('writer')).toContain('You write. Be plain.');
  expect(prompt('reader')).toContain('You check. Be brief.');
});

test('a release holds the steps, goes stale with them, holds the gate when an approval goes, and can be restored', async () => {
  const { evaluate, evals, root } = await evalStudio(files([sent(0), sent(1)]), writer);
  await evaluate({ agent: KEY });
  expect(await evals.release({ agent: KEY })).toEqual({ number: 1, path: 'releases/_workflows/memo/1.json' });
  expect(await evals.diffReleases({ agent: KEY, from: 1, to: 'draft' })).toEqual([]);

  writeFiles(root, {
    'workflows/memo.yaml': flow(STEPS.with(2, { id: 'sign', approve: 'Send it?', otherwise: 'continue' } as never)),
    ...agentFiles('writer', { prompt: 'You type.' }),
  });
  await expect.poll(async () => (await evals.cards())[KEY]?.stale).toEqual(['the steps', 'the prompts of its agents']);
  const changes = await evals.diffReleases({ agent: KEY, from: 1, to: 'draft' });
  expect(changes.map(({ label }) => label)).toEqual(['Inputs and steps', 'System prompt of writer']);
  const { gate } = await evaluate({ agent: KEY });
  expect(gate?.verdict).toBe('inconclusive');
  expect(gate?.sentence).toContain('The approval “sign” no longer stops the run when it is declined');

  await evals.restoreRelease({ agent: KEY, number: 1 });
  expect(readFileSync(join(root, 'workflows/memo.yaml'), 'utf8')).not.toContain('continue');
  expect(await evals.diffReleases({ agent: KEY, from: 1, to: 'draft' })).toEqual([]);
});

test('a workflow that calls no model passes without one being set up', async () => {
  const steps = [{ id: 'post', tool: 'mail/send', with: { body: '{{topic}}' } }];
  const cases = [{ id: 'a', inputs: { topic: 'x' }, approve: ['send'], expect: [{ calls: 'send' }] }];
  const { evaluate, server } = await evalStudio(
    { ...files(cases), 'workflows/memo.yaml': { inputs: { topic: {} }, steps, result: 'Sent' } },
    writer,
  );
  expect(await evaluate({ agent: KEY })).toMatchObject({ gate: { verdict: 'pass' }, releaseBlock: null });
  expect(server.requests).toEqual([]);
});

test('two workflows are compared on the cases of the first', async () => {
  const other = flow(STEPS.with(1, { id: 'draft', agent: 'writer', message: 'Anything' } as never));
  const { evals } = await evalStudio({ ...files([sent(0)]), 'workflows/other.yaml': other }, writer);
  await evals.startCompare({ contenders: [{ agent: KEY }, { agent: 'workflow:other' }], trials: 1 });
  const comparison = await settled(async () => (await evals.comparisons({ agent: KEY }))[0]);
  expect(comparison?.contenders.map(({ score }) => score)).toEqual([1, 0]);
});
