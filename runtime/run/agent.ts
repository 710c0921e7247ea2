import { Agent, type AgentOptions, type FunctionTool, type RunContext, tool as plainTool } from '@openai/agents-core';
import { z } from 'zod';
import type { BoundTool, Variant } from '../harness/variant.ts';
import { validateArguments } from '../tools/validate.ts';
import { announce, settle } from './calls.ts';
import { type Conversation, WAITING } from './run.ts';

/** Stands for the result of a call that waits for a person. It ends the SDK's run, and no model sees it. */
const HELD = 'held';

/** The SDK's own “no”. With any other function it interrupts the run whenever arguments are malformed. */
const NEVER = plainTool({ name: 'never', description: '', parameters: z.object({}), execute: () => '' })
  .needsApproval as unknown as FunctionTool['needsApproval'];

export interface AgentWiring<Context> extends Pick<AgentOptions<Context>, 'model' | 'modelSettings'> {
  /** The agent holds no state of any run, so it is told where to find it. */
  conversationOf: (context: RunContext<Context>) => Conversation;
  /** Calls that need approval interrupt the SDK's run, as is usual for its users. */
  interrupts?: boolean;
}

/** Not the SDK's `tool()`, which would rewrite the name and lose digits of long numbers. */
function functionTool<Context>(tool: BoundTool, { conversationOf, interrupts }: AgentWiring<Context>) {
  const { modelName: name, description, input, policy } = tool;
  const sdkTool: FunctionTool<Context> = {
    type: 'function',
    name,
    description,
    parameters: input as FunctionTool['parameters'],
    strict: false,
    isEnabled: async (context) => conversationOf(context).view.tools.has(name),
    needsApproval: interrupts && policy === 'ask' ? async (_context, args) => !validateArguments(input, args) : NEVER,
    async invoke(context, json, details) {
      const conversation = conversationOf(context);
      const callId = details?.toolCall?.callId ?? '';
      const call = conversation.announced.get(callId) ?? announce(conversation, { callId, name, arguments: json });
      const result = await settle(conversation, call, conversation.view.tools.get(name) ?? tool);
      return result === WAITING ? HELD : JSON.stringify(result);
    },
  };
  return sdkTool;
}

class BundledAgent<Context> extends Agent<Context> {
  readonly #byName: Map<string, FunctionTool<Context>>;
  readonly #conversationOf: AgentWiring<Context>['conversationOf'];

  constructor(variant: Variant, wiring: AgentWiring<Context>) {
    const { conversationOf, model, modelSettings = {} } = wiring;
    const all = [...variant.bundles.flatMap(({ tools }) => tools), ...Object.values(variant.studioTools)];
    const byName = new Map(all.map((tool) => [tool.modelName, functionTool(tool, wiring)]));
    super({
      name: variant.name.trim() || 'Agent',
      instructions: variant.prompt,
      model,
      modelSettings,
      tools: [...byName.values()],
      toolUseBehavior: (_context, results) =>
        results.some((result) => result.type === 'function_output' && result.output === HELD)
          ? { isFinalOutput: true, isInterrupted: undefined, finalOutput: '' }
          : { isFinalOutput: false, isInterrupted: undefined },
    });
    this.#byName = byName;
    this.#conversationOf = conversationOf;
  }

  /** In the order in which they came on offer, so that loading a bundle only appends to the list. */
  override async getAllTools(context: RunContext<Context>) {
    const conversation = this.#conversationOf(context);
    conversation.beforeStep?.();
    conversation.run.sandbox.beginStep();
    const offered = [...conversation.view.tools.keys()].flatMap((name) => this.#byName.get(name) ?? []);
    const own = new Set<unknown>(this.#byName.values());
    const isExtended = this.tools.length > own.size || this.mcpServers.length > 0;
    const added = isExtended ? (await super.getAllTools(context)).filter((tool) => !own.has(tool)) : [];
    return [...offered, ...added];
  }
}

/** The Agents SDK agent of a variant, with every tool behind its guards. It needs no database. */
export function buildAgent<Context>(variant: Variant, wiring: AgentWiring<Context>): Agent<Context> {
  return new BundledAgent(variant, wiring);
}
