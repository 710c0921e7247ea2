import { fillText } from '#shared/config/fill.ts';
import type { ResolvedBundle, ResolvedConfig, ResolvedTool } from '#shared/config/resolve.ts';
import { canonicalJson } from '#shared/json.ts';
import { storeSources } from '#shared/records/stores.ts';
import { describeTool, type ToolDescription } from '#shared/tools/describe.ts';
import { paths } from '#shared/workspace/paths.ts';
import { dataPaths, type ToolDefinition } from '#shared/workspace/tools.ts';
import type { Blobs } from '../base/blobs.ts';
import { hashJson } from '../base/hash.ts';
import { Scope } from '../base/scope.ts';
import type { ToolEnvironment } from '../tools/environment.ts';
import { openFilesIn } from '../tools/guarded-data.ts';
import { loadToolset } from '../tools/load.ts';
import { readStores } from '../tools/records/read-store.ts';
import type { Tool, Toolset } from '../tools/tool.ts';
import { modelNames } from './names.ts';
import { requireUsableOutput } from './output-schema.ts';
import { type ConfigSnapshot, dataBelow, frozenFiles } from './snapshot.ts';
import { STUDIO_TOOL_NAMES } from './studio-contracts.ts';
import { bind, buildVariant, type LoadedBundle, type ToolWork, type Variant, type VariantChanges } from './variant.ts';

export interface PreparedAgent {
  snapshot: ConfigSnapshot;
  /** The whole config, or with changes. Equal changes give the same object. */
  variant(changes?: VariantChanges): Variant;
  /** Stops what its tools started. */
  close(): Promise<void>;
}

export interface PrepareOptions {
  /** Where the snapshot's data is and where runs keep theirs. */
  blobs: Blobs;
  /** Tools that the caller has loaded itself, in place of a definition's. */
  preloaded?(definition: ToolDefinition): Toolset | undefined;
  /** Puts another implementation behind a loaded tool. */
  replaceTool?(tool: Tool, definition: ToolDefinition, bundle: string): Tool;
}

interface Loading extends PrepareOptions {
  environment: ToolEnvironment;
  snapshot: ConfigSnapshot;
  lifetime: Scope;
  stores: Variant['stores'];
}

interface LoadedDefinition extends Pick<LoadedBundle, 'seeds'> {
  tools: { description: ToolDescription; work: ToolWork; isFileTool?: boolean }[];
  instructions?: string;
  /** What, besides the definition, decides how it behaves. */
  dependsOn: unknown;
}

async function loadDefinition(tool: ResolvedTool, bundle: ResolvedBundle, loading: Loading): Promise<LoadedDefinition> {
  const { definition } = tool;
  const { environment, snapshot, blobs, lifetime, stores } = loading;
  if (definition.kind === 'ask') {
    const work: ToolWork = { kind: 'ask', replies: definition.replies };
    return { tools: [{ description: describeTool(definition), work }], seeds: [], dependsOn: null };
  }
  if (definition.kind === 'subagent') {
    const config: ResolvedConfig = {
      ...snapshot.config,
      name: definition.name,
      output: undefined,
      systemPrompt: fillText(definition.prompt, {}, paths.bundle(bundle.id)),
      bundles: tool.bundles ?? [],
    };
    const loaded = await loadBundles(config.bundles, loading);
    const variant = buildVariant(config, loaded, loading);
    const work: ToolWork = { kind: 'subagent', replies: definition.replies, variant };
    return {
      tools: [{ description: describeTool(definition), work }],
      seeds: [...loaded.values()].flatMap(({ seeds }) => seeds),
      dependsOn: variant.identity,
    };
  }
  const toolset =
    loading.preloaded?.(definition) ??
    (await loadToolset(definition, {
      environment,
      agent: snapshot.config.agent,
      bundle,
      stores,
      data: frozenFiles(snapshot, blobs),
    }));
  lifetime.onClose(() => toolset.close?.());
  const seconds = 'timeout' in definition ? definition.timeout : undefined;
  return {
    tools: toolset.tools.map((own) => {
      const chosen = loading.replaceTool?.(own, definition, bundle.id) ?? own;
      const work: ToolWork = { kind: 'tool', tool: chosen, seconds };
      return { description: chosen, work, isFileTool: definition.kind === 'files' };
    }),
    instructions: toolset.instructions,
    seeds: [{ bundle: bundle.id, seed: toolset.seed }],
    dependsOn: [toolset.dependsOn, dataPaths(definition, bundle.id).flatMap((path) => dataBelow(snapshot, path))],
  };
}

