import type { JsonObject } from '../json.ts';
import {
  type Behaviour,
  declaredToolNames,
  type Effect,
  FILE_TOOL_NAMES,
  type Policy,
  type ToolDefinition,
  type ToolOfKind,
} from '../workspace/tools.ts';
import { type Contract, FILE_CONTRACTS, KIND_CONTRACTS } from './contracts.ts';
import { reachesOutside } from './reach.ts';

export interface ToolDescription {
  /** The author's name for it. */
  name: string;
  description: string;
  input: JsonObject;
  effect: Effect;
  policy: Policy;
  phrase?: string;
}

type SingleTool = Exclude<ToolDefinition, ToolOfKind<'files' | 'mcp'>>;

/** What the author set for one of a definition's tools. */
export function behaviourOf(definition: ToolDefinition, name: string): Behaviour {
  if (definition.kind !== 'files' && definition.kind !== 'mcp') return definition;
  const { effect, policy, phrase, replies, simulated, overrides = {} } = definition;
  return { effect, policy, phrase, replies, simulated, ...(Object.hasOwn(overrides, name) && overrides[name]) };
}

/** A contract with what the author set laid over it. */
export function describeAs(definition: ToolDefinition, name: string, contract: Partial<Contract>): ToolDescription {
  const set = behaviourOf(definition, name);
  const declared = set.effect ?? contract.effect ?? 'read';
  // A request or a server has no sandbox to write in: whatever it changes is outside.
  const effect = declared === 'write' && reachesOutside(definition) ? 'external' : declared;
  const input = ('input' in definition ? definition.input : undefined) ?? contract.input ?? { properties: {} };
  return {
    name,
    description: set.description ?? contract.description ?? '',
    input: { type: 'object', ...input },
    effect,
    policy: set.policy ?? (effect === 'external' ? 'ask' : 'allow'),
    phrase: set.phrase ?? contract.phrase,
  };
}

export function describeTool(definition: SingleTool): ToolDescription {
  switch (definition.kind) {
    case 'canned':
    case 'script':
      return describeAs(definition, definition.name, {});
    case 'http':
      return describeAs(definition, definition.name, { effect: definition.method === 'GET' ? 'read' : 'external' });
    default:
      return describeAs(definition, definition.name, KIND_CONTRACTS[definition.kind]);
  }
}

/**
 * A definition's tools, without reading a file or starting anything. Loading adds two things:
 * a table's columns to its description, and the tools that only an MCP server knows.
 */
export function describeTools(definition: ToolDefinition): ToolDescription[] {
  switch (definition.kind) {
    case 'files':
      return FILE_TOOL_NAMES.map((name) => describeAs(definition, name, FILE_CONTRACTS[name]));
    case 'mcp':
      return declaredToolNames(definition).map((name) => describeAs(definition, name, { effect: 'external' }));
    default:
      return [describeTool(definition)];
  }
}

/** Where several bundles give the file tools, the strictest policy holds. */
export function strictestPolicy(policies: Policy[]): Policy {
  return (['deny', 'ask'] as const).find((policy) => policies.includes(policy)) ?? 'allow';
}

export function definitionName(definition: ToolDefinition): string {
  return definition.kind === 'files' ? 'files' : definition.name;
}
