import { plural } from '#shared/format.ts';
import type { ConnectionTest } from '#shared/models/connection.ts';
import { PROVIDERS } from '#shared/models/providers.ts';
import { addSpent } from '#shared/runs/usage.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';
import type { Host } from '../host/host.ts';
import { chooseTarget } from './choose.ts';
import { changeConnection, findConnection } from './connections.ts';
import { isForChat } from './describe.ts';
import type { Meter } from './meter.ts';
import { listModels } from './model-list.ts';
import { type ChosenModel, ModelError } from './model.ts';
import { setDefaultModel } from './overview.ts';
import { modelsSettingsOf } from './settings.ts';
import { usualMeter } from './spending.ts';
import { connectTo, remoteTarget } from './target.ts';
import { type AgentsRequest, failedStep, type Step, tryAgents, tryToolCall, within } from './test-calls.ts';

const LIST_TIMEOUT_MS = 20_000;
/** Somebody waits for a dialog to close. */
const QUICK_LIST_TIMEOUT_MS = 5000;

export interface TestOptions {
  model?: string;
  /** What the agents that would run on this `connection/model` send. */
  agentsOn?: (ref: string) => Promise<AgentsRequest[]>;
  signal?: AbortSignal;
}

/** Saves the list for the pickers. */
async function readList(host: Host, id: string, signal: AbortSignal): Promise<number> {
  const connection = findConnection(host, id);
  const { adapter, listsCallableModels } = PROVIDERS[connection.type];
  const { endpoint } = await connectTo(host, remoteTarget(host, connection, ''));
  const found = await listModels(endpoint, adapter.modelDetailsPath, signal);
  changeConnection(host, id, () => ({ models: listsCallableModels ? found : [] }));
  return found.length;
}

/** The user's default if it is on this connection, else the provider's suggestion, else the first that calls tools. */
function modelToTry(host: Host, id: string): string | undefined {
  const { type, models } = findConnection(host, id);
  const { defaultModel } = modelsSettingsOf(host).read();
  if (defaultModel?.startsWith(`${id}/`)) return defaultModel.slice(id.length + 1);
  const listed = models.filter((model) => isForChat(model.id));
  const suggested = PROVIDERS[type].suggested.find((name) => listed.some((model) => model.id === name));
  return suggested ?? (listed.find(({ refuses }) => !refuses?.includes('tools')) ?? listed[0])?.id;
}

/** For a connection that was saved untested. It calls no model. Null if its list could not be had, or is empty. */
export async function adoptAsDefault(host: Host, id: string, wanted?: string): Promise<string | null> {
  await readList(host, id, within(QUICK_LIST_TIMEOUT_MS, undefined)).catch(() => undefined);
  const name = wanted || modelToTry(host, id);
  if (name) setDefaultModel(host, `${id}/${name}`);
  return name ?? null;
}

type Choose = (level?: Reasoning) => Promise<ChosenModel>;

/** One step for all agents, unless the request of some is refused. */
async function agentsStep(choose: Choose, requests: AgentsRequest[], signal: AbortSignal | undefined): Promise<Step> {
  const notices = new Set<string>();
  const titleFor = (some: AgentsRequest[]) => {
    const names = some.flatMap((request) => request.names);
    return `Settings and tools of ${names.length > 3 ? plural(names.length, 'agent') : new Intl.ListFormat('en').format(names)}`;
  };
  for (const request of requests) {
    try {
      for (const notice of await tryAgents(await choose(request.reasoning), request, signal)) notices.add(notice);
    } catch (error) {
      return failedStep(titleFor([request]), error);
    }
  }
  return {
    title: titleFor(requests),
    outcome: 'passed',
    detail: ['The requests were accepted.', ...notices].join('\n'),
  };
}

async function callSteps(host: Host, id: string, name: string, { agentsOn, signal }: TestOptions) {
  const target = remoteTarget(host, findConnection(host, id), name);
  let meter: Meter | undefined;
  const choose: Choose = async (level) => {
    const model = await chooseTarget(host, target, level);
    // A model is tested before anybody has entered its price.
    return (meter ??= usualMeter(host, [])).watch(model);
  };
  const title = `Tool call on ${name}`;
  const call = await choose()
    .then(async (model) => ({ title, ...(await tryToolCall(model, signal)) }))
    .catch((error: unknown) => failedStep(title, error));
  const requests = call.outcome === 'failed' ? [] : ((await agentsOn?.(target.ref)) ?? []);
  const steps = requests.length > 0 ? [call, await agentsStep(choose, requests, signal)] : [call];
  const spent = meter && addSpent(undefined, meter.usage);
  if (spent) changeConnection(host, id, ({ spentOnTests }) => ({ spentOnTests: addSpent(spentOnTests, spent) }));
  return { steps, spent };
}

/** Lists the models, asks one to call a tool, and sends it what the agents will send. */
export async function testConnection(host: Host, id: string, options: TestOptions = {}): Promise<ConnectionTest> {
  findConnection(host, id);
  const title = 'List of models';
  let listing: Step;
  try {
    const found = await readList(host, id, within(LIST_TIMEOUT_MS, options.signal));
    listing = { title, outcome: found > 0 ? 'passed' : 'warning', detail: `Found ${plural(found, 'model')}.` };
  } catch (error) {
    listing = failedStep(title, error, LIST_TIMEOUT_MS);
    // Some gateways have no list, and some keys may not read it. Both can work all the same.
    const mayStillWork = error instanceof ModelError && ['rejected-setting', 'access'].includes(error.failure);
    if (!mayStillWork || (error.failure === 'access' && !options.model)) return { model: null, steps: [listing] };
    listing.outcome = 'warning';
  }
  const model = options.model || modelToTry(host, id);
  if (!model) {
    const detail = 'There is no model to try. Name one, or install one on the server.';
    return { model: null, steps: [listing, { title: 'Tool call', outcome: 'warning', detail }] };
  }
  const { steps, spent } = await callSteps(host, id, model, options);
  return { model, steps: [listing, ...steps], spent };
}
