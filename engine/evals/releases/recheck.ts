import type { EvalRun, JobOptions } from '#shared/evals/run.ts';
import type { Studio } from '../../studio/studio.ts';
import { commandFilesOf } from '../fingerprint.ts';
import type { Prepared } from '../run/launch.ts';
import { Rig } from '../run/rig.ts';
import { jobsOf } from '../store/jobs.ts';
import { foundBy } from './freshness.ts';

/** The run's own frozen config, cases and judge, with no trial reused. */
export async function prepareRecheck(
  studio: Studio,
  run: EvalRun,
  { cap, concurrency }: JobOptions,
): Promise<Prepared<'recheck'>> {
  const spec = jobsOf(studio).spec(run.id);
  const [subject] = spec.subjects;
  const commandFiles = subject ? await commandFilesOf(studio, subject.snapshot.config) : '';
  const task = { kind: 'recheck', expected: foundBy(studio, run) } as const;
  const options = { fresh: true, concurrency: concurrency ?? spec.options.concurrency };
  const rig = await Rig.open(studio, { ...spec, task, options });
  return { agent: run.agent, rig, cap, about: { run: run.id, commandFiles }, problems: [] };
}
