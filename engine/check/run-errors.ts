import { hashJson } from '#runtime/base/hash.ts';
import { withArgumentsBound } from '#runtime/tools/context.ts';
import { kindRuntime } from '#runtime/tools/kinds.ts';
import { mergeSeeds, type Seed } from '#runtime/tools/sandbox/seed.ts';
import { type ResolvedBundle, type ResolvedTool, resolveLeniently, withNested } from '#shared/config/resolve.ts';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { StudioError } from '#shared/errors.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { describeTools } from '#shared/tools/describe.ts';
import { agentsWith, OBJECT_KINDS, suitePath } from '#shared/workspace/object-kinds.ts';
import { paths } from '#shared/workspace/paths.ts';
import { dataPaths, discoversTools } from '#shared/workspace/tools.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import { suiteProblems } from '../evals/preflight.ts';
import type { Studio } from '../studio/studio.ts';
import { casePlaces } from '../workspace/read/suite-file.ts';
import { toolEnvironmentOf } from '../workspace/tool-environment.ts';
import { workspaceOf } from '../workspace/workspace.ts';

type RunError = Pick<Finding, 'severity' | 'kind' | 'message' | 'agents'> & { place: FindingPlace };

/** The files that a tool would put in the file area. Throws what a run would throw. */
async function seedOf(studio: Studio, { definition }: ResolvedTool, bundle: ResolvedBundle): Promise<Seed | undefined> {
  const { data } = workspaceOf(studio);
  // Listing refuses a path that leaves the bundle or the workspace.
  for (const path of dataPaths(definition, bundle.id)) await data.list(path);
  if (!discoversTools(definition)) withArgumentsBound(describeTools(definition), definition, bundle.id);
  const kind = kindRuntime(definition);
  if (!kind.isLoadedByCheck) return undefined;
  return (await kind.load(definition, { environment: toolEnvironmentOf(studio), bundle, data })).seed;
}

async function dataRunErrors(studio: Studio, workspace: Workspace, agent: string): Promise<RunError[]> {
  const faults: RunError[] = [];
  const seeds: Parameters<typeof mergeSeeds>[0] = [];
  for (const bundle of withNested(resolveLeniently(workspace, agent).config.bundles)) {
    for (const tool of bundle.tools) {
      try {
        const part = { bundle: bundle.id, seed: await seedOf(studio, tool, bundle) };
        if (!part.seed) continue;
        mergeSeeds([...seeds, part]);
        seeds.push(part);
      } catch (error) {
        if (!(error instanceof StudioError)) throw error;
        const place = { file: paths.bundle(bundle.id), line: tool.line, column: 1, text: '', origin: bundle.id };
        faults.push({ severity: 'error', kind: 'tool-data', message: error.message, agents: [agent], place });
      }
    }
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
    faults.push(...(await dataRunErrors(studio, workspace, id)));
    faults.push(...(await suiteRunErrors(studio, workspace, { kind: 'agent', id })));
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
