import { execFile, spawn } from 'node:child_process';
import { cpSync, globSync, lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import OpenAI from 'openai';
import { packageRoot } from '#runtime/base/package.ts';
import { buildDocx, buildPdf } from '#testing/documents.ts';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles, writeFiles, writeWorkspace } from '#testing/workspace.ts';
import { buildXlsx } from '#testing/xlsx.ts';
import { expect, test } from '../support/fixture.ts';
import { printed, stop } from '../support/processes.ts';

const MOST_BYTES = 100_000_000;
/** Another Node to run the package on, such as the oldest that it supports. */
const NODE = process.env.RUNTIME_NODE ?? process.execPath;

const CALLS = [
  { name: 'manuals', arguments: { query: 'guarantee 保修' } },
  { name: 'parts', arguments: {} },
  { name: 'double', arguments: { number: 21 } },
  { name: 'calculate', arguments: { expression: '0.1+0.2' } },
];
const FACTS = ['24 months', '保修两年', 'one week', '00417', '"payload":42', '0.3'];
const WORKSPACE = {
  ...agentFiles('desk', { bundles: ['all'] }),
  ...bundleFiles('all', {
    tools: [
      { kind: 'knowledge', name: 'manuals', folder: 'manuals' },
      { kind: 'table', name: 'parts', file: 'parts.xlsx' },
      { kind: 'script', name: 'double', code: 'return args.number * 2;' },
      { kind: 'calculator' },
    ],
    cases: [{ id: 'all', input: 'Everything?', expect: [{ contains: '24 months' }] }],
  }),
  'bundles/all/manuals/lamp.pdf': buildPdf(['The guarantee lasts 24 months.', '保修两年']),
  'bundles/all/manuals/bulb.docx': buildDocx(['The guarantee of a bulb lasts one week.']),
  'bundles/all/parts.xlsx': buildXlsx({ Parts: [['Part'], ['00417']] }),
};

const PROGRAM = `import { Runner } from '@openai/agents-core';
import { loadRelease } from 'bundle-studio-runtime';
const { agent, close } = await loadRelease('releases/desk/1.json', { connection: { baseUrl: process.argv[2] } });
console.log((await new Runner({ tracingDisabled: true }).run(agent, 'Everything?')).finalOutput);
await close();`;

test('the runtime installs small, and serves a release that reads every kind of file', async ({ studio }) => {
  const model = await startScriptedServer(({ toolResults }) =>
    toolResults.length > 0 ? toolResults.map(({ text }) => text).join('\n') : { calls: CALLS },
  );
  writeWorkspace(studio.root, WORKSPACE);
  for (const command of ['eval', 'release'])
    expect(await studio.cli(command, 'desk', ...model.flags)).toMatchObject({ code: 0 });

  const cwd = join(studio.home, '..', 'project');
  mkdirSync(cwd);
  const run = async (file: string, args: string[], shell = false) =>
    (await promisify(execFile)(file, args, { cwd, env: studio.env, shell })).stdout.trim();
  const tarball = await run(process.execPath, [join(packageRoot, 'scripts/package/runtime.ts'), studio.home]);
  writeFiles(cwd, { 'package.json': '{ "type": "module" }', 'program.js': PROGRAM });
  await run(`npm install "${tarball}"`, [], true);
  const files = readdirSync(cwd, { recursive: true, encoding: 'utf8' }).map((path) => lstatSync(join(cwd, path)));
  const [bytes, onDisk] = [
    files.reduce((sum, { size }) => sum + size, 0),
    files.reduce((sum, { blocks }) => sum + blocks * 512, 0),
  ];
  console.log(`Installed: ${(bytes / 1e6).toFixed(1)} MB, or ${(onDisk / 1e6).toFixed(1)} MB in disk blocks.`);
  expect(Math.max(bytes, onDisk)).toBeLessThan(MOST_BYTES);
  expect(globSync('node_modules/**/{electron,node-linux-*,node-llama-cpp,*.node}', { cwd })).toEqual([]);

  cpSync(join(studio.root, 'releases'), join(cwd, 'releases'), { recursive: true });
  const answers = [await run(NODE, ['program.js', model.url])];
  const host = spawn(
    NODE,
    ['node_modules/bundle-studio-runtime/out/cli.js', 'host', 'releases/desk/1.json', ...model.flags],
    {
      cwd,
      env: { ...studio.env, BUNDLE_STUDIO_HOST_TOKEN: 'token' },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  try {
    const url = await printed(host.stdout, /http:\/\/127\.0\.0\.1:\d+/);
    const chat = new OpenAI({ baseURL: `${url}/v1`, apiKey: 'token' }).chat.completions;
    answers.push(
      (await chat.stream({ model: 'desk', messages: [{ role: 'user', content: 'Everything?' }] }).finalContent()) ?? '',
    );
    const client = new Client({ name: 'check', version: '1' });
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${url}/mcp`), {
        requestInit: { headers: { authorization: 'Bearer token' } },
      }),
    );
    answers.push(
      (
        (await client.callTool({ name: 'ask', arguments: { message: 'Everything?' } })).structuredContent as {
          answer: string;
        }
      ).answer,
    );
    await client.close();
  } finally {
    await stop(host);
    await model.close();
  }
  for (const answer of answers) for (const fact of FACTS) expect(answer).toContain(fact);
});
