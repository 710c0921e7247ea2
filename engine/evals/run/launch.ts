import { chooseModel } from '#runtime/models/choose.ts';
import type { ResolvedConfig } from '#shared/config/resolve.ts';
import { StudioError } from '#shared/errors.ts';
import {
  type Cap,
  type Estimate,
  isActive,
  isResumable,
  type JobKind,
  type JobOptions,
  type PreflightProblem,
} from '#shared/evals/run.ts';
import { DEFAULT_MODEL, type Reasoning } from '#shared/workspace/agent.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import type { Studio } from '../../studio/studio.ts';
import { freezeConfig } from '../../workspace/freeze.ts';
import { needsJudge, suiteRef } from '../draft.ts';
import { TrialLog } from '../plans/trials.ts';
import { caseProblems } from '../preflight.ts';
import { procedureOf } from '../procedure.ts';
import type { About, FrozenModel, FrozenSuite, JobSpec, Subject, Task } from '../store/job-types.ts';
import { initialState, jobsOf, stateOf } from '../store/jobs.ts';
import { newOwner } from '../store/owner.ts';
import { trialsOf } from '../store/trials.ts';
import type { RunningJob } from './control.ts';
import { Execution } from './execution.ts';
import { forecastOf, TYPICAL_USAGE } from './forecast.ts';
import { frozenModel, Rig } from './rig.ts';

/** A job that is frozen and checked, and has cost nothing yet. Launch it or close its rig. */
export interface Prepared<K extends JobKind = JobKind> {
  agent: string;
  rig: Rig;
  about: About[K];
  cap: Cap | null;
  problems: PreflightProblem[];
}

export async function freezeSubject(
  studio: Studio,
  config: ResolvedConfig,
  model?: string,
  reasoning?: Reasoning,
): Promise<Subject> {
  const chosen = await chooseModel(studio.host, model ?? config.model, reasoning ?? config.reasoning);
  return { snapshot: await freezeConfig(studio, config), model: frozenModel(chosen) };
}

function capProblems({ subjects, judge }: Rig, cap: Cap | null): PreflightProblem[] {
  const unpriced = [...subjects.map(({ model }) => model), judge].find(
    (model) => model?.costOf(TYPICAL_USAGE) === null,
  );
  if (cap?.cost === undefined || !unpriced) return [];
  return [
    {
      severity: 'error',
      message: `${unpriced.ref} has no known price, so a cap in dollars cannot be kept. Cap the tokens instead.`,
    },
  ];
}

/** Null when no case needs one, or there is no real model to be one. */
export async function freezeJudge(
  studio: Studio,
  { workspace, subjects, suites }: Omit<Outline, 'names' | 'task'>,
): Promise<FrozenModel | null> {
  if (!isJudged({ subjects, suites })) return null;
  const chosen = await chooseModel(studio.host, workspace.judge ?? DEFAULT_MODEL);
  return chosen.isDryRun ? null : frozenModel(chosen);
}

function isJudged({ subjects, suites }: Pick<Outline, 'subjects' | 'suites'>): boolean {
  return suites.some(({ cases }) => needsJudge(cases)) && subjects.some(({ model }) => !model.dryRun);
}

interface Outline {
  workspace: Workspace;
  subjects: Subject[];
  suites: FrozenSuite[];
  names: Record<string, string>;
  task: Task;
}

/** Chooses the judge, loads the tools and checks every case against them. */
export async function prepareJob(
  studio: Studio,
  outline: Outline,
  request: JobOptions,
): Promise<Omit<Prepared, 'about'>> {
  const { workspace, subjects, suites, names, task } = outline;
  const { concurrency, fresh, maxAgeDays, cap = null } = request;
  const judge = await freezeJudge(studio, outline);
  const spec: JobSpec = { subjects, suites, judge, names, task, options: { concurrency, fresh, maxAgeDays } };
  const rig = await Rig.open(studio, spec);

  const agent = subjects[0]?.snapshot.config.agent ?? '';
  const variants = rig.subjects.map((subject) => subject.agent.variant());
  const tools = new Set(
    variants.flatMap(({ toolNames, studioTools }) => [...Object.values(toolNames).flat(), ...Object.keys(studioTools)]),
  );
  const problems = capProblems(rig, cap);
  for (const { id, cases } of suites) {
    problems.push(...(await caseProblems(workspace, suiteRef(agent, id), cases, (name) => tools.has(name))));
  }
  const noJudge =
    'No model is set up as the judge, so trials that need one will be unscored. Choose a judge or a default model.';
  const warnings = [...(isJudged(outline) && !judge ? [noJudge] : []), ...rig.notices()];
  problems.push(...warnings.map((message) => ({ severity: 'warning' as const, message })));
  return { agent, rig, cap, problems };
}

export async function estimate(studio: Studio, preparing: Promise<Prepared>): Promise<Estimate> {
  let prepared: Prepared | undefined;
  try {
    prepared = await preparing;
    return { problems: prepared.problems, forecast: forecastOf(studio, prepared.rig) };
  } catch (error) {
    if (!(error instanceof StudioError)) throw error;
    return { problems: [{ severity: 'error', message: error.message }], forecast: null };
  } finally {
    await prepared?.rig.close();
  }
}

function refuseErrors(problems: PreflightProblem[]): void {
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new StudioError('invalid', errors.map(({ message }) => message).join('\n'));
}

/** Hands the rig to an execution, or closes it. */
async function execute(rig: Rig, begin: (owner: string) => RunningJob): Promise<RunningJob> {
  try {
    const running = begin(newOwner());
    // Whoever waits for the job is told of a failure. When nobody does, it shows as interrupted.
    running.done.catch(() => {});
    return running;
  } catch (error) {
    await rig.close();
    throw error;
  }
}

export function launch(studio: Studio, { agent, rig, about, cap, problems }: Prepared): Promise<RunningJob> {
  return execute(rig, (owner) => {
    refuseErrors(problems);
    const state = initialState(rig.spec, cap);
    const id = jobsOf(studio).create(
      agent,
      rig.spec,
      about,
      state,
      procedureOf(rig.spec).summarise(new TrialLog(), false),
      owner,
    );
    return new Execution(studio, id, owner, rig, state);
  });
}

interface Resumption {
  /** Replaces the job's own; null lifts it. */
  cap?: Cap | null;
  concurrency?: number;
  retryErrors?: boolean;
}

/** Goes on from the frozen spec, whatever the workspace holds by now. */
export async function resumeJob(
  studio: Studio,
  id: string,
  { cap, concurrency, retryErrors }: Resumption = {},
): Promise<RunningJob> {
  const jobs = jobsOf(studio);
  if (!jobs.get(id).isLocal)
    throw new StudioError('refused', 'Another installation made this run, so it cannot go on here. Start a new one.');
  const spec = jobs.spec(id);
  const rig = await Rig.open(studio, { ...spec, options: { ...spec.options, ...(concurrency && { concurrency }) } });
  return execute(rig, (owner) => {
    refuseErrors(capProblems(rig, cap ?? null));
    const job = jobs.claim(
      id,
      owner,
      retryErrors ? (status) => !isActive(status) && status !== 'cancelled' : isResumable,
    );
    // The errors that stopped a run are the provider's outage, so going on means making them again.
    if (retryErrors || job.halt?.cause === 'provider') trialsOf(studio).forget(id, 'error');
    if (retryErrors) trialsOf(studio).forget(id, 'unscored');
    return new Execution(studio, id, owner, rig, { ...stateOf(job), cap: cap === undefined ? job.cap : cap });
  });
}
