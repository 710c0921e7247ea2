import type { ConfigSnapshot } from '#runtime/harness/snapshot.ts';
import type { Variant } from '#runtime/harness/variant.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { advance } from '#runtime/run/runner.ts';
import type { ThreadSummary } from '#shared/runs/thread.ts';
import type { Studio } from '../studio/studio.ts';
import { freezeConfig } from '../workspace/freeze.ts';
import { runnableConfig } from '../workspace/runnable-config.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { agentPoolOf } from './agent-pool.ts';

/** All that a thread needs in order to run. */
export interface Setup {
  snapshot: ConfigSnapshot;
  variant: Variant;
  model: ChosenModel;
  notices: string[];
  advance: typeof advance;
  release(): void;
}

type Wanted = Pick<ThreadSummary, 'agent' | 'options'>;

async function currentSnapshot(studio: Studio, { agent, options }: Wanted): Promise<ConfigSnapshot> {
  const config = runnableConfig(await workspaceOf(studio).load(), agent);
  const reasoning = options.reasoning === null ? undefined : (options.reasoning ?? config.reasoning);
  return freezeConfig(studio, { ...config, model: options.model ?? config.model, reasoning });
}

/** A new message meets the config as it is now. A run that waited goes on with the one it started from. */
export async function setUp(studio: Studio, thread: Wanted, frozen: ConfigSnapshot | null): Promise<Setup> {
  const snapshot = frozen ?? (await currentSnapshot(studio, thread));
  const model = await chooseModel(studio.host, snapshot.config.model, snapshot.config.reasoning);
  const { agent, release } = await agentPoolOf(studio)(snapshot);
  const variant = agent.variant({ without: thread.options.without });
  const isUnpriced = model.costOf({ input: 1, cached: 0, cacheWrite: 0, output: 1, reasoning: 0 }) === null;
  const notices = [...model.notices];
  if (variant.budget.cost !== undefined && isUnpriced) {
    notices.push(`${model.ref} has no known price, so the cost budget cannot stop this run.`);
  }
  return { snapshot, variant, model, notices, advance, release };
}
