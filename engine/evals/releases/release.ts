import { VERSION } from '#runtime/base/package.ts';
import { StudioError } from '#shared/errors.ts';
import { type Release, RELEASE_FORMAT } from '#shared/evals/release.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { authoredOf, readDraft } from '../draft.ts';
import { range, WHOLE } from '../plans/trials.ts';
import { caseScore } from '../statistics/paired.ts';
import { jobsOf } from '../store/jobs.ts';
import { trialsOf } from '../store/trials.ts';
import { latestRun } from '../views.ts';
import { carriedFiles } from './carried-files.ts';
import { caseHash, releaseNumbers } from './files.ts';

/** The release was refused. `failed` tells a failed gate from one that is merely open. */
export class NotReleasable extends StudioError {
  readonly failed: boolean;

  constructor(message: string, failed = false) {
    super('refused', message);
    this.failed = failed;
  }
}

/** Freezes what the agent's latest run measured, if that is still the config and it passed. */
export async function makeRelease(
  studio: Studio,
  agent: string,
  note?: string,
): Promise<{ number: number; path: string }> {
  const draft = await readDraft(studio, agent);
  const run = await latestRun(studio, agent);
  if (!run) throw new NotReleasable(`${draft.config.name} has not been evaluated. Run its evals first.`);
  if (run.releaseBlock)
    throw new NotReleasable(run.releaseBlock, run.gate?.verdict === 'fail' && run.stale.length === 0);

  const {
    subjects: [subject],
    judge,
    suites,
  } = jobsOf(studio).spec(run.id);
  if (!subject) throw new NotReleasable('The run holds no config. Run the evals again.');
  const number = ((await releaseNumbers(studio, agent))[0] ?? 0) + 1;
  const { programs, edits } = carriedFiles(studio, subject.snapshot);
  const release: Release = {
    format: RELEASE_FORMAT,
    agent,
    number,
    date: new Date().toISOString(),
    version: VERSION,
    note: note?.trim() || undefined,
    config: { ...draft.config, model: subject.model.ref },
    judge: judge?.ref,
    settings: subject.model.settings,
    modelFacts: subject.model.facts,
    data: subject.snapshot.data,
    programs,
    authored: authoredOf(draft.workspace, draft.config),
    waivers: run.gate?.reasons.flatMap(({ waiver }) => waiver ?? []) ?? [],
    run: { id: run.id, plan: run.plan },
    suites: suites.map(({ id, threshold, cases }) => {
      const arm = trialsOf(studio).briefLog(run.id, id, [WHOLE]).arm(WHOLE, id, range(cases.length));
      return {
        bundle: id,
        threshold,
        score: run.suites.find(({ bundle }) => bundle === id)?.score ?? null,
        cases: cases.map((testCase, at) => ({
          id: testCase.id,
          hash: caseHash(testCase),
          score: caseScore(arm[at] ?? []),
        })),
      };
    }),
  };
  const path = paths.release(agent, number);
  const content = `${JSON.stringify(release, null, 2)}\n`;
  await workspaceOf(studio).edit(`Release ${draft.config.name}`, [
    ...edits,
    { op: 'write-file', path, content, base: null },
  ]);
  studio.host.changed('evals');
  return { number, path };
}
