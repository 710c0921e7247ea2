import { rmSync } from 'node:fs';
import { checkWorkspace } from '#engine/check/check.ts';
import { Analyser } from '#engine/conflicts/analyser.ts';
import { Session } from '#engine/studio/session.ts';
import type { Studio } from '#engine/studio/studio.ts';
import { workspaceOf } from '#engine/workspace/workspace.ts';
import { Host } from '#runtime/host/host.ts';
import { awkwardTexts } from '#testing/awkward-texts.ts';
import { agentFiles, bundleFiles, makeTempFolder, writeWorkspace } from '#testing/workspace.ts';

const SENTENCES_PER_BUNDLE = 50;
const TYPED = 'Never promise a delivery date, and keep every reply under 120 words unless the customer asks for more.';
const OFFICES = 'Lisbon Oslo Quito Hanoi Accra Perth Dublin Osaka Lima Tunis'.split(' ');
const COLD_RUNS = 3;

/** The rules once for each office, so that no two sentences are alike and none is served from the cache. */
function bundlesOf(rules: string[], offices: number): string[] {
  const sentences = OFFICES.slice(0, offices).flatMap((office) => rules.map((rule) => `${office}: ${rule}`));
  return Array.from({ length: Math.ceil(sentences.length / SENTENCES_PER_BUNDLE) }, (_, index) =>
    sentences.slice(index * SENTENCES_PER_BUNDLE, (index + 1) * SENTENCES_PER_BUNDLE).join('\n\n'),
  );
}

async function withAgent<T>(texts: string[], measure: (studio: Studio) => Promise<T>): Promise<T> {
  const [root, home] = [makeTempFolder(), makeTempFolder()];
  const bundles = texts.map((instructions, index) => bundleFiles(`b${index}`, { instructions }));
  const agent = agentFiles('agent', { bundles: texts.map((_, index) => `b${index}`) });
  writeWorkspace(root, Object.fromEntries([agent, ...bundles].flatMap((files) => Object.entries(files))));
  const host = new Host({ kind: 'browser', env: { BUNDLE_STUDIO_HOME: home } });
  try {
    return await measure(new Session(host, root).studio);
  } finally {
    await host.close();
    for (const folder of [root, home]) rmSync(folder, { recursive: true, force: true });
  }
}

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const quantile = (times: number[], share: number) =>
  times.toSorted((a, b) => a - b)[Math.floor(times.length * share)] ?? NaN;

/** With empty caches but with the code loaded, which makes the ratios harder to meet than a true first run would. */
async function coldCheck(studio: Studio, runs = COLD_RUNS): Promise<number> {
  const workspace = await workspaceOf(studio).load();
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const analyser = new Analyser();
    analyser.update(workspace);
    times.push(await timed(() => analyser.findings()));
  }
  return quantile(times, 0.5);
}

/** The whole path that the editor uses: through the engine to the worker thread, and back. */
async function keystrokes(studio: Studio, text: string): Promise<number[]> {
  await checkWorkspace(studio);
  const times: number[] = [];
  for (let length = 1; length <= TYPED.length; length++) {
    const draft = { target: { kind: 'bundle' as const, id: 'b0' }, text: `${text}\n\n${TYPED.slice(0, length)}` };
    times.push(await timed(() => checkWorkspace(studio, [draft])));
  }
  return times;
}

/** In milliseconds. `rules` are the 1,000 sentences of the agent. */
export async function measureTimings(rules: string[]) {
  const texts = bundlesOf(rules, 1);
  const [cold, rechecks] = await withAgent(
    texts,
    async (studio) => [await coldCheck(studio), await keystrokes(studio, texts[0] ?? '')] as const,
  );
  const coldTenfold = await withAgent(bundlesOf(rules, OFFICES.length), coldCheck);
  const awkward: [string, number][] = [];
  for (const [name, text] of Object.entries(awkwardTexts(1_000_000)))
    awkward.push([name, await withAgent([text], (studio) => coldCheck(studio, 1))]);
  return { cold, coldTenfold, recheck: quantile(rechecks, 0.95), awkward };
}
