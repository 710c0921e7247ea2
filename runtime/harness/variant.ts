import { composePrompt, LOAD_BUNDLE_TOOL } from '#shared/config/compose.ts';
import { type ResolvedBundle, type ResolvedConfig, without } from '#shared/config/resolve.ts';
import type { Store } from '#shared/records/records.ts';
import type { ContextShare } from '#shared/runs/events.ts';
import { strictestPolicy, type ToolDescription } from '#shared/tools/describe.ts';
import { type AgentSettings, type Budget, settingsIn } from '#shared/workspace/agent.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import type { Reply } from '#shared/workspace/tools.ts';
import type { Blobs } from '../base/blobs.ts';
import { hashJson } from '../base/hash.ts';
import { estimateTokens } from '../formats/token-estimate.ts';
import { mergeSeeds, type Seed } from '../tools/sandbox/seed.ts';
import type { Tool } from '../tools/tool.ts';
import {
  READ_ARTIFACT_TOOL,
  READ_REFERENCE_TOOL,
  schemaText,
  SEARCH_ARTIFACT_TOOL,
  studioContract,
  type StudioToolName,
} from './studio-contracts.ts';

export type ToolWork =
  | { kind: 'tool'; tool: Tool; seconds?: number }
  | { kind: 'ask'; replies?: Reply[] }
  | { kind: 'subagent'; replies?: Reply[]; variant: Variant }
  | { kind: 'studio'; name: StudioToolName };

/** A tool in its place in an agent. */
export interface BoundTool extends ToolDescription {
  /** The name that the model sees. */
  modelName: string;
  /** Null for the studio's own tools. */
  bundle: string | null;
  /** The estimated size of its schema. */
  tokens: number;
  work: ToolWork;
}

/** What loading a bundle's tools and data gave. Every variant of a config shares it. */
export interface LoadedBundle {
  tools: BoundTool[];
  /** From its MCP servers. */
  moreInstructions: string[];
  seeds: { bundle: string; seed?: Seed }[];
  /** Blob hashes, by the path that the model uses. */
  references: Map<string, string>;
  /** Covers its tools' definitions and data. Null if it has neither tools nor references. */
  fingerprint: string | null;
}

export interface VariantBundle extends Pick<ResolvedBundle, 'id' | 'load'>, Pick<LoadedBundle, 'tools' | 'references'> {
  instructions: string;
}

/** A config, or a config with parts left out, ready to run any number of times at once. */
export interface Variant {
  /** Covers the prompt, the tool definitions with their data, the budget and the settings. Not the model. */
  identity: string;
  name: string;
  prompt: string;
  promptShares: ContextShare[];
  budget: Budget;
  settings: AgentSettings;
  bundles: VariantBundle[];
  /** The bundles that are switched off. */
  without: readonly string[];
  /** The author's names by bundle, with those of its sub-agents' tools. */
  toolNames: Record<string, string[]>;
  studioTools: Record<StudioToolName, BoundTool>;
  seed: Seed;
  /** Those of the whole config: leaving a bundle out does not change the world that the others work in. */
  stores: ReadonlyMap<string, Store>;
  blobs: Blobs;
}

export interface VariantChanges {
  /** Bundle ids, or `system`. */
  without?: readonly string[];
  withoutTools?: readonly { bundle: string; tool: string }[];
  /** Replaces the text of a bundle's instructions or, with the origin `system`, of the system prompt. */
  text?: { origin: string; text: string };
  /** Replaces system prompts by agent id, where one change reaches several agents. */
  prompts?: readonly { agent: string; text: string }[];
}

export function bind(tool: ToolDescription, modelName: string, bundle: string | null, work: ToolWork): BoundTool {
  const { name, description, input, effect, policy, guards, phrase } = tool;
  const tokens = estimateTokens(schemaText(modelName, tool));
  return { name, description, input, effect, policy, guards, phrase, modelName, bundle, tokens, work };
}

