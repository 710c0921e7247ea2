import { existsSync } from 'node:fs';
import type { Release } from '#shared/evals/release.ts';
import type { CheckResult } from '#shared/evals/trial.ts';
import { listSome, plural } from '#shared/format.ts';
import { databasePath } from '../../store/database.ts';
import type { Studio } from '../../studio/studio.ts';
import { WHOLE } from '../plans/trials.ts';
import { jobsOf } from '../store/jobs.ts';
import { decisionsOf, trialsOf } from '../store/trials.ts';
import { readRun } from '../views.ts';

const LISTED_CASES = 3;

/** What people have decided since a release, if it takes away a pass that the release rests on. */
export async function doubtAbout(studio: Studio, { agent, run, date }: Release): Promise<string | undefined> {
  const keys = existsSync(databasePath(studio.root)) ? decisionsOf(studio).keysSince(Date.parse(date)) : new Set();
  if (keys.size === 0) return undefined;
  const isNews = ({ review }: CheckResult) => !!review && keys.has(review.key) && review.person !== review.judge;
  const jobs = jobsOf(studio);
  const rechecks = jobs.list('recheck', agent).filter(({ about }) => about.run === run.id);
  const changed = [run.id, ...rechecks.map(({ job }) => job.id)]
    .flatMap((job) => trialsOf(studio).mentioning(job, '"review":'))
    .filter(({ checks }) => checks.some(isNews));
  if (changed.length === 0 || !jobs.find(run.id)) return undefined;

  const { suites } = jobs.spec(run.id);
  const lost = changed
    .filter(({ variant, outcome }) => variant === WHOLE && outcome !== 'pass')
    .filter(({ checks }) => checks.every((check) => check.status === 'pass' || isNews(check)))
    .flatMap((trial) => suites.find(({ id }) => id === trial.suite)?.cases[trial.case] ?? []);
  const ids = [...new Set(lost)].map(({ id }) => id);
  const { gate } = await readRun(studio, run.id);
  const doubts = [
    ids.length > 0 &&
      `Review has since gone against ${plural(ids.length, 'case')} that it rests on: ${listSome(ids, LISTED_CASES)}.`,
    gate && gate.verdict !== 'pass' && `Its run no longer passes. ${gate.sentence}`,
  ];
  return doubts.filter(Boolean).join(' ') || undefined;
}
