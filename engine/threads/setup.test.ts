import { join } from 'node:path';
import { expect, it } from 'vitest';
import { packageRoot } from '#runtime/base/package.ts';
import { defined } from '#testing/defined.ts';
import { testServer } from '#testing/scripted-model.ts';
import { testStudio } from '#testing/studio.ts';
import { call, resultsOf } from '#testing/threads.ts';
import { agentFiles, bundleFiles } from '#testing/workspace.ts';
import { threadsOf } from './threads.ts';

it('gives the next message a secret that was changed during a run', async () => {
  const notes = {
    name: 'notes',
    kind: 'mcp',
    effect: 'read',
    command: process.execPath,
    args: [join(packageRoot, 'testing', 'mcp-server.ts')],
    env: { API_TOKEN: { secret: 'KEY' } },
  };
  const server = await testServer(async ({ user, toolResults }) => {
    if (toolResults.length === 0) return call('environment');
    if (user === 'First') await setKey('new');
    return 'Done.';
  });
  const { api, studio } = testStudio(
    { ...agentFiles('a', { bundles: ['b'] }), ...bundleFiles('b', { tools: [notes] }) },
    { modelOverride: server.override, trustAll: true },
  );
  const { name, boundTo } = defined((await api.tools.secrets({ bundleId: 'b', index: 0 })).secrets[0]);
  // These values are too short to be hidden in a result.
  const setKey = (value: string) => api.tools.setSecret({ name, boundTo, value });
  await setKey('old');

  const { id } = await api.threads.create({ agent: 'a' });
  for (const text of ['First', 'Second']) {
    await api.threads.send({ id, text });
    await threadsOf(studio).settled(id);
  }

  const payloads = resultsOf(await api.threads.events({ id })).map(({ result }) => result.payload);
  expect(payloads).toMatchObject([{ token: 'old' }, { token: 'new' }]);
});
