import { Studio } from '#engine/studio/studio.ts';
import { threadStoreOf } from '#engine/threads/store.ts';
import { threadsOf } from '#engine/threads/threads.ts';
import { Host } from '#runtime/host/host.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import { startLocalServer } from './local-server.ts';
import { type Script, startScriptedServer } from './scripted-server.ts';
import { agentFiles, bundleFiles, writeWorkspace } from './workspace.ts';

/** The titles of the stored threads. */
export const THREADS = { short: 'Short', long: 'Long', smallResult: 'Small result', hugeResult: 'Huge result' };

const ROW = { id: '00417', supplier: 'Haldon Logistics', note: 'Paid in full, thirty days after the invoice date.' };
const ANSWER = 'The rate is **19%**.\n\n| Tax | Rate |\n| --- | --- |\n| VAT | 19% |\n| Reduced | 7% |';
const rate = (tax: string) => ({ name: 'get_rate', arguments: { tax } });

/** A turn about rates makes 20 events: a remark, two parallel calls, two more in turn, and an answer. */
const script: Script = ({ user, toolResults: { length: done } }) => {
  if (user.startsWith('Fetch')) return done > 0 ? 'Fetched.' : { calls: [{ name: 'ledger', arguments: {} }] };
  if (done === 0) return { text: 'Looking them up.', calls: [rate('vat'), rate('reduced')] };
  return done < 4 ? { calls: [rate('income')] } : ANSWER;
};

function workspaceFiles(ledgerUrl: string) {
  const tools = [
    { name: 'get_rate', kind: 'canned', replies: [{ result: { rate: '19%', since: 2007 } }] },
    { name: 'ledger', kind: 'http', url: ledgerUrl },
  ];
  return {
    ...agentFiles('desk', { name: 'Desk', prompt: 'You help with invoices.', bundles: ['tax'] }),
    ...bundleFiles('tax', { name: 'Tax rates', instructions: 'Look up every rate.', tools }),
  };
}

/** The same events again and again, each copy after the last, with ids of its own. */
function repeated(events: RunEvent[], count: number): RunEvent[] {
  const length = (events.at(-1)?.time ?? 0) - (events[0]?.time ?? 0) + 1;
  return Array.from({ length: count / events.length }, (_, copy) => {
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
  const ledger = await startLocalServer(() =>
    Array<object>(Math.ceil(ledgerBytes / JSON.stringify(ROW).length)).fill(ROW),
  );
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
