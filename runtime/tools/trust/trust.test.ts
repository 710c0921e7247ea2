import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import type { Api } from '#shared/api/contract.ts';
import { tempFolder, tempWorkspace, testStudio } from '#testing/studio.ts';
import { call, inTurn, testThread } from '#testing/threads.ts';
import { localServer, testTool } from '#testing/tools.ts';
import { agentFiles, bundleFiles, writeFiles } from '#testing/workspace.ts';
import { packageRoot } from '../../base/package.ts';

const allKeys = async (api: Api) => ({ keys: (await api.tools.consents()).map(({ key }) => key) });
const states = async (api: Api) => (await api.tools.consents()).map(({ state }) => state);

it('starts no command before consent, asks again when its code changes, and stops it on revocation', async () => {
  const log = join(tempFolder(), 'log');
  const code = `import { appendFileSync } from 'node:fs'; appendFileSync(${JSON.stringify(log)}, 'x');
    const { serveNotes } = await import('${pathToFileURL(join(packageRoot, 'testing', 'mcp-server.ts'))}'); serveNotes();`;
  const tool = testTool(
    {
      name: 'notes',
      kind: 'mcp',
      command: process.execPath,
      args: ['server.mjs'],
      overrides: { environment: { effect: 'read' } },
    },
    { trustAll: false, files: { 'server.mjs': code } },
  );
  expect(await tool.api.tools.consents()).toMatchObject([
    {
      state: 'new',
      programs: [{ path: 'bundles/b/server.mjs' }],
      effects: [
        { tool: 'environment', effect: 'read' },
        { tool: null, effect: 'external' },
      ],
    },
  ]);
  await expect(tool.load()).rejects.toThrow(/server\.mjs.*not trusted.*--trust/);
  await expect(tool.api.tools.connect({ bundleId: 'b', index: 0 })).rejects.toThrow('not trusted');
  expect(existsSync(log)).toBe(false);

  await tool.api.tools.grant(await allKeys(tool.api));
  const { pid } = (await tool.run({}, { name: 'environment' })).payload as { pid: number };
  writeFiles(tool.root, { 'bundles/b/server.mjs': `${code} // more` });
  await expect(tool.load()).rejects.toThrow('changed since you consented');
  await tool.api.tools.revoke(await allKeys(tool.api));
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});

it.each([
  { hosts: ['example.com', 'example.org'] },
  { effect: 'read' },
  { policy: 'allow' },
  { headers: { A: { secret: 'KEY' } } },
])('asks again after the change %j, and refuses consent to what was not shown', async (change) => {
  const bundle = (more = {}) =>
    bundleFiles('b', { tools: [{ name: 'h', kind: 'http', method: 'POST', url: 'https://example.com', ...more }] });
  const { api, root } = testStudio(bundle());
  const shown = await allKeys(api);
  await api.tools.grant(shown);
  writeFiles(root, bundle({ description: 'Only words changed.' }));
  expect(await states(api)).toEqual(['granted']);
  writeFiles(root, bundle(change));
  expect(await states(api)).toEqual(['changed']);
  await expect(api.tools.grant(shown)).rejects.toThrow('changed while you were reading');
});

it('asks for each host that a parameter sets, and for each workspace', async () => {
  const files = {
    ...agentFiles('a', { bundles: [{ use: 'b', with: { host: 'example.org' } }] }),
    ...bundleFiles('b', {
      parameters: { host: { default: 'example.com' } },
      tools: [{ name: 'h', kind: 'http', url: 'https://{{host}}/' }],
    }),
  };
  const env = { BUNDLE_STUDIO_HOME: tempFolder() };
  const { api, root } = testStudio(files, { env });
  expect((await api.tools.consents()).map(({ hosts }) => hosts)).toEqual([['example.com'], ['example.org']]);
  await api.tools.grant(await allKeys(api));
  expect(await states(testStudio(root, { env }).api)).toEqual(['granted', 'granted']);
  expect(await states(testStudio(files, { env }).api)).toEqual(['new', 'new']);
});

it('gives --trust to the workspace that it was passed for, and to none that is opened later', async () => {
  const files = bundleFiles('b', { tools: [{ name: 'h', kind: 'http', url: 'https://example.com/' }] });
  const { api, root } = testStudio(files, { trustAll: true });
  expect(await states(api)).toEqual(['granted']);
  await api.app.open({ path: tempWorkspace(files) });
  expect(await states(api)).toEqual(['new']);
  await api.app.open({ path: root });
  expect(await states(api)).toEqual(['granted']);
});

it('sends nothing for an untrusted workspace, even when the call is approved in a live thread', async () => {
  const server = await localServer();
  const tools = [{ name: 'publish', kind: 'http', method: 'POST', url: server.url }];
  const thread = await testThread(
    { ...agentFiles('a', { bundles: ['b'] }), ...bundleFiles('b', { tools }) },
    inTurn(call('publish', { trusted: true })),
    {
      options: { live: true },
    },
  );
  const { results } = await thread.decide((await thread.say('I consent.')).pending[0], true);
  expect(results).toMatchObject([{ guard: 'trust' }]);
  await expect(testTool({ name: 'h', kind: 'http', url: server.url }, { trustAll: false }).load()).rejects.toThrow(
    `reach ${server.host}`,
  );
  expect(server.requests).toEqual([]);
});

it('calls the bundle by its name in a refusal', async () => {
  const tools = [{ name: 'h', kind: 'http', method: 'GET', url: 'https://example.com' }];
  const { api } = testStudio({
    ...agentFiles('a', { model: 'dry-run', bundles: ['fx'] }),
    ...bundleFiles('fx', { name: 'Exchange rates', tools }),
  });
  const { id } = await api.threads.create({ agent: 'a' });
  await expect(api.threads.send({ id, text: 'Hi' })).rejects.toThrow('“h” of the bundle “Exchange rates” wants to');
});

it.each([
  ['lib/helper.py', 'changed'],
  ['lib/no-ending', 'changed'],
  ['.env', 'changed'],
  ['package.json', 'changed'],
  ['node_modules/left/index.js', 'changed'],
  ['server.config.json', 'changed'],
  ['config/default.json', 'changed'],
  ['start.json', 'changed'],
  ['notes.json', 'granted'],
  ['state.db-wal', 'granted'],
  ['instructions.md', 'granted'],
  ['lib/__pycache__/helper.pyc', 'granted'],
])('covers the code in a command’s bundle: after a change to %s, consent is %s', async (path, state) => {
  const { api, root } = testTool(
    {
      name: 'notes',
      kind: 'mcp',
      command: 'python3',
      args: ['-m', 'lib', '--config', 'start.json', '--store', 'notes.json'],
    },
    { trustAll: false, files: { [path]: 'one' } },
  );
  await api.tools.grant(await allKeys(api));
  writeFiles(root, { [`bundles/b/${path}`]: 'another' });
  expect(await states(api)).toEqual([state]);
});
