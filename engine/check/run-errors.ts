import { hashJson } from '#runtime/base/hash.ts';
import { EncodingError, requireKnownEncoding } from '#runtime/formats/decode.ts';
import { requireUsableOutput } from '#runtime/harness/output-schema.ts';
import { withArgumentsBound } from '#runtime/tools/context.ts';
import { kindRuntime } from '#runtime/tools/kinds.ts';
import { mergeSeeds, type Seed } from '#runtime/tools/sandbox/seed.ts';
import type { ToolContext } from '#runtime/tools/tool.ts';
import {
  type ResolvedBundle,
  type ResolvedConfig,
  type ResolvedTool,
  resolveLeniently,
  withNested,
} from '#shared/config/resolve.ts';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { hasTextEnding } from '#shared/encoding.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { requireSize, workspaceFileLimit } from '#shared/exchange/limits.ts';
import { storeUsedBy } from '#shared/records/stores.ts';
import { describeTools } from '#shared/tools/describe.ts';
import { guardFaults } from '#shared/tools/guard-faults.ts';
import { type ObjectRef, SYSTEM_ID } from '#shared/workspace/ids.ts';
import { agentsWith, OBJECT_KINDS, suitePath } from '#shared/workspace/object-kinds.ts';
import { paths } from '#shared/workspace/paths.ts';
import { dataPaths, discoversTools } from '#shared/workspace/tools.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import { suiteProblems } from '../evals/preflight.ts';
import { currentStores } from '../records/reach.ts';
import type { Studio } from '../studio/studio.ts';
import { casePlaces } from '../workspace/read/suite-file.ts';
import { toolEnvironmentOf } from '../workspace/tool-environment.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { subjectKey } from '#shared/evals/subject.ts';
import { isWorkStep, stepConfig } from '#shared/workflows/resolve.ts';
import { everyStep } from '#shared/workflows/steps.ts';
import { contextBindings } from '#shared/tools/context.ts';

type RunError = Pick<Finding, 'severity' | 'kind' | 'message' | 'agents'> & { place: FindingPlace };

/** Throws what a run would throw for one of its data files, or what would keep the model from reading it. */
async function requireReadable(studio: Studio, path: string): Promise<void> {
  const { data, fileSize } = workspaceOf(studio);
  requireSize(path, fileSize(path), workspaceFileLimit(path));
  if (hasTextEnding(path)) requireKnownEncoding(path, await data.read(path));
}

/** The files that a tool would put in the file area. Throws what a run would throw. */
async function seedOf(
  studio: Studio,
  { definition }: ResolvedTool,
  bundle: ResolvedBundle,
  stores: ToolContext['stores'],
): Promise<Seed | undefined> {
  if (!discoversTools(definition)) withArgumentsBound(describeTools(definition), definition, bundle.id);
  const kind = kindRuntime(definition);
  const isLoaded = kind.isLoadedByCheck === 'if-bound' ? contextBindings(definition).length > 0 : kind.isLoadedByCheck;
  if (!isLoaded) return undefined;
  const { data } = workspaceOf(studio);
  return (await kind.load(definition, { environment: toolEnvironmentOf(studio), bundle, data, stores })).seed;
}

