import { type Agent, type AgentOptions, type RunContext, Runner } from '@openai/agents-core';
import type { Variant } from '../harness/variant.ts';
import { Sandbox } from '../tools/sandbox/sandbox.ts';
import { buildAgent } from './agent.ts';
import { DEFAULT_TURNS } from './budget.ts';
import { Journal } from './journal.ts';
import { Conversation, type Run, type StandIn } from './run.ts';

export interface StandaloneOptions extends Pick<AgentOptions, 'model' | 'modelSettings'>, Partial<StandIn> {
  /** Approved outside effects really happen. By default they are simulated. */
  live?: boolean;
  /** Bounds the size of one result. */
  contextWindow?: number;
  /** Runs sub-agents. Default: a runner that sends no traces. */
  runner?: Runner;
}

export interface StandaloneAgent {
  agent: Agent;
  /** The files and the tool events of the runs that were given this context. */
  runOf: (context: object) => Pick<Run, 'sandbox' | 'journal'>;
}

/**
 * A variant's agent for the SDK's own `run`. Runs given the same `context` object share one sandbox and the bundles
 * loaded so far. Without `approve`, a call that needs approval interrupts the run in the SDK's usual way, and is
 * declined inside a sub-agent.
 */
export function standaloneAgent(variant: Variant, options: StandaloneOptions = {}): StandaloneAgent {
  const { model, modelSettings, approve, answer = () => undefined } = options;
  const runner = options.runner ?? new Runner({ tracingDisabled: true });
  const conversations = new WeakMap<object, Conversation>();

  const delegate: Run['delegate'] = async (context, task) => {
    const own = context.view.variant;
    const subagent = buildAgent<Conversation>(own, { model, modelSettings, conversationOf: () => context });
    const maxTurns = own.budget.turns ?? DEFAULT_TURNS;
    const result = await runner.run(subagent, task, { maxTurns, toolNotFoundBehavior: 'return_error_to_model' });
    return result.finalOutput ?? '';
  };

  const conversationFor = (key: object): Conversation => {
    const known = conversations.get(key);
    if (known) return known;
    const run: Run = {
      journal: new Journal(),
      sandbox: new Sandbox(variant.blobs, variant.seed),
      // The SDK invokes one of the agent's own calls only after its interruption was approved.
      standIn: { approve: approve ?? ((call) => call.parent === null), answer },
      model: { takesImages: false, contextWindow: options.contextWindow ?? null },
      mode: options.live ? 'live' : 'test',
      record: false,
      signal: new AbortController().signal,
      delegate,
    };
    const conversation = new Conversation(run, variant, null);
    conversations.set(key, conversation);
    return conversation;
  };

  const conversationOf = (runContext: RunContext<unknown>) =>
    conversationFor(typeof runContext.context === 'object' && runContext.context ? runContext.context : runContext);
  return {
    agent: buildAgent(variant, { model, modelSettings, conversationOf, interrupts: !approve }),
    runOf: (context) => conversationFor(context).run,
  };
}
