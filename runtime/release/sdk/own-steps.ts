import { randomUUID } from 'node:crypto';
import type { AgentInputItem, AgentOutputItem, ModelProvider } from '@openai/agents-core';
import { objectIn } from '#shared/json.ts';

/** The SDK shows its runner only to a tool. A run that must use the runner's provider begins with a call to this one. */
export const START_TOOL = 'bundle_studio_start';
/** The SDK throws on a tool that it does not know, where an eval tells the model. Such a call travels inside this one. */
export const UNKNOWN_TOOL = 'bundle_studio_unknown';

export function startCall(): AgentOutputItem {
  return {
    type: 'function_call',
    name: START_TOOL,
    callId: `start_${randomUUID()}`,
    arguments: '{}',
    status: 'completed',
  };
}

/** Where the SDK leaves its runner's settings, for an agent that is used as a tool. */
export function providerIn(details: object | undefined): ModelProvider | undefined {
  const config: unknown = Reflect.get(details ?? {}, Symbol.for('openai.agents.agentToolParentRunConfig'));
  return objectIn(config).modelProvider as ModelProvider | undefined;
}

export function withUnknownCallsWrapped(output: AgentOutputItem[], known: ReadonlySet<string>): AgentOutputItem[] {
  return output.map((item) =>
    item.type === 'function_call' && !known.has(item.name)
      ? { ...item, name: UNKNOWN_TOOL, arguments: JSON.stringify({ name: item.name, arguments: item.arguments }) }
      : item,
  );
}

/** The conversation as the model had it. */
export function withoutOwnSteps(input: string | AgentInputItem[]): AgentInputItem[] {
  if (typeof input === 'string') return [{ type: 'message', role: 'user', content: input }];
  const names = new Map<string, string>();
  return input.flatMap((item): AgentInputItem[] => {
    if (item.type !== 'function_call' && item.type !== 'function_call_result') return [item];
    if (item.name === START_TOOL) return [];
    if (item.name !== UNKNOWN_TOOL) return [item];
    if (item.type === 'function_call_result') return [{ ...item, name: names.get(item.callId) ?? item.name }];
    const written = JSON.parse(item.arguments) as { name: string; arguments: string };
    names.set(item.callId, written.name);
    return [{ ...item, ...written }];
  });
}