function studioToolsFor(bundles: VariantBundle[]): Variant['studioTools'] {
  const own = (name: StudioToolName, more?: string) =>
    bind(studioContract(name, more), name, null, { kind: 'studio', name });
  const listed = bundles.flatMap(({ load, references }) => (load === 'always' ? [...references.keys()] : []));
  return {
    [LOAD_BUNDLE_TOOL]: own(LOAD_BUNDLE_TOOL),
    [READ_REFERENCE_TOOL]: own(READ_REFERENCE_TOOL, listed.length > 0 ? `Files: ${listed.join(', ')}` : ''),
    [READ_ARTIFACT_TOOL]: own(READ_ARTIFACT_TOOL),
    [SEARCH_ARTIFACT_TOOL]: own(SEARCH_ARTIFACT_TOOL),
  };
}

/** Bundles that give the file tools share one set, under the strictest of their policies and all of their guards. */
function withSharedPolicies(bundles: VariantBundle[]): VariantBundle[] {
  const namesakes = Map.groupBy(
    bundles.flatMap(({ tools }) => tools),
    ({ modelName }) => modelName,
  );
  const strictest = (tool: BoundTool) => strictestPolicy(namesakes.get(tool.modelName)?.map((it) => it.policy) ?? []);
  const guards = (tool: BoundTool) => namesakes.get(tool.modelName)?.flatMap((it) => it.guards ?? []);
  return bundles.map((bundle) => ({
    ...bundle,
    tools: bundle.tools.map((tool) => ({ ...tool, policy: strictest(tool), guards: guards(tool) })),
  }));
}

function namesOf(tools: BoundTool[]): string[] {
  return tools.flatMap(({ name, work }) => [
    name,
    ...(work.kind === 'subagent' ? Object.values(work.variant.toolNames).flat() : []),
  ]);
}

export function buildVariant(
  whole: ResolvedConfig,
  loaded: ReadonlyMap<string, LoadedBundle>,
  { blobs, stores }: Pick<Variant, 'blobs' | 'stores'>,
  changes: VariantChanges = {},
): Variant {
  const config = without(whole, changes.without ?? []);
  const textOf = (origin: string, text: string) => (changes.text?.origin === origin ? changes.text.text : text);
  const isKept = ({ bundle, name }: BoundTool) =>
    !changes.withoutTools?.some((gone) => gone.bundle === bundle && gone.tool === name);
  const parts = config.bundles.flatMap((bundle) => {
    const part = loaded.get(bundle.id);
    if (!part) return [];
    const text = [textOf(bundle.id, bundle.instructions.text), ...part.moreInstructions].filter(Boolean).join('\n\n');
    return [{ ...bundle, ...part, tools: part.tools.filter(isKept), instructions: { ...bundle.instructions, text } }];
  });
  const ownPrompt = changes.prompts?.find(({ agent }) => agent === config.agent) ?? config.systemPrompt;
  const { text: prompt, segments } = composePrompt({
    systemPrompt: { ...config.systemPrompt, text: textOf(SYSTEM_ID, ownPrompt.text) },
    bundles: parts.map((part) => ({ ...part, tools: [] })),
  });
  const bundles = withSharedPolicies(
    parts.map(({ id, load, tools, references, instructions }) => ({
      id,
      load,
      tools,
      references,
      instructions: instructions.text,
    })),
  );
  const budget = config.budget ?? {};
  const settings = settingsIn(config);
  const beyondThePrompt = parts
    .filter(({ load, fingerprint }) => load === 'on-demand' || fingerprint)
    .map(({ id, load, fingerprint, instructions, tools }) => [
      id,
      fingerprint,
      load === 'on-demand' && instructions.text,
      tools.map(({ modelName, description, input, effect, policy }) => [modelName, description, input, effect, policy]),
    ]);
  return {
    identity: hashJson([
      prompt,
      budget,
      beyondThePrompt,
      ...[...stores].map(([name, { hash }]) => [name, hash]),
      ...Object.entries(settings),
    ]),
    name: config.name,
    prompt,
    promptShares: segments.map(({ origin, start, end }): ContextShare => {
      const tokens = estimateTokens(prompt.slice(start, end));
      return origin === null || origin === SYSTEM_ID
        ? { part: 'system', tokens }
        : { part: 'instructions', bundle: origin, tokens };
    }),
    budget,
    settings,
    bundles,
    without: changes.without ?? [],
    toolNames: Object.fromEntries(bundles.map(({ id, tools }) => [id, [...new Set(namesOf(tools))]])),
    studioTools: studioToolsFor(bundles),
    seed: mergeSeeds(parts.flatMap(({ seeds }) => seeds)),
    stores,
    blobs,
  };
}
