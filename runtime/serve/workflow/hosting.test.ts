import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { evalStudio } from '#testing/evals.ts';
import { hostedFile, TOKENS } from '#testing/hosting.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { tempFolder } from '#testing/studio.ts';
import { loadRelease, loadWorkflow, type WorkflowRun } from '../../release/index.ts';

const steps = [
  { id: 'draft', agent: 'writer', message: '{{topic}} for {{reader}}' },
  { id: 'post', tool: 'shop/refund', with: { note: '{{draft}}' } },
  { id: 'paid', wait: { event: 'paid' } },
];
const cases = [
  {
    id: 'a',
    inputs: { topic: 'x' },
    answers: ['y'],
    approve: ['refund'],
    events: [{ name: 'paid' }],
    expect: [{ calls: 'refund' }],
  },
];

async function released(more: object[] = [], options?: string[]) {
  const refund = {
    kind: 'canned',
    name: 'refund',
    effect: 'external',
    input: { type: 'object', properties: { note: { type: 'string' } } },
  };
  const files = {
    ...agentFiles('writer', {}),
    ...bundleFiles('shop', { tools: [refund] }),
    'workflows/memo.yaml': {
      inputs: { topic: {} },
      steps: [{ id: 'reader', ask: 'Who reads it?', options }, ...steps, ...more],
      result: '{{draft}}: {{paid}}',
    },
    'workflows/memo.evals.yaml': { cases },
  };
  const studio = await evalStudio(files, ({ user }) => user);
  await studio.evaluate({ agent: 'workflow:memo' });
  return { ...studio, file: join(studio.root, (await studio.evals.release({ agent: 'workflow:memo' })).path) };
}

test('the library takes a run through its waits and a restart, and makes the bound call once', async () => {
  const { file, server } = await released([{ id: 'rest', wait: { for: '0.02 seconds' } }]);
  const sent: unknown[] = [];
  const options = {
    connection: { baseUrl: server.override.baseUrl ?? '' },
    runs: tempFolder(),
    tools: { refund: (args: object) => sent.push(args) },
  };
  await expect(loadWorkflow(file, { ...options, tools: {} })).rejects.toThrow('refund has no real implementation');
  await expect(loadRelease(file, options)).rejects.toThrow('Use loadWorkflow');
  const first = await loadWorkflow(file, options);
  const { id, waits } = await first.start({ topic: 'Tax' });
  const asked = await first.respond(id, { wait: waits[0]?.id ?? '', answer: 'Ann' });
  expect(asked.waits).toMatchObject([{ type: 'approval', tool: 'refund', arguments: { note: 'Tax for Ann' } }]);
  await first.close();

  const second = await loadWorkflow(file, options);
  onTestFinished(second.close);
  const approve = () => second.respond(id, { wait: asked.waits[0]?.id ?? '', approved: true });
  expect((await Promise.allSettled([approve(), approve()])).map(({ status }) => status)).toEqual([
    'fulfilled',
    'rejected',
  ]);
  expect(second.get(id).waits).toMatchObject([{ type: 'pause', event: 'paid' }]);
  await second.send(id, 'paid', 'in full');
  await expect
    .poll(() => second.get(id), { timeout: 20_000 })
    .toMatchObject({
      status: 'completed',
      output: 'Tax for Ann: in full',
    });
  expect(sent).toEqual([{ note: 'Tax for Ann' }]);
  expect(await second.cancel((await second.start({ topic: 'Law' })).id)).toMatchObject({
    status: 'cancelled',
    waits: [],
  });
});

test('a hosted run is the same over chat, MCP and /v1/runs, and is its own caller’s alone', async () => {
  const { url, openai, mcp, refunds } = await hostedFile(await released());
  const { choices, usage } = await openai().chat.completions.create({
    model: 'memo',
    messages: [{ role: 'user', content: 'Tax' }],
  });
  const question = choices[0]?.message.tool_calls?.[0]?.id ?? '';
  const [id] = question.split('_');
  const reply = await openai().chat.completions.create({
    model: 'memo',
    messages: [{ role: 'tool', tool_call_id: question, content: 'Ann' }],
  });
  expect([usage?.total_tokens, reply.usage?.total_tokens]).toEqual([0, 110]);
  const request = reply.choices[0]?.message.tool_calls?.[0]?.id ?? '';
  const byModel = await (await mcp()).callTool({ name: 'respond', arguments: { request, approved: true } });
  expect(JSON.stringify(byModel)).toContain('Only a person can approve');

  const post = (path: string, body: object, token = TOKENS.BUNDLE_STUDIO_HOST_TOKEN) =>
    fetch(`${url}/v1/runs${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
  const approval = { wait: request.split('_')[1], approved: true };
  expect((await post(`/${id}/responses`, approval, TOKENS.BUNDLE_STUDIO_HOST_TOKEN_OTHER)).status).toBe(404);
  expect(refunds).toEqual([]);
  expect((await post(`/${id}/responses`, approval)).status).toBe(200);
  expect((await post(`/${id}/responses`, approval)).status).toBe(409);
  const run = (await (await post(`/${id}/events`, { name: 'paid', data: 'yes' })).json()) as WorkflowRun;
  expect([run.output, refunds]).toEqual(['Tax for Ann: yes', [{ note: 'Tax for Ann' }]]);
  expect((await post('', { inputs: { topik: 'Tax' } })).status).toBe(400);
});

test('a form offers a step’s choices, and one that is closed leaves the run waiting', async () => {
  const { mcp, refunds } = await hostedFile(await released([], ['Ann', 'y']));
  const client = await mcp({ versionNegotiation: { mode: 'auto' }, capabilities: { elicitation: { form: {} } } });
  const closed = { action: 'cancel' } as const;
  const replies = [closed, { action: 'accept', content: { answer: 'Ann' } }, closed, { action: 'decline' }] as const;
  const forms: unknown[] = [];
  client.setRequestHandler('elicitation/create', ({ params }) => replies[forms.push(params) - 1] ?? closed);
  const call = async (name: string, args: Record<string, unknown>) =>
    (await client.callTool({ name, arguments: args })).structuredContent as WorkflowRun;
  const { id, waits } = await call('run', { topic: 'Tax' });
  expect([waits[0]?.type, forms[0]]).toMatchObject([
    'question',
    { requestedSchema: { properties: { answer: { enum: ['Ann', 'y'] } } } },
  ]);
  expect((await call('status', { run: id })).waits).toMatchObject([{ arguments: { note: 'Tax for Ann' } }]);
  expect([(await call('status', { run: id })).status, refunds]).toEqual(['declined', []]);
});
