import type { Job } from '#shared/jobs/job.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import { modelsSettingsOf } from '#runtime/models/settings.ts';
import { targetOf } from '#runtime/models/target.ts';
import type { ResolvedConfig } from '#shared/config/resolve.ts';
import type { EvalRun } from '#shared/evals/run.ts';
import { plural } from '#shared/format.ts';
import type { FrozenModel } from '../../jobs/frozen-model.ts';
import type { Studio } from '../../studio/studio.ts';
import { commandFilesOf } from '../fingerprint.ts';
import type { Expectation } from '../plans/recheck.ts';
import { range, WHOLE } from '../plans/trials.ts';
import { caseScore } from '../statistics/paired.ts';
import { answeringModels } from '../statistics/suites.ts';
import { jobsOf, latestRecheck } from '../store/jobs.ts';
import { trialsOf } from '../store/trials.ts';

const DAY_MS = 86_400_000;

/** By its start, since a job that was resumed or retried keeps its first trials. */
export const isRecent = ({ startedAt }: Job) => Date.now() - startedAt < DAY_MS;

/** Why the run's own trials cannot vouch for how the agent answers now, or null. */
export async function reasonToRecheck(studio: Studio, run: EvalRun, config: ResolvedConfig): Promise<string | null> {
  const commandFiles = await commandFilesOf(studio, config);
  const recheck = latestRecheck(studio, run);
  const jobs = jobsOf(studio);
  if (
    recheck?.outcome === 'agrees' &&
    isRecent(recheck) &&
    jobs.get(recheck.id, 'recheck').about.commandFiles === commandFiles
  )
    return null;
  if (recheck) return 'No fresh trials have borne this run out yet.';
  if (run.usage.reused > 0) return `This run reused ${plural(run.usage.reused, 'stored trial')}.`;
  if (!isRecent(run)) return 'This run is more than a day old.';
  const then = jobs.get(run.id, 'eval').about.commandFiles;
  if (then === undefined) return 'An earlier version of the studio made this run.';
  return then === commandFiles ? null : 'Files that a command can read have changed since this run began.';
}

/** Another server may have a model of the same name. A model that cannot be reached from here is not another one. */
export async function otherModelProblem({ host }: Studio, tested: FrozenModel): Promise<string | null> {
  const advice = 'Run the evals on the model that is to be released.';
  const target = await Promise.try(() => targetOf(host, modelsSettingsOf(host).read(), tested.ref)).catch(() => null);
  if (target?.kind === 'remote' && tested.endpoint && target.connection.baseUrl !== tested.endpoint)
    return `This run tested ${tested.ref} at ${tested.endpoint}, not at ${target.connection.baseUrl}. ${advice}`;
  const now = target && (await chooseModel(host, tested.ref, tested.reasoning).catch(() => null));
  return now && now.identity !== tested.identity
    ? `The endpoint, file or settings behind ${tested.ref} are not those that this run tested. ${advice}`
    : null;
}

/** Each case's score on the whole config, and the model that gave it. */
export function foundBy(studio: Studio, run: EvalRun): Expectation {
  const log = trialsOf(studio).log(run.id);
  const { suites } = jobsOf(studio).spec(run.id);
  const isWaived = (suite: string) => run.gate?.reasons.some(({ id }) => id === `threshold:${suite}`);
  return {
    suites: suites.map(({ id, threshold, cases }) => ({
      id,
      threshold: isWaived(id) ? 0 : threshold,
      scores: log.arm(WHOLE, id, range(cases.length)).map(caseScore),
    })),
    answeredBy: answeringModels(suites.flatMap(({ id }) => log.all(WHOLE, id))),
  };
}
