import { Disk } from '#runtime/base/disk.ts';
import { releasedContent } from '#runtime/release/data.ts';
import { dataInUtf8 } from '#runtime/release/encodings.ts';
import { StudioError } from '#shared/errors.ts';
import type { Release } from '#shared/evals/release.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { blobsOf } from '../../store/stored-blobs.ts';
import type { Studio } from '../../studio/studio.ts';
import { workspaceOf } from '../../workspace/workspace.ts';
import { namesOf, suiteRef } from '../draft.ts';
import { type Prepared, prepareJob, withDateFixed, withModels } from '../run/launch.ts';
import { releasedScores } from './files.ts';
import { mean } from '../statistics/intervals.ts';

/**
 * A release on fresh trials, against the scores that it was released with. The draft plays no part but for
 * its cases, of which a release keeps only hashes: those that were edited since are left out.
 */
export async function prepareDriftCheck(studio: Studio, release: Release, cap: Cap): Promise<Prepared<'recheck'>> {
  const { agent } = release;
  const files = workspaceOf(studio);
  const measured = [];
  for (const { bundle: id, threshold } of release.suites) {
    const all = (await files.suite(suiteRef(agent, id)))?.cases ?? [];
    const [known] = releasedScores(release, [{ id, threshold, cases: all }], { judge: false, user: false }).suites;
    const cases = all.filter((_, at) => known?.scores[at] !== null);
    const scores = known?.scores.filter((score) => score !== null) ?? [];
    // A shortfall that was waived, or that comes of the cases left out, is no drift.
    if (cases.length > 0)
      measured.push({ id, cases, scores, threshold: (mean(scores) ?? 0) < threshold ? 0 : threshold });
  }
  if (measured.length === 0) {
    throw new StudioError(
      'invalid',
      `Every case has changed since release ${release.number}, so none can be compared.`,
    );
  }

  const [disk, blobs] = [new Disk(studio.root), blobsOf(studio)];
  for (const [path, hash] of Object.entries(release.data)) blobs.put(releasedContent(disk, path, hash));
  const config = withDateFixed({ ...release.config, agent });
  const workspace = await files.load();
  const expected = { suites: measured.map(({ cases, ...suite }) => suite), answeredBy: release.answeredBy ?? [] };
  const outline = {
    workspace: { ...workspace, judge: release.judge ?? workspace.judge, user: release.user ?? workspace.user },
    subjects: [await withModels(studio, { config, data: dataInUtf8(release, blobs, undefined) })],
    suites: measured.map(({ scores, ...suite }) => suite),
    names: namesOf(config),
    task: { kind: 'recheck', expected } as const,
  };
  const drift = {
    release: release.number,
    compared: measured.flatMap(({ cases }) => cases).length,
    released: release.suites.flatMap(({ cases }) => cases).length,
  };
  const about = { run: `release ${release.number}`, commandFiles: '', drift };
  return { ...(await prepareJob(studio, outline, { fresh: true, cap })), about };
}
