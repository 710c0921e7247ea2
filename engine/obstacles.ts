import { type ResolvedBundle, type ResolvedTool, resolveLeniently, withNested } from '#shared/config/resolve.ts';
import type { Finding, FindingPlace } from '#shared/conflicts/finding.ts';
import { StudioError } from '#shared/errors.ts';
import { dataPaths } from '#shared/tools/data-paths.ts';
import { type ObjectRef, SYSTEM_ID } from '#shared/workspace/ids.ts';
import { paths } from '#shared/workspace/paths.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import { suiteProblems } from './evals/preflight.ts';
import { hashJson } from './hash.ts';
import type { Studio } from './studio.ts';
import { mergeSeeds, type Seed } from './tools/sandbox/seed.ts';
import { casePlaces, suitePath } from './workspace/read/suite-file.ts';
import { workspaceOf } from './workspace/workspace.ts';

type Obstacle = Pick<Finding, 'severity' | 'kind' | 'message' | 'agents'> & { place: FindingPlace };

/** The files that a tool would put in the file area. Throws what a run would throw. */
async function seedOf(studio: Studio, { definition }: ResolvedTool, bundle: ResolvedBundle): Promise<Seed | undefined> {
  const { data } = workspaceOf(studio);
  for (const path of dataPaths(definition, bundle.id)) {
    const files = await data.list(path);
    if (definition.kind === 'table' && files.length === 0) {
      throw new StudioError('not-found', `${path} does not exist. Add the file, or change the tool.`);
    }
  }
  if (definition.kind !== 'files') return undefined;
  const { loadFiles } = await import('./tools/files/files.ts');
  return (await loadFiles(definition, { studio, bundle, data })).seed;
}

async function dataObstacles(studio: Studio, workspace: Workspace, agent: string): Promise<Obstacle[]> {
  const obstacles: Obstacle[] = [];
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
        obstacles.push({ severity: 'error', kind: 'tool-data', message: error.message, agents: [agent], place });
      }
    }
  }
  return obstacles;
}

async function suiteObstacles(studio: Studio, workspace: Workspace, ref: ObjectRef): Promise<Obstacle[]> {
  if (!workspace.caseCounts[objectKey(ref)]) return [];
  // One without a case is a broken file, which the workspace reports itself.
  const errors = (await suiteProblems(studio, ref)).filter(({ severity, caseId }) => severity === 'error' && caseId);
  if (errors.length === 0) return [];
  const places = await casePlaces(ref, workspaceOf(studio).data);
  const origin = ref.kind === 'agent' ? SYSTEM_ID : ref.id;
  const agents = workspace.agents
    .filter(({ id, bundles }) => (ref.kind === 'agent' ? id === ref.id : bundles.some(({ use }) => use === ref.id)))
    .map(({ id }) => id);
  return errors.map(({ severity, message, caseId = '' }) => {
    const place = places.get(caseId) ?? { file: suitePath(ref), line: 1, column: 1, text: '' };
    return { severity, kind: 'case', message, agents, place: { ...place, origin } };
  });
}

/** What would stop a thread or an eval although every file reads well. It starts no tool and calls no model. */
export async function findObstacles(studio: Studio): Promise<Finding[]> {
  const workspace = await workspaceOf(studio).load();
  const obstacles: Obstacle[] = [];
  for (const { id } of workspace.agents) {
    obstacles.push(...(await dataObstacles(studio, workspace, id)));
    obstacles.push(...(await suiteObstacles(studio, workspace, { kind: 'agent', id })));
  }
  for (const { id } of workspace.bundles) {
    obstacles.push(...(await suiteObstacles(studio, workspace, { kind: 'bundle', id })));
  }
  const findings = new Map<string, Finding>();
  for (const { place, agents, ...obstacle } of obstacles) {
    const id = hashJson([obstacle.message, place.file]).slice(0, 16);
    const all = new Set([...(findings.get(id)?.agents ?? []), ...agents]);
    findings.set(id, { id, ...obstacle, source: 'rules', agents: [...all], places: [place] });
  }
  return [...findings.values()];
}
