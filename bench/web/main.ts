import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Host } from '#runtime/host/host.ts';
import { startLocalServer } from '#testing/local-server.ts';
import { openStudio } from '../real/studio.ts';
import { serveFolder } from './serve.ts';
import { type Site, SITES } from './sites.ts';

const { values, positionals } = parseArgs({ options: { tuning: { type: 'boolean' } }, allowPositionals: true });
const [unpacked] = positionals;
if (!unpacked) throw new Error('Name the folder into which the Debian packages were unpacked.');

/** For each question, the place of the first passage of an answering page among the five returned, or 0. */
async function measure({ folder, home, questions }: Site, root: string, hasSitemap: boolean) {
  const server = await startLocalServer(serveFolder(join(root, folder), { home, hasSitemap }));
  const workspace = mkdtempSync(join(tmpdir(), 'bench-web-'));
  mkdirSync(join(workspace, 'bundles/b'), { recursive: true });
  writeFileSync(join(workspace, 'studio.yaml'), 'format: 1');
  const tools = [{ kind: 'web', name: 'site', domains: [server.host] }];
  writeFileSync(join(workspace, 'bundles/b/bundle.yaml'), JSON.stringify({ name: 'Site', tools }));
  const env = { BUNDLE_STUDIO_HOME: join(workspace, '.settings') };
  const { api, host } = openStudio(new Host({ kind: 'cli', env, trustAll: true }), workspace);
  const places: number[] = [];
  let firstRequests = 0;
  for (const [query, pages] of Object.entries(questions).filter((_, at) => at % 2 === (values.tuning ? 0 : 1))) {
    const call = { bundleId: 'b', index: 0, name: 'site_search', arguments: { query }, session: '' };
    const { sources = [], error } = (await api.tools.try(call)).result;
    if (error) throw new Error(error);
    places.push(sources.findIndex(({ location }) => pages.includes(location.slice(server.url.length + 1))) + 1);
    firstRequests ||= server.requests.length;
  }
  server.close();
  await host.close();
  rmSync(workspace, { recursive: true });
  return { places, firstRequests };
}

for (const hasSitemap of [true, false]) {
  console.log(hasSitemap ? 'With a sitemap' : 'With none');
  const all: number[] = [];
  for (const [name, site] of Object.entries(SITES)) {
    const { places, firstRequests } = await measure(site, unpacked, hasSitemap);
    all.push(...places);
    console.log(`  ${name}: places ${places.join(' ')}; ${firstRequests} requests for the first search`);
  }
  const [first, found] = [all.filter((place) => place === 1).length, all.filter(Boolean).length];
  console.log(`  Of ${all.length}: ${found} among the five, ${first} first`);
}
