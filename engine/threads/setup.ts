import type { ThreadSummary } from '#shared/runs/thread.ts';
import { freezeConfig } from '../harness/freeze.ts';
import { type PreparedAgent, prepareAgent } from '../harness/prepare.ts';
import type { ConfigSnapshot } from '../harness/snapshot.ts';
import type { Variant } from '../harness/variant.ts';
import { hashJson } from '../hash.ts';
import { chooseModel } from '../models/choose.ts';
import type { ChosenModel } from '../models/model.ts';
import { advance } from '../runtime/runner.ts';
import { service } from '../scope.ts';
import type { Studio } from '../studio.ts';
import { runnableConfig } from '../workspace/runnable-config.ts';
import { workspaceOf } from '../workspace/workspace.ts';

const KEEP_IDLE_MS = 10 * 60_000;

/** All that a thread needs in order to run. */
export interface Setup {
  snapshot: ConfigSnapshot;
  variant: Variant;
  model: ChosenModel;
  notices: string[];
  advance: typeof advance;
  release(): void;
}

interface Held {
  agent: Promise<PreparedAgent>;
  users: number;
  timer?: NodeJS.Timeout;
}

/** Keeps a config's tools loaded between messages, so that an MCP server does not start again for each. */
const poolOf = service((studio: Studio) => {
  const pool = new Map<string, Held>();
  const drop = async (key: string, held: Held) => {
    clearTimeout(held.timer);
    if (pool.get(key) === held) pool.delete(key);
    await held.agent.then((agent) => agent.close()).catch(() => {});
  };
  // Consent, secrets and connections are read when tools load.
  const onChange = (topic: string) => {
    if (topic !== 'tools' && topic !== 'models') return;
    for (const [key, held] of pool) if (held.users === 0) void drop(key, held);
  };
  studio.host.changes.on('change', onChange);
  studio.onClose(() => {
    studio.host.changes.off('change', onChange);
    return Promise.all([...pool].map(([key, held]) => drop(key, held)));
  });
  return async (snapshot: ConfigSnapshot) => {
    const key = hashJson(snapshot);
    const held = pool.get(key) ?? { agent: prepareAgent(studio, snapshot), users: 0 };
    pool.set(key, held);
    clearTimeout(held.timer);
    held.users++;
    const release = () => {
      if (--held.users === 0) held.timer = setTimeout(() => void drop(key, held), KEEP_IDLE_MS).unref();
    };
    try {
      return { agent: await held.agent, release };
    } catch (error) {
      await drop(key, held);
      throw error;
    }
  };
});

async function currentSnapshot(studio: Studio, { agent, options }: Wanted): Promise<ConfigSnapshot> {
  const config = runnableConfig(await workspaceOf(studio).load(), agent);
  const reasoning = options.reasoning === null ? undefined : (options.reasoning ?? config.reasoning);
  return freezeConfig(studio, { ...config, model: options.model ?? config.model, reasoning });
}

type Wanted = Pick<ThreadSummary, 'agent' | 'options'>;

/** A new message meets the config as it is now. A run that waited goes on with the one it started from. */
export async function setUp(studio: Studio, thread: Wanted, frozen: ConfigSnapshot | null): Promise<Setup> {
  const snapshot = frozen ?? (await currentSnapshot(studio, thread));
  const model = await chooseModel(studio.host, snapshot.config.model, snapshot.config.reasoning);
  const { agent, release } = await poolOf(studio)(snapshot);
  const variant = agent.variant({ without: thread.options.without });
  const isUnpriced = model.costOf({ input: 1, cached: 0, cacheWrite: 0, output: 1, reasoning: 0 }) === null;
  const notices = [...model.notices];
  if (variant.budget.cost !== undefined && isUnpriced) {
    notices.push(`${model.ref} has no known price, so the cost budget cannot stop this run.`);
  }
  return { snapshot, variant, model, notices, advance, release };
}
