import { StudioError } from '#shared/errors.ts';
import type { PortableAgent } from '#shared/exchange/portable-agent.ts';
import { requireRecentNode } from '../base/node-version.ts';
import { Host } from '../host/host.ts';
import { DEFAULT_TURNS } from '#shared/workspace/agent.ts';
import { asEvaluated, connectedModel, evaluatedModelId, stepReleases } from './model.ts';
import { secretsOf } from '../host/secrets.ts';
import { followUpAccess, type FollowUpOptions, ownAgent, startFollowUps, stepAgents } from './follow-ups.ts';
import { memoryAccess, toolsOfKind } from './lasting.ts';
import { type OpenRelease, openRelease } from './open.ts';
import { type ModelSource, releasedAgent } from './sdk/agent.ts';
import { callersModel } from './sdk/callers-model.ts';
import type { LoadedRelease, LoadOptions } from './types.ts';
import type { ChosenModel } from '../models/model.ts';
import { libraryRuns } from './runs/library.ts';
import type { LoadedWorkflow, WorkflowLoadOptions } from './workflow-types.ts';

export type { AfterModel, AfterTool, BeforeModel, BeforeTool, Hook, HookResult, Hooks } from '../run/hook-types.ts';
export type { FollowUp, FollowUpRun, RememberedFact } from './lasting-types.ts';
export type { ApprovalRequest, Connection, LoadedRelease, LoadOptions, Question, ToolImplementation } from './types.ts';
export type {
  LoadedWorkflow,
  WorkflowLoadOptions,
  WorkflowRun,
  WorkflowStart,
  WorkflowWait,
} from './workflow-types.ts';

const HOW_TO_BIND = 'Give each one in “tools”, or pass “simulate: true” to run on the sample replies.';

async function modelSource(host: Host, release: PortableAgent, options: LoadOptions): Promise<ModelSource> {
  const { model = evaluatedModelId(release), connection, runner, modelSettings, streamAtOnce } = options;
  if (connection) {
    if (typeof model === 'object') throw new StudioError('invalid', 'With “connection”, “model” is a model’s id.');
    const connected = await connectedModel(host, release, connection, model);
    const chosen = asEvaluated(
      { ...connected, thinksApart: streamAtOnce ?? connected.thinksApart },
      release,
      modelSettings,
    );
    return { needsProvider: false, choose: () => chosen };
  }
  const own = model ?? runner?.config.model;
  const through = await callersModel(release, (typeof own === 'string' ? own : evaluatedModelId(release)) ?? 'default');
  return {
    needsProvider: typeof own !== 'object' && !runner,
    choose(running) {
      const find = () => {
        if (typeof own === 'object') return own;
        const provider = runner?.config.modelProvider ?? running();
        if (!provider) throw new StudioError('invalid', 'There is no model to call. Give “connection” or “runner”.');
        return provider.getModel(own);
      };
      const found = through(find);
      // An SDK model does not say which it is.
      const thinksApart = streamAtOnce ?? (typeof own !== 'object' && found.thinksApart);
      return asEvaluated({ ...found, thinksApart }, release, modelSettings);
    },
  };
}

function runFollowUps(
  host: Host,
  { rules, state }: Pick<OpenRelease, 'rules' | 'state'>,
  agentFor: FollowUpOptions['agentFor'],
  { onFollowUp }: Pick<LoadOptions, 'onFollowUp'>,
): void {
  const log = (line: string) => process.emitWarning(secretsOf(host).redact(line));
  if (state) startFollowUps(host, rules, state, { agentFor, onFollowUp, explain: ({ error = '' }) => error, log });
}

/**
 * An Agents SDK agent that behaves as it did in its eval, with real tools.
 * `release` is the path of a release file or of an agent exported as JSON, or the parsed content of either.
 */
export async function loadRelease(release: string | URL | object, options: LoadOptions = {}): Promise<LoadedRelease> {
  requireRecentNode();
  const host = new Host({ kind: 'cli', env: options.env });
  try {
    const opened = await openRelease(host, release, { ...options, howToBind: HOW_TO_BIND });
    if ('workflow' in opened) throw new StudioError('invalid', 'This is the release of a workflow. Use loadWorkflow.');
    const source = await modelSource(host, opened.release, options);
    const { agent, areaFor } = releasedAgent(opened, source, options);
    if (opened.state && toolsOfKind(opened.release, 'schedule').length > 0) {
      if (source.needsProvider) {
        throw new StudioError(
          'invalid',
          'A follow-up runs by itself, so it needs “connection”, “runner” or an SDK “model”.',
        );
      }
      runFollowUps(
        host,
        opened,
        ownAgent(
          opened,
          source.choose(() => undefined),
        ),
        options,
      );
    }
    return {
      agent,
      number: opened.release.number ?? null,
      // The step that finds the provider calls no model, but the SDK counts it.
      maxTurns: (opened.variant.budget.turns ?? DEFAULT_TURNS) + Number(source.needsProvider),
      unbound: opened.unbound,
      notices: source.choose(() => undefined).notices,
      files: (context) =>
        Object.fromEntries(
          areaFor(context)
            .sandbox.entries()
            .map(([path, bytes]) => [path, Buffer.from(bytes)]),
        ),
      memory: memoryAccess(opened.release, opened.state),
      followUps: followUpAccess(opened.state),
      close: () => host.close(),
    };
  } catch (error) {
    await host.close();
    throw error;
  }
}

/** A released workflow, with real tools. `release` is the path of its release file, or the parsed content. */
export async function loadWorkflow(
  release: string | URL | object,
  options: WorkflowLoadOptions = {},
): Promise<LoadedWorkflow> {
  requireRecentNode();
  const host = new Host({ kind: 'cli', env: options.env });
  try {
    const opened = await openRelease(host, release, { ...options, howToBind: HOW_TO_BIND });
    if (!('workflow' in opened)) throw new StudioError('invalid', 'This is the release of an agent. Use loadRelease.');
    const models = new Map<string, ChosenModel>();
    for (const [step, own] of stepReleases(opened.release)) {
      const source = await modelSource(host, own, options);
      if (source.needsProvider)
        throw new StudioError('invalid', 'A workflow needs “connection”, “runner” or an SDK “model”.');
      models.set(
        step,
        source.choose(() => undefined),
      );
    }
    if (toolsOfKind(opened.release, 'schedule').length > 0)
      runFollowUps(host, opened, stepAgents(opened, models), options);
    return { ...libraryRuns(host, opened, models, options), close: () => host.close() };
  } catch (error) {
    await host.close();
    throw error;
  }
}
