import { existsSync } from 'node:fs';
import { hashJson } from '#runtime/base/hash.ts';
import type { Finding } from '#shared/conflicts/finding.ts';
import { plural } from '#shared/format.ts';
import { AGENT_SUITE_ID, SYSTEM_ID } from '#shared/workspace/ids.ts';
import { suitePath } from '#shared/workspace/object-kinds.ts';
import { databasePath } from '../store/database.ts';
import type { Studio } from '../studio/studio.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import { blameView, latestOfEachCell } from './blame/blames.ts';
import { placeOf } from './blame/parts.ts';
import { suiteRef } from './draft.ts';
import { pointsOf } from './reasons.ts';
import { jobsOf } from './store/jobs.ts';

/** The culprits of each cell's latest finished blame, for as long as their text and the pairing stand. */
export async function measuredFindings(studio: Studio): Promise<Finding[]> {
  if (!existsSync(databasePath(studio.root))) return [];
  const workspace = await workspaceOf(studio).load();
  return workspace.agents.flatMap((agent) => {
    const isUsed = (id: string) =>
      id === SYSTEM_ID || id === AGENT_SUITE_ID || agent.bundles.some(({ use }) => use === id);
    const finished = jobsOf(studio)
      .list('blame', agent.id)
      .filter(
        ({ job, about }) => job.status === 'completed' && !job.dryRun && isUsed(about.bundle) && isUsed(about.suite),
      );
    return latestOfEachCell(finished).flatMap((stored): Finding[] => {
      const { bundle, suite, model, result, lapsed } = blameView(studio, workspace, stored);
      const [first, ...others] = result?.culprits ?? [];
      if (!first || lapsed) return [];
      const victim = workspace.bundles.find(({ id }) => id === suite)?.name ?? agent.name;
      const subject =
        others.length > 0 ? `Together, these ${others.length + 1} parts cost` : `This ${first.kind} costs`;
      const [most, least] = first.interval.map((end) => Math.round(-end * 100));
      return [
        {
          id: hashJson(['measured', agent.id, suite, [first, ...others].map(({ text }) => text)]).slice(0, 16),
          severity: 'conflict',
          kind: 'measured',
          source: 'measured',
          agents: [agent.id],
          message: `${subject} ${victim} ${pointsOf(first.effect)} (95% interval ${least} to ${most}, ${plural(first.cases, 'case')}, ${model}).`,
          places: [first, ...others].map((culprit) => placeOf(culprit, bundle)),
          harmedSuite: {
            file: suitePath(suiteRef(agent.id, suite)),
            line: 1,
            column: 1,
            text: victim,
            origin: suite === AGENT_SUITE_ID ? SYSTEM_ID : suite,
          },
        },
      ];
    });
  });
}
