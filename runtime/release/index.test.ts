import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Runner } from '@openai/agents-core';
import { OpenAIProvider } from '@openai/agents-openai';
import { transformWithOxc } from 'vite';
import { describe, expect, it, onTestFinished } from 'vitest';
import { exportObject } from '#engine/exchange/export.ts';
import { blobsOf } from '#engine/store/stored-blobs.ts';
import { freezeConfig } from '#engine/workspace/freeze.ts';
import { toolEnvironmentOf } from '#engine/workspace/tool-environment.ts';
import { resolveConfig } from '#shared/config/resolve.ts';
import { runCli } from '#testing/cli.ts';
import { testServer } from '#testing/scripted-model.ts';
import type { Script } from '#testing/scripted-server.ts';
import { tempWorkspace, testStudio } from '#testing/studio.ts';
import { agentFiles, bundleFiles, writeFiles } from '#testing/workspace.ts';
import { prepareAgent } from '../harness/prepare.ts';
import { chooseModel } from '../models/choose.ts';
import { runTrial } from '../run/trial.ts';
import * as library from './index.ts';

const input = { type: 'object', properties: { tax: { type: 'string' } }, required: ['tax'] };
const workspace = {
  ...agentFiles('desk', {
    prompt: 'Help with `${tax}`. */',
    reasoning: 'low',
    bundles: ['files', { use: 'tax', with: { country: 'UK' } }, { use: 'later', load: 'on-demand' }],
  }),
  ...bundleFiles('files', { tools: [{ kind: 'files', folder: 'files' }] }),
  'bundles/files/files/note.txt': 'One\nTwo\n',
  ...bundleFiles('later', { summary: 'For later.', instructions: 'Loaded.' }),
  ...bundleFiles('tax', {
    instructions: 'Quote rates of {{country}}.',
    parameters: { country: { default: 'DE' } },
    tools: [
      { kind: 'canned', name: 'get-rate', description: 'One rate.', input, replies: [{ result: '20%' }] },
      { kind: 'canned', name: 'file_return', effect: 'external' },
    ],
  }),
};

/** Makes each call in turn, then answers with the last result. */
function calling(...calls: [name: string, args?: object][]): Script {
  return ({ toolResults }) => {
    const [name, args = {}] = calls[toolResults.length] ?? [];
    return name ? { calls: [{ name, arguments: args }] } : (toolResults.at(-1)?.text ?? '');
  };
}

async function released(script: Script) {
  const server = await testServer(script);
  const setup = testStudio(workspace);
  server.connect(setup.host.home);
  const { bytes } = await exportObject(setup.studio, { kind: 'agent', id: 'desk' }, 'json');
  writeFiles(setup.root, { 'releases/desk/draft.json': bytes });
  const modelProvider = new OpenAIProvider({ baseURL: server.override.baseUrl, apiKey: 'none', useResponses: false });
  const runner = new Runner({ modelProvider, tracingDisabled: true });
  async function load(options?: library.LoadOptions) {
    const loaded = await library.loadRelease(join(setup.root, 'releases/desk/draft.json'), options);
    onTestFinished(loaded.close);
    return loaded;
  }
  return { ...setup, server, runner, load };
}

