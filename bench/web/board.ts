import { mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { createWorkspace } from '#engine/studio/starter.ts';
import { workspaceOf } from '#engine/workspace/workspace.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import { startLocalServer } from '#testing/local-server.ts';
import { getModel } from '../real/get-model.ts';
import { completed, openWithModel } from '../real/studio.ts';
import { serveFolder } from './serve.ts';
import { SITES } from './sites.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: 'string' },
    folder: { type: 'string', default: 'dist/bench-board' },
    questions: { type: 'string', default: '10' },
  },
});
const [unpacked, name = ''] = positionals;
const site = SITES[name];
if (!unpacked || !site)
  throw new Error(`Name the folder of the unpacked Debian packages, then one of: ${Object.keys(SITES).join(', ')}.`);

const folder = resolve(values.folder);
const root = join(folder, 'workspace');
mkdirSync(folder, { recursive: true });
rmSync(root, { recursive: true, force: true });
createWorkspace(root, 'empty');
const file = values.model ? resolve(values.model) : await getModel('smollm3', folder);
const { api, host, studio } = await openWithModel(root, join(folder, 'settings'), file);
const server = await startLocalServer(serveFolder(join(unpacked, site.folder), { home: site.home, hasSitemap: true }));
const { sourcing } = api.exchange;
const readNeed = async () => (await sourcing.board())[0];
const readSource = async () => (await readNeed())?.sources.find((source) => source.site === server.host);
const show = (label: string, value: unknown) => console.log(`${label}: ${JSON.stringify(value, null, 2)}`);

try {
  const fields = { name: 'Help desk', prompt: 'You are the help desk of a software team. Answer briefly.' };
  await workspaceOf(studio).edit('Add', [{ op: 'create', target: { kind: 'agent', id: 'desk' }, fields }]);
  const { need } = await sourcing.propose({ name, text: site.need, agent: 'desk', model: DEFAULT_MODEL });
  await completed(async () => (await readNeed())?.job);
  // These are only printed. The copy on this computer is the one site that is fetched.
  show('Proposed', (await readNeed())?.sources);

  const ref = { need, site: server.host };
  await sourcing.add(ref);
  await sourcing.preReview(ref);
  await completed(async () => (await readSource())?.review?.job);
  show('Pre-review', (await readSource())?.review?.found);

  await sourcing.test({ ...ref, questions: Number(values.questions), signOff: '' });
  await completed(async () => (await readSource())?.test?.job);
  const source = await readSource();
  show('Cases', source?.test?.candidates);
  show('Decision', source?.decision ?? 'It waits for a person.');
} finally {
  server.close();
  await host.close();
}
