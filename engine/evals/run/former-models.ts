import type { Studio } from '../../studio/studio.ts';
import { meaningOf } from '../procedure.ts';
import { answeringModels } from '../statistics/suites.ts';
import type { JobSpec } from '../store/job-types.ts';
import { tracesOf, trialsOf } from '../store/trials.ts';

/**
 * A model's name can come to mean another model. When this job's own calls show that, the trials that it took over
 * from the former one are forgotten, to be made again. True if there were any.
 */
export function dropTrialsOfFormerModels(studio: Studio, job: string, spec: JobSpec): boolean {
  const { trials, reused } = trialsOf(studio).counts(job);
  if (reused === 0 || reused === trials) return false;
  const byModel = Map.groupBy(
    trialsOf(studio).all(job),
    ({ variant }) => spec.subjects[meaningOf(spec, variant).subject]?.model.identity ?? '',
  );
  const outdated = [...byModel.values()].flatMap((own) => {
    const current = answeringModels(own.filter((trial) => !trial.reused));
    const isFormer = (name: string) => current.length > 0 && !current.includes(name);
    return own.filter((trial) => trial.reused && answeringModels([trial]).some(isFormer));
  });
  for (const { id, trace } of outdated) {
    tracesOf(studio).retire(trace);
    trialsOf(studio).remove(id);
  }
  return outdated.length > 0;
}
