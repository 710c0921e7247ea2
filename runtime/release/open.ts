import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ResolvedConfig, withNested } from '#shared/config/resolve.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { parseVersioned, RELEASE_FORMAT } from '#shared/evals/release.ts';
import { type PortableAgent, portableAgentSchema } from '#shared/exchange/portable-agent.ts';
import { describeTools } from '#shared/tools/describe.ts';
import { reachesOutside } from '#shared/tools/reach.ts';
import type { ToolDefinition } from '#shared/workspace/tools.ts';
import { type Blobs, memoryBlobs } from '../base/blobs.ts';
import { Disk } from '../base/disk.ts';
import { readUserFile } from '../base/user-file.ts';
import { decodeText } from '../formats/decode.ts';
import { prepareAgent } from '../harness/prepare.ts';
import type { Variant } from '../harness/variant.ts';
import type { Host } from '../host/host.ts';
import { requireEmbeddingModel } from '../models/embed.ts';
import type { Run } from '../run/run.ts';
import { requireUncontested, secretStates } from '../tools/credentials.ts';
import { ToolEnvironment } from '../tools/environment.ts';
import { termsOf } from '../tools/trust/terms.ts';
import { trustOf } from '../tools/trust/trust.ts';
import { toolBindings, withoutTestReplies } from './bindings.ts';
import { releasedContent } from './data.ts';
import { dataInUtf8 } from './encodings.ts';
import { programRoot } from './programs.ts';
import type { LoadOptions } from './types.ts';
import type { Clock } from '../base/clock.ts';
import type { State } from '../state/state.ts';
import { releaseState } from './lasting.ts';
import { mapSteps } from '#shared/workflows/config.ts';
import { WORKFLOWS_FOLDER } from '#shared/workspace/paths.ts';
import type { ConfigSnapshot } from '../harness/snapshot.ts';
import { workflowSnapshot } from '../workflows/frozen.ts';
import { type PreparedWorkflow, prepareWorkflow } from '../workflows/prepare.ts';

export interface OpenOptions extends Pick<
  LoadOptions,
  'workspace' | 'tools' | 'trust' | 'simulate' | 'live' | 'hooks' | 'encodings' | 'state' | 'onFollowUp'
> {
  /** What to do about tools with no implementation, in the words of whoever loads the release. */
  howToBind: string;
  clock?: Clock;
  /** Memory and follow-ups are kept apart for each token. */
  needsCaller?: boolean;
}

export interface OpenRelease {
  release: PortableAgent;
  variant: Variant;
  unbound: string[];
  state?: State;
  /** The folder of the release's workspace. */
  root: string;
  /** What every run of it shares. */
  rules: Pick<Run, 'mode' | 'record' | 'isProduction' | 'hooks'>;
}

export interface OpenWorkflow extends Omit<OpenRelease, 'variant'> {
  workflow: PreparedWorkflow;
  blobs: Blobs;
}

const HOOK_NAMES = ['beforeModel', 'afterModel', 'beforeTool', 'afterTool'];

/** A release file lies at `releases/<agent>/<n>.json` in its workspace, and a workflow's one folder deeper. */
function workspaceAround(file: string | undefined): string {
  const above = file && dirname(dirname(resolve(file)));
  const releases = above && basename(above) === WORKFLOWS_FOLDER ? dirname(above) : above;
  return releases && basename(releases) === 'releases' ? dirname(releases) : '.';
}

async function readReleaseFile(file: string): Promise<string> {
  const bytes = await readUserFile(file).catch((cause: unknown) => {
    if (!(cause instanceof StudioError && cause.kind === 'not-found')) throw cause;
    throw new StudioError(
      'not-found',
      `There is no release file ${file}. Name one such as releases/assistant/1.json.`,
      { cause },
    );
  });
  return decodeText(bytes, { name: file });
}

/** A check that is misspelt would never run, and nobody would notice. */
function requireKnownHooks(hooks: object): void {
  const unknown = Object.keys(hooks).find((name) => !HOOK_NAMES.includes(name));
  if (unknown)
    throw new StudioError('invalid', `There is no hook “${unknown}”. The hooks are ${HOOK_NAMES.join(', ')}.`);
}

