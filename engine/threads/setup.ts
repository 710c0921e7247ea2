import { service } from '#runtime/base/scope.ts';
import type { ConfigSnapshot } from '#runtime/harness/snapshot.ts';
import { modelNotices } from '#runtime/harness/settings.ts';
import type { Variant } from '#runtime/harness/variant.ts';
import { secretsOf } from '#runtime/host/secrets.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { chargedIn, hasPrice, scheduleMeter, underUsualCap } from '#runtime/models/spending.ts';
import type { RunOptions } from '#runtime/run/runner.ts';
import { advanceWithUser } from '#runtime/run/simulated-user.ts';
import { ToolSession } from '#runtime/tools/session.ts';
import type { EventOf } from '#shared/runs/events.ts';
import type { ThreadSummary } from '#shared/runs/thread.ts';
import type { Studio } from '../studio/studio.ts';
import { freezeConfig } from '../workspace/freeze.ts';
import { runnableConfig } from '../workspace/runnable-config.ts';
import { chooseUsersModel } from '../workspace/users-model.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { agentPoolOf } from './agent-pool.ts';
import { threadStoreOf } from './store.ts';

/** All that a thread needs in order to run. */
export interface Setup {
  snapshot: ConfigSnapshot;
  variant: Variant;
  model: ChosenModel;
  sessionFor(thread: string): ToolSession;
  notices: string[];
  advance(options: RunOptions): Promise<EventOf<'completion'>>;
  /** The model that would play a simulated user. */
  chooseUser(): Promise<ChosenModel>;
  release(): void;
}

/** A fork has no `id` yet. */
type Wanted = Pick<ThreadSummary, 'agent' | 'options'> & { id?: string };

/** A thread's servers keep their state from one message to the next, until they have been idle for a while. */
const sessionsOf = service((_studio: Studio) => new Map<string, ToolSession>());

async function currentSnapshot(studio: Studio, { agent, options }: Wanted): Promise<ConfigSnapshot> {
  const config = runnableConfig(await workspaceOf(studio).load(), agent);
  const reasoning = options.reasoning === null ? undefined : (options.reasoning ?? config.reasoning);
  return freezeConfig(studio, { ...config, model: options.model ?? config.model, reasoning });
}

/** A cap holds for a whole run, with its waits. What a person sends after a scheduled run is their own action. */
function capped(studio: Studio, { id, options: { scheduled } }: Wanted, model: ChosenModel, hasWaited: boolean) {
  const events = id && (scheduled || hasWaited) ? threadStoreOf(studio).events(id) : [];
  const ended = events.findLastIndex((each) => each.type === 'completion' && !each.parent && each.status !== 'waiting');
  const charged = chargedIn(events.slice(ended + 1), [model]);
  return scheduled && ended < 0
    ? scheduleMeter(scheduled.cap, [model], charged).watch(model)
    : underUsualCap(studio.host, model, charged);
}

/** A new message meets the config as it is now. A run that waited goes on with the one it started from. */
export async function setUp(studio: Studio, thread: Wanted, frozen: ConfigSnapshot | null): Promise<Setup> {
  const snapshot = frozen ?? (await currentSnapshot(studio, thread));
  const { host } = studio;
  const { scheduled } = thread.options;
  const chosen = await chooseModel(host, snapshot.config.model, snapshot.config.reasoning);
  const model = capped(studio, thread, chosen, frozen !== null);
  secretsOf(host).rememberKeys();
  const sessions = sessionsOf(studio);
  const sessionFor = (id: string) => {
    const session = sessions.get(id) ?? new ToolSession({ thread: id, schedule: scheduled?.id });
    sessions.set(id, session);
    return session;
  };
  const { agent, release } = await agentPoolOf(studio)(snapshot);
  const variant = agent.variant({ without: thread.options.without });
  const notices = modelNotices(model, variant);
  if (variant.budget.cost !== undefined && !hasPrice(model)) {
    notices.push(`${model.ref} has no known price, so its cost is bounded by tokens.`);
  }
  const chooseUser = async () =>
    underUsualCap(host, await chooseUsersModel(studio, await workspaceOf(studio).load(), model.isDryRun));
  const advance: Setup['advance'] = (options) => advanceWithUser(options, chooseUser);
  return { snapshot, variant, model, sessionFor, notices, advance, chooseUser, release };
}