async function dataRunErrors(studio: Studio, config: ResolvedConfig, agent: string): Promise<RunError[]> {
  const faults: RunError[] = [];
  const seeds: Parameters<typeof mergeSeeds>[0] = [];
  const bundles = withNested(config.bundles);
  let stores: ToolContext['stores'] | undefined = new Map();
  const reporter = (bundle: ResolvedBundle) => (line: number) => (error: unknown) => {
    if (!(error instanceof StudioError)) throw error;
    const place = { file: paths.bundle(bundle.id), line, column: 1, text: '', origin: bundle.id };
    faults.push({ severity: 'error', kind: 'tool-data', message: error.message, agents: [agent], place });
  };
  for (const [at, bundle] of bundles.entries()) {
    if (!stores || !bundle.records) continue;
    stores = await currentStores(
      studio,
      bundles.slice(0, at + 1).map((one) => ({ ...one, tools: [] })),
    ).catch((error: unknown) => void reporter(bundle)(1)(error));
  }
  for (const bundle of bundles) {
    const report = reporter(bundle);
    const checkFiles = async (folder: string, line: number) => {
      for (const path of await workspaceOf(studio).data.list(folder)) {
        await requireReadable(studio, path)
          .catch(EncodingError.advising('choose its encoding in the app'))
          .catch(report(line));
      }
    };
    const checkTool = async (tool: ResolvedTool) => {
      // A store that cannot be read is reported once, not again for each of its tools.
      if (!stores && storeUsedBy(tool.definition) !== undefined) return;
      // A table names its own encoding, and loading it reads its file.
      const folders = tool.definition.kind === 'table' ? [] : dataPaths(tool.definition, bundle.id);
      for (const folder of folders) await checkFiles(folder, tool.line);
      const part = { bundle: bundle.id, seed: await seedOf(studio, tool, bundle, stores ?? new Map()) };
      if (!part.seed) return;
      mergeSeeds([...seeds, part]);
      seeds.push(part);
    };
    await checkFiles(paths.references(bundle.id), 1).catch(report(1));
    for (const tool of bundle.tools) await checkTool(tool).catch(report(tool.line));
  }
  return faults;
}

function guardRunErrors(config: ResolvedConfig, agent: string): RunError[] {
  const error = (message: string, file: string, line: number, origin: string): RunError => {
    return {
      severity: 'error',
      kind: 'schema',
      message,
      agents: [agent],
      place: { file, line, column: 1, text: '', origin },
    };
  };
  const faults = guardFaults(config.bundles).map(({ bundle, line, message }) =>
    error(message, paths.bundle(bundle), line, bundle),
  );
  try {
    requireUsableOutput(config);
  } catch (fault) {
    faults.push(error(messageOf(fault), paths.agent(agent), 1, SYSTEM_ID));
  }
  return faults;
}

async function suiteRunErrors(studio: Studio, workspace: Workspace, ref: ObjectRef): Promise<RunError[]> {
  if (!workspace.caseCounts[objectKey(ref)]) return [];
  // One without a case is a broken file, which the workspace reports itself.
  const errors = (await suiteProblems(studio, ref)).filter(({ severity, caseId }) => severity === 'error' && caseId);
  if (errors.length === 0) return [];
  const places = await casePlaces(ref, workspaceOf(studio).data);
  const origin = OBJECT_KINDS[ref.kind].origin(ref.id);
  const agents = agentsWith(workspace, ref).map(({ id }) => id);
  return errors.map(({ severity, message, caseId = '' }) => {
    const place = places.get(caseId) ?? { file: suitePath(ref), line: 1, column: 1, text: '' };
    return { severity, kind: 'case', message, agents, place: { ...place, origin } };
  });
}

/** What would stop a thread or an eval although every file reads well. It starts no tool and calls no model. */
export async function findRunErrors(studio: Studio): Promise<Finding[]> {
  const workspace = await workspaceOf(studio).load();
  const faults: RunError[] = [];
  for (const { id } of workspace.agents) {
    const { config } = resolveLeniently(workspace, id);
    faults.push(...(await dataRunErrors(studio, config, id)), ...guardRunErrors(config, id));
    faults.push(...(await suiteRunErrors(studio, workspace, { kind: 'agent', id })));
  }
  for (const { id, steps } of workspace.workflows) {
    const ref = { kind: 'workflow', id } as const;
    for (const step of everyStep(steps).filter(isWorkStep)) {
      const config = 'tool' in step || step.bundles ? stepConfig(workspace, step) : undefined;
      if (config) faults.push(...(await dataRunErrors(studio, config, subjectKey(ref))));
    }
    faults.push(...(await suiteRunErrors(studio, workspace, ref)));
  }
  for (const { id } of workspace.bundles) {
    faults.push(...(await suiteRunErrors(studio, workspace, { kind: 'bundle', id })));
  }
  const findings = new Map<string, Finding>();
  for (const { place, agents, ...fault } of faults) {
    const id = hashJson([fault.message, place.file]).slice(0, 16);
    const all = new Set([...(findings.get(id)?.agents ?? []), ...agents]);
    findings.set(id, { id, ...fault, source: 'rules', agents: [...all], places: [place] });
  }
  return [...findings.values()];
}