/** Waits for all, so that whatever did start is known and can be closed when one of them fails. */
async function allOrFirstFailure<T>(work: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

async function loadBundles(bundles: ResolvedBundle[], loading: Loading): Promise<Map<string, LoadedBundle>> {
  const loaded = await allOrFirstFailure(
    bundles.map(async (bundle) => {
      const parts = await allOrFirstFailure(bundle.tools.map((tool) => loadDefinition(tool, bundle, loading)));
      const tools = parts.flatMap((part) => part.tools.map((tool) => ({ ...tool, bundle: bundle.id })));
      return { bundle, parts, tools };
    }),
  );
  // The file tools are one set however many bundles give them, so they keep their names.
  const all = loaded.flatMap(({ tools }) => tools);
  const named = all.filter(({ isFileTool }) => !isFileTool);
  const names = modelNames(
    named.map(({ bundle, description }) => ({ bundle, name: description.name })),
    [...STUDIO_TOOL_NAMES, ...all.flatMap(({ isFileTool, description }) => (isFileTool ? [description.name] : []))],
  );
  const nameOf = new Map(named.map((tool, index) => [tool, names[index]]));
  return new Map(
    loaded.map(({ bundle, parts, tools }): [string, LoadedBundle] => {
      const { id, values, tools: written } = bundle;
      const folder = paths.references(id);
      const isOpen = openFilesIn(folder, bundle, 'references');
      const references = dataBelow(loading.snapshot, folder).filter(([path]) => isOpen(path));
      const behaviour = [written.map(({ definition }) => definition), parts.map(({ dependsOn }) => dependsOn)];
      return [
        id,
        {
          tools: tools.map((tool) => bind(tool.description, nameOf.get(tool) ?? tool.description.name, id, tool.work)),
          moreInstructions: parts.flatMap(({ instructions }) => instructions ?? []),
          seeds: parts.flatMap(({ seeds }) => seeds),
          references: new Map(references.map(([path, hash]) => [`${id}/references${path.slice(folder.length)}`, hash])),
          fingerprint: written.length + references.length > 0 ? hashJson([behaviour, values, references]) : null,
        },
      ];
    }),
  );
}

/** Loads a snapshot's tools once, for all of its variants and runs. Fails if one of them cannot work. */
export async function prepareAgent(
  environment: ToolEnvironment,
  snapshot: ConfigSnapshot,
  options: PrepareOptions,
): Promise<PreparedAgent> {
  const { blobs } = options;
  requireUsableOutput(snapshot.config);
  const lifetime = new Scope();
  try {
    const stores = await readStores(storeSources(snapshot.config.bundles), frozenFiles(snapshot, blobs));
    const loaded = await loadBundles(snapshot.config.bundles, { ...options, environment, snapshot, lifetime, stores });
    const variants = new Map<string, Variant>();
    const variant = (changes: VariantChanges = {}) => {
      const key = canonicalJson(changes);
      const built = variants.get(key) ?? buildVariant(snapshot.config, loaded, { blobs, stores }, changes);
      variants.set(key, built);
      return built;
    };
    // Two files at one path show here, before anything runs.
    variant();
    return { snapshot, variant, close: () => lifetime.close() };
  } catch (error) {
    await lifetime.close();
    throw error;
  }
}
