import { existsSync } from 'node:fs';
import type { Release } from '#shared/evals/release.ts';
import { listSome, plural } from '#shared/format.ts';
import { databasePath } from '../../store/database.ts';
import type { Studio } from '../../studio/studio.ts';
import { WHOLE } from '../plans/trials.ts';
import { jobsOf } from '../store/jobs.ts';
import { decisionsOf, trialsOf } from '../store/trials.ts';
import { readRun } from '../views.ts';

const LISTED_CASES = 3;

/** What people have decided since a release, if it takes away a pass that the release rests on. */
export async function doubtAbout(studio: Studio, { run, date }: Release): Promise<string | undefined> {
  const keys = existsSync(databasePath(studio.root)) ? decisionsOf(studio).keysSince(Date.parse(date)) : new Set();
  if (keys.size === 0) return undefined;
  const changed = trialsOf(studio)
    .mentioning(run.id, '"review":')
    .filter(({ checks }) =>
      checks.some(({ review }) => review && keys.has(review.key) && review.person !== review.judge),
    );
  if (changed.length === 0) return undefined;
  const { suites } = jobsOf(studio).spec(run.id);
  const lost = changed.filter(
    ({ variant, checks }) =>
      variant === WHOLE &&
      checks.every(({ status, review }) => status === 'pass' || (review && keys.has(review.key))) &&
      checks.some(({ status }) => status !== 'pass'),
  );
  const cases = [
    ...new Set(lost.flatMap((trial) => suites.find(({ id }) => id === trial.suite)?.cases[trial.case] ?? [])),
  ];
  const { gate } = await readRun(studio, run.id);
  const doubts = [
    cases.length > 0 &&
      `Review has since gone against ${plural(cases.length, 'case')} that it rests on: ${listSome(
        cases.map(({ id }) => id),
        LISTED_CASES,
      )}.`,
    gate && gate.verdict !== 'pass' && `After review, its run no longer passes. ${gate.sentence}`,
  ];
  return doubts.filter(Boolean).join(' ') || undefined;
}
