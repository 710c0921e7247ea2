import { execFile } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '#runtime/base/package.ts';
import { startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles, writeFiles, writeWorkspace } from '#testing/workspace.ts';
import { expect, test } from './support/fixture.ts';

const WORKSPACE = {
  ...agentFiles('desk', { prompt: 'Help with `${fares}`. */', bundles: ['fares'] }),
  ...bundleFiles('fares', {
    instructions: 'Read the fare before you answer.',
    tools: [{ kind: 'files', folder: 'files' }],
    cases: [{ id: 'adult', input: 'What does an adult pay?', expect: [{ contains: '18 EUR' }] }],
  }),
  'bundles/fares/files/fares.txt': 'Adult: 18 EUR\n',
};

const FORBID_STUDIO_PACKAGES = `import { registerHooks } from 'node:module';
registerHooks({
  resolve(name, context, next) {
    if (/^(electron|react|better-sqlite3)/.test(name)) throw new Error('The library loaded ' + name);
    return next(name, context);
  },
});`;

test('a release, exported as TypeScript, runs on the built library without Electron or React', async ({ studio }) => {
  const server = await startScriptedServer(
    ({ toolResults: [read] }) => read?.text ?? { calls: [{ name: 'read_file', arguments: { path: 'fares.txt' } }] },
  );
  writeWorkspace(studio.root, WORKSPACE);
  const project = join(studio.home, 'project');
  for (const command of [
    ['eval', 'desk', ...server.flags],
    ['release', 'desk', ...server.flags],
    ['export', 'agent', 'desk', '--release', '1', '--format', 'typescript', '--out', join(project, 'desk.ts')],
  ]) {
    expect(await studio.cli(...command)).toMatchObject({ code: 0 });
  }
  const evaluated = server.requests.find(({ body }) => JSON.stringify(body).includes('Read the fare'));
  server.requests.length = 0;

  writeFiles(project, {
    'package.json': '{ "type": "module" }',
    'forbid.js': FORBID_STUDIO_PACKAGES,
    'node_modules/.keep': '',
  });
  symlinkSync(packageRoot, join(project, 'node_modules', 'bundle-studio'), 'junction');
  symlinkSync(join(packageRoot, 'node_modules', '@openai'), join(project, 'node_modules', '@openai'), 'junction');
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--import', './forbid.js', 'desk.ts', 'What does an adult pay?'],
    { cwd: project, env: { ...studio.env, OPENAI_BASE_URL: server.url } },
  );

  expect(stdout).toContain('Adult: 18 EUR');
  expect(server.requests[0].body).toMatchObject({
    model: 'scripted',
    messages: evaluated?.body.messages,
    tools: evaluated?.body.tools,
  });
  await server.close();
});
