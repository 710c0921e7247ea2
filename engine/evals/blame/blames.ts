import type { Blame } from '#shared/evals/blame.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import type { StoredJob } from '../store/job-types.ts';
import { jobsOf } from '../store/jobs.ts';
import { relocate } from './parts.ts';

/** Its culprits are given at the lines where they stand now. */
export function blameView(studio: Studio, workspace: Workspace, stored: StoredJob<'blame'>): Blame {
  const { remaining, result } = jobsOf(studio).result(stored);
  const now = relocate(workspace, stored.job.agent, stored.about.bundle, result?.culprits ?? []);
  const culprits = result?.culprits.map((culprit, at) => ({ ...culprit, ...now?.[at] })) ?? [];
  return { ...stored.job, ...stored.about, remaining, result: result && { ...result, culprits }, lapsed: now === null };
}

export async function readBlame(studio: Studio, id: string): Promise<Blame> {
  return blameView(studio, await workspaceOf(studio).load(), jobsOf(studio).get(id, 'blame'));
}

export function latestOfEachCell(blames: StoredJob<'blame'>[], perModel = false): StoredJob<'blame'>[] {
  const keyOf = ({ about, job }: StoredJob<'blame'>) => [about.bundle, about.suite, perModel && job.model].join(' ');
  return [...Map.groupBy(blames, keyOf).values()].flatMap((cell) => cell.slice(0, 1));
}

export async function blamesOf(studio: Studio, agent: string): Promise<Blame[]> {
  const workspace = await workspaceOf(studio).load();
  return latestOfEachCell(jobsOf(studio).list('blame', agent), true).map((stored) =>
    blameView(studio, workspace, stored),
  );
}
