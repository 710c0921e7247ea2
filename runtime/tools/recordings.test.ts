import { expect, it } from 'vitest';
import { checkWorkspace } from '#engine/check/check.ts';
import { localServer, testTool } from '#testing/tools.ts';
import { bundleFiles, writeFiles } from '#testing/workspace.ts';

async function recorded() {
  const server = await localServer(() => ({ call: server.requests.length }));
  const definition = { kind: 'http', name: 'rates', url: server.url };
  const tool = testTool(definition);
  await tool.run({ a: 1 }, { record: true });
  return { ...tool, definition, inEval: (a: number) => tool.run({ a }, { mode: 'eval' }) };
}

it('replays a renamed tool’s recordings, and again once the rename is undone', async () => {
  const { api, definition, inEval } = await recorded();
  const value = [{ ...definition, name: 'fx' }];
  await api.workspace.edit({
    label: 'Rename',
    edits: [{ op: 'set', target: { kind: 'bundle', id: 'b' }, field: 'tools', value }],
  });
  expect(await inEval(1)).toMatchObject({ mode: 'recorded', payload: { call: 1 } });
  expect((await inEval(2)).mode).toBe('live');
  await api.workspace.undo();
  expect(await inEval(1)).toMatchObject({ mode: 'recorded', payload: { call: 1 } });
});

it('names the recordings that a rename by hand has left behind', async () => {
  const { root, studio, definition } = await recorded();
  expect(await checkWorkspace(studio)).toEqual([]);
  writeFiles(root, bundleFiles('b', { tools: [{ ...definition, name: 'fx' }] }));
  expect(await checkWorkspace(studio)).toMatchObject([
    { kind: 'recordings', message: expect.stringContaining('recordings/rates') as string },
  ]);
});