describe('the library', () => {
  it('keeps its exports and their types', async () => {
    const declarations = ['index.ts', 'types.ts'].map(async (name) => {
      const source = readFileSync(join(import.meta.dirname, name), 'utf8');
      const { declaration = '' } = await transformWithOxc(source, name, { typescript: { declaration: {} } });
      return declaration.replace(/^\s*\/\*\*.*?\*\/\n/gms, '');
    });
    expect(Object.keys(library)).toEqual(['loadRelease']);
    await expect((await Promise.all(declarations)).join('\n')).toMatchFileSnapshot('exports.snap');
  });

  it('sends the same requests as the studio', async () => {
    const script = calling(
      ['get-rate', { tax: 'vat' }],
      ['read_file', { path: 'note.txt' }],
      ['load_bundle', { id: 'later' }],
    );
    const { studio, host, api, server, runner, load } = await released(script);
    const prepared = await prepareAgent(
      toolEnvironmentOf(studio),
      await freezeConfig(studio, resolveConfig(await api.workspace.get(), 'desk')),
      { blobs: blobsOf(studio) },
    );
    const model = await chooseModel(host, 'default', 'low');
    await runTrial({ variant: prepared.variant(), model, turns: ['VAT?'] });
    await runner.run((await load({ model: model.open() })).agent, 'VAT?');
    await runner.run((await load()).agent, 'VAT?');

    // The server numbers its calls, and the SDK's own client does not stream and spells out a default.
    const sent = server.requests.map(({ body }) => JSON.stringify(body).replace(/"call_\w+"/g, '"call"'));
    const { stream: _stream, stream_options: _options, ...first } = server.requests[0].body;
    expect(sent).toHaveLength(12);
    expect(sent.slice(4, 8)).toEqual(sent.slice(0, 4));
    expect(first).toMatchObject({ model: 'scripted', reasoning_effort: 'low' });
    expect(JSON.parse(sent[8].replaceAll(',"strict":false', ''))).toEqual({ ...first, stream: false });
  });

  it('loads the file that a release writes', async () => {
    const server = await testServer(() => 'Hello');
    const cases = [{ id: 'hi', input: 'Hi', expect: [{ contains: 'Hello' }] }];
    const root = tempWorkspace({
      ...agentFiles('desk', { bundles: ['greet'] }),
      ...bundleFiles('greet', { instructions: 'Greet.', cases }),
    });
    for (const command of ['eval', 'release']) await runCli([command, 'desk', '-w', root, ...server.flags]);
    const { agent, number } = await library.loadRelease(pathToFileURL(join(root, 'releases/desk/1.json')));
    expect({ number, model: agent.model, prompt: agent.instructions }).toEqual({
      number: 1,
      model: 'scripted',
      prompt: 'Greet.',
    });

    const { studio } = testStudio(root, { modelOverride: server.override });
    const notes = async () => (await exportObject(studio, { kind: 'agent', id: 'desk' }, 'json')).notes;
    expect(await notes()).toEqual([]);
    writeFiles(root, { 'bundles/greet/instructions.md': 'Greet twice.' });
    expect(await notes()).toEqual([expect.stringContaining('differs from release 1')]);
  });

  it('runs a bound implementation only with valid arguments', async () => {
    const { runner, load } = await released(calling(['get-rate', { tax: 5 }], ['get-rate', { tax: 'vat' }]));
    const seen: unknown[] = [];
    const { agent, unbound } = await load({ tools: { 'get-rate': (args) => seen.push(args) && 'real' } });
    expect(JSON.parse((await runner.run(agent, 'VAT?')).finalOutput ?? '')).toEqual({
      status: 'success',
      payload: 'real',
    });
    expect([seen, unbound]).toEqual([[{ tax: 'vat' }], ['file_return']]);
    await expect(load({ tools: { get_rate: () => 1 } })).rejects.toThrow('no canned tool “get_rate”');
  });

  it('keeps the guards: no outside effect without approval, no blind overwrite', async () => {
    const { runner, load } = await released(
      calling(['write_file', { path: 'note.txt', content: 'x' }], ['file_return']),
    );
    let filed = 0;
    const tools = { file_return: () => ++filed };
    const [context, { agent, files }] = [{}, await load({ tools })];
    expect((await runner.run(agent, 'File it', { context })).interruptions).toHaveLength(1);
    expect(String(files(context)['note.txt'])).toBe('One\nTwo\n');
    await runner.run((await load({ tools, approve: () => false })).agent, 'File it');
    expect(filed).toBe(0);
    await runner.run((await load({ tools, approve: () => true })).agent, 'File it');
    expect(filed).toBe(1);
  });

  it('refuses changed data and a newer format, but not other line ends', async () => {
    const { root, load } = await released(calling());
    writeFiles(root, { 'bundles/files/files/note.txt': 'One\r\nTwo\r\n' });
    expect(String((await load()).files({})['note.txt'])).toBe('One\nTwo\n');
    writeFiles(root, { 'bundles/files/files/note.txt': 'Changed' });
    await expect(load()).rejects.toThrow('note.txt has changed since the release');
    await expect(library.loadRelease({ format: 99 })).rejects.toThrow('newer Bundle Studio');
  });
});
