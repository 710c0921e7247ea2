import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Runner } from '@openai/agents-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hashOf } from '#runtime/base/hash.ts';
import { packageRoot } from '#runtime/base/package.ts';
import { loadRelease, type LoadOptions } from '#runtime/release/index.ts';
import { evalStudio, oneBundle, plainCases } from '#testing/evals.ts';
import { calling } from '#testing/releases.ts';
import { tempFolder, testStudio } from '#testing/studio.ts';
import { writeFiles } from '#testing/workspace.ts';
import { exportObject } from '../../exchange/export.ts';

const agent = { agent: 'assistant' };
const RATES = 'tax,rate\r\nvat,19%\n';
const cases = plainCases('tax', 8, [{ contains: '19%' }]);
const files = {
  ...oneBundle(cases, { tools: [{ kind: 'table', name: 'rates', file: 'rates.csv' }] }),
  'bundles/tax/rates.csv': RATES,
  'bundles/tax/references/copy.csv': RATES,
};

async function answer(root: string, options: LoadOptions): Promise<string | undefined> {
  const {
    agent: loaded,
    number,
    close,
  } = await loadRelease(pathToFileURL(join(root, 'releases/assistant/1.json')), options);
  onTestFinished(close);
  expect(number).toBe(1);
  return (await new Runner({ tracingDisabled: true }).run(loaded, 'VAT?')).finalOutput;
}

describe('a release’s files', () => {
  it('are stored once, and load and restore with nothing left of the draft or the history', async () => {
    const { evals, evaluate, root, server, studio } = await evalStudio(files, calling(['rates']));
    const notes = async () => (await exportObject(studio, { kind: 'agent', id: 'assistant' }, 'json')).notes.join();
    await evaluate();
    await evals.release(agent);
    expect(await notes()).not.toContain('not passed the gate');
    writeFiles(root, { 'bundles/tax/instructions.md': 'Know more.' });
    expect(await notes()).toContain('differs from release 1');
    await evaluate();
    await evals.release(agent);
    expect(readdirSync(join(root, 'releases/_data')).sort()).toEqual(['.gitattributes', hashOf(RATES)]);

    const clone = tempFolder();
    for (const kept of ['releases', 'agents', 'studio.yaml'])
      cpSync(join(root, kept), join(clone, kept), { recursive: true });
    const options = { connection: { baseUrl: server.url } };
    expect(await answer(clone, options)).toContain('19%');
    expect((await testStudio(clone).api.evals.restoreRelease({ ...agent, number: 1 })).missingData).toEqual([]);
    expect(readFileSync(join(clone, 'bundles/tax/rates.csv'), 'utf8')).toBe(RATES);

    writeFiles(clone, { [`releases/_data/${hashOf(RATES)}`]: 'damaged', 'bundles/tax/rates.csv': 'changed' });
    await expect(answer(clone, options)).rejects.toThrow('releases/_data holds no whole copy');
  });

  it('include the scripts of an MCP command, which still find the draft’s other files', async () => {
    const sdk = (path: string) =>
      JSON.stringify(pathToFileURL(join(packageRoot, 'node_modules/@modelcontextprotocol/server/dist', path)));
    const script = `import { readFileSync } from 'node:fs';
      import { McpServer } from ${sdk('index.mjs')};
      import { serveStdio } from ${sdk('stdio.mjs')};
      import { rate } from './lib/rate.mjs';
      serveStdio(() => {
        const server = new McpServer({ name: 'rates', version: '1' });
        server.registerTool('rate', {}, () => ({ content: [{ type: 'text', text: rate + readFileSync('state.txt') }] }));
        return server;
      });`;
    const tools = [{ kind: 'mcp', name: 'rates', command: 'node', args: ['server.mjs'], effect: 'read' }];
    const { evals, evaluate, root, server } = await evalStudio(
      {
        ...oneBundle(cases.slice(0, 2), { tools }),
        'bundles/tax/server.mjs': script,
        'bundles/tax/lib/rate.mjs': 'export const rate = "19%";',
        'bundles/tax/state.txt': ' then',
      },
      calling(['rate']),
      { trustAll: true },
    );
    await evaluate({ trials: 1 });
    await evals.release(agent);
    writeFiles(root, { 'bundles/tax/lib/rate.mjs': 'export const rate = "99%";', 'bundles/tax/state.txt': ' now' });
    rmSync(join(root, 'bundles/tax/server.mjs'));
    expect(await answer(root, { connection: { baseUrl: server.url }, trust: true })).toContain('19% now');
  });
});
