import { expect, it } from 'vitest';
import { testServer } from '#testing/scripted-model.ts';
import { testStudio } from '#testing/studio.ts';
import { call } from '#testing/threads.ts';
import { bundleFiles } from '#testing/workspace.ts';

const tools = [
  { kind: 'files', folder: 'files', overrides: { list_files: { policy: 'deny' } } },
  { name: 'helper', kind: 'subagent', prompt: 'You add.', bundles: ['maths'] },
  { name: 'send', kind: 'canned', effect: 'external' },
];
const instructions =
  'Be kind. Read a file before you edit it. Never call send without approval. Always cite the clause. Never call helper.';
const workspace = {
  ...bundleFiles('b', { tools, instructions }),
  ...bundleFiles('maths', { tools: [{ kind: 'calculator' }] }),
  'bundles/b/files/a.txt': 'old',
};

it('tries a tool under a model’s guards, keeping the files between tries', async () => {
  const { api } = testStudio(workspace);
  const guardOf = async (name: string, args = {}, session = 'one') =>
    (await api.tools.try({ bundleId: 'b', index: 0, name, arguments: args, session })).guard;
  const write = { path: 'a.txt', content: 'new' };
  expect([await guardOf('list_files'), await guardOf('read_file'), await guardOf('write_file', write)]).toEqual([
    'policy',
    'arguments',
    'unread',
  ]);
  await guardOf('read_file', { path: 'a.txt' });
  expect([await guardOf('write_file', write), await guardOf('write_file', write, 'two')]).toEqual([
    undefined,
    'unread',
  ]);
});

it('tries a sub-agent with its own prompt and bundles', async () => {
  const server = await testServer(({ system, toolResults: [sum] }) =>
    sum ? `${system} ${/"result":"(\d+)/.exec(sum.text)?.[1]}` : call('calculate', { expression: '2+3' }),
  );
  const { api } = testStudio(workspace, { modelOverride: server.override });
  const { result } = await api.tools.try({
    bundleId: 'b',
    index: 1,
    name: 'helper',
    arguments: { task: 'Add.' },
    session: '',
  });
  expect(result).toMatchObject({ payload: 'You add. 5', summary: expect.stringContaining('1 tool call') });
});

it('tells the rules that code enforces from those that are only asked', async () => {
  const { enforced, asked } = await testStudio(workspace).api.tools.guards({ bundleId: 'b' });
  expect(enforced).toEqual(
    expect.arrayContaining(['Every call of list_files is refused.', 'Each call of send needs the user’s approval.']),
  );
  expect(asked).toEqual(['Always cite the clause.', 'Never call helper.']);
});