function isShutOff(definition: ToolDefinition): boolean {
  return (
    definition.policy === 'deny' &&
    !definition.rules &&
    describeTools(definition).every(({ policy }) => policy === 'deny')
  );
}

/** What would fail only after a customer has approved a call must stop the load instead. */
async function requireOutsideReady(environment: ToolEnvironment, config: ResolvedConfig): Promise<void> {
  for (const { id, name, tools } of withNested(config.bundles)) {
    for (const { definition } of tools) {
      if (!reachesOutside(definition) || isShutOff(definition)) continue;
      trustOf(environment).require(termsOf(definition, environment.root, id), name);
      const required = Object.values({ ...definition.headers, ...definition.query }).flatMap((value) =>
        typeof value === 'string' || value.optional ? [] : value.secret,
      );
      await requireUncontested(environment, definition);
      const states = await secretStates(environment, definition);
      const unset = states.find((secret) => !secret.isSet && required.includes(secret.name));
      if (!unset) continue;
      const remedy = unset.withheld ?? `Set ${unset.variable}.`;
      throw new StudioError('invalid', `“${definition.name}” needs the secret ${unset.name}. ${remedy}`);
    }
  }
}

/** Without its embedding model a search goes by words alone, which is not what was evaluated. */
async function requireEmbeddings(host: Host, config: ResolvedConfig): Promise<void> {
  for (const { definition } of withNested(config.bundles).flatMap(({ tools }) => tools)) {
    if (!('embedding' in definition) || !definition.embedding) continue;
    await requireEmbeddingModel(host, definition.embedding).catch((cause: unknown) => {
      throw new StudioError(
        'invalid',
        `“${definition.name}” searches with ${definition.embedding}. ${messageOf(cause)}`,
        { cause },
      );
    });
  }
}

/** Reads a release and starts its tools. They stop when the host closes. */
export async function openRelease(
  host: Host,
  source: string | URL | object,
  options: OpenOptions,
): Promise<OpenRelease | OpenWorkflow> {
  const { simulate = false, live = !simulate, hooks } = options;
  requireKnownHooks(hooks ?? {});
  const file = source instanceof URL ? fileURLToPath(source) : typeof source === 'string' ? source : undefined;
  const text = file === undefined ? JSON.stringify(source) : await readReleaseFile(file);
  const release = parseVersioned(portableAgentSchema, RELEASE_FORMAT, text, file ?? 'The release');
  const { programs = {} } = release;
  const real = (own: ResolvedConfig) => ({ ...own, bundles: withoutTestReplies(own.bundles) });
  const config = simulate ? release.config : mapSteps(real(release.config), real);

  const disk = new Disk(resolve(options.workspace ?? workspaceAround(file)));
  const blobs = memoryBlobs();
  for (const [path, hash] of Object.entries(release.data)) blobs.put(releasedContent(disk, path, hash));
  const data = dataInUtf8(release, blobs, options.encodings);
  const root = programRoot(disk, config, programs, host);
  const state = releaseState(host, release, options);
  const environment = new ToolEnvironment(host, root, options.trust ?? false, async () => withNested(config.bundles), {
    state,
  });
  host.onClose(() => environment.close());
  if (!simulate) await requireEmbeddings(host, config);
  if (live && !simulate) await requireOutsideReady(environment, config);

  const { replaceTool, check } = toolBindings(options.tools);
  const prepare = (snapshot: ConfigSnapshot) => prepareAgent(environment, snapshot, { blobs, replaceTool });
  const prepared = await (config.workflow
    ? prepareWorkflow(workflowSnapshot(config.workflow, data), prepare)
    : prepare({ config, data }));
  host.onClose(() => prepared.close());
  const unbound = check();
  if (unbound.length > 0 && !simulate) {
    const verb = unbound.length > 1 ? 'have' : 'has';
    throw new StudioError('invalid', `${unbound.join(', ')} ${verb} no real implementation. ${options.howToBind}`);
  }
  const rules = { mode: live ? 'live' : 'test', record: false, isProduction: true, hooks } as const;
  const opened = { release, unbound, rules, state, root: disk.root };
  return 'variant' in prepared ? { ...opened, variant: prepared.variant() } : { ...opened, workflow: prepared, blobs };
}
