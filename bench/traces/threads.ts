import { Host } from '#engine/host.ts';
import { Studio } from '#engine/studio.ts';
import { threadStoreOf } from '#engine/threads/store.ts';
import { threadsOf } from '#engine/threads/threads.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import { startLocalServer } from '#testing/local-server.ts';
import { type Script, startScriptedServer } from '#testing/scripted-server.ts';
import { agentFiles, bundleFiles, writeWorkspace } from '#testing/workspace.ts';
import { WORKSPACE_NAME } from '../app/launch.ts';

/** The titles of the stored threads. */
export const THREADS = { short: 'Short', long: 'Long', smallResult: 'Small result', hugeResult: 'Huge result' };

const ROW = { id: '00417', supplier: 'Haldon Logistics', note: 'Paid in full, thirty days after the invoice date.' };
const ANSWER = 'The rate is **19%**.\n\n| Tax | Rate |\n| --- | --- |\n| VAT | 19% |\n| Reduced | 7% |';
const rate = (tax: string) => ({ name: 'get_rate', arguments: { tax } });

/** A turn about rates makes 20 events: three steps of calls, two of them parallel, and an answer. */
const script: Script = ({ user, toolResults: { length: done } }) => {
  if (user.startsWith('Fetch')) return done > 0 ? 'Fetched.' : { calls: [{ name: 'ledger', arguments: {} }] };
  if (done >= 5) return ANSWER;
  return { calls: done < 4 ? [rate('vat'), rate('reduced')] : [rate('income')] };
};

function workspaceFiles(ledgerUrl: string) {
  const tools = [
    { name: 'get_rate', kind: 'canned', replies: [{ result: { rate: '19%', since: 2007 } }] },
    { name: 'ledger', kind: 'http', url: ledgerUrl },
  ];
  return {
    'studio.yaml': { format: 1, name: WORKSPACE_NAME },
    ...agentFiles('desk', { name: 'Desk', prompt: 'You help with invoices.', bundles: ['tax'] }),
    ...bundleFiles('tax', { name: 'Tax rates', instructions: 'Look up every rate.', tools }),
  };
}

/** The same events again and again, each copy after the last, with ids of its own. */
function repeated(events: RunEvent[], atLeast: number): RunEvent[] {
  const length = events[events.length - 1].time - events[0].time + 1;
  return Array.from({ length: Math.ceil(atLeast / events.length) }, (_, copy) => {
    const shifted = (id: string) => `e${Number(id.slice(1)) + copy * events.length}`;
    return events.map((event) => ({
      ...event,
      id: shifted(event.id),
      parent: event.parent && shifted(event.parent),
      time: event.time + copy * length,
    }));
  }).flat();
}

/** Runs real threads against local servers, and stores their events under the titles of `THREADS`. */
export async function storeThreads(root: string, home: string): Promise<void> {
  let ledgerBytes = 0;
  const ledger = await startLocalServer(() => Array(Math.ceil(ledgerBytes / JSON.stringify(ROW).length)).fill(ROW));
  const model = await startScriptedServer(script);
  model.connect(home);
  writeWorkspace(root, workspaceFiles(ledger.url));
  const studio = new Studio(new Host({ kind: 'cli', trustAll: true, env: { BUNDLE_STUDIO_HOME: home } }), root);
  const [threads, store] = [threadsOf(studio), threadStoreOf(studio)];

  const run = async (messages: string[], id = threads.create({ agent: 'desk' }).id) => {
    for (const text of messages) {
      await threads.send(id, { text });
      await threads.settled(id);
    }
    return id;
  };
  const save = (title: string, events: RunEvent[]) => {
    const { id } = threads.create({ agent: 'desk', title });
    store.append(id, events);
    return id;
  };
  try {
    const recorded = await run(Array<string>(5).fill('What are the rates?'));
    const events = threads.events(recorded);
    await threads.remove(recorded);
    save(THREADS.short, events);
    save(THREADS.long, repeated(events, 10_000));
    ledgerBytes = 50_000;
    await run(['Fetch the ledger'], save(THREADS.smallResult, events));
    ledgerBytes = 20_000_000;
    await run(['Fetch the ledger'], save(THREADS.hugeResult, events));
  } finally {
    await studio.close();
    await model.close();
    ledger.close();
  }
}
