import { hashOf } from '#runtime/base/hash.ts';
import { localDate } from '#shared/config/date.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import { capFor, capProblem } from '#runtime/models/spending.ts';
import type { ResolvedConfig } from '#shared/config/resolve.ts';
import { StudioError } from '#shared/errors.ts';
import type { Estimate, JobOptions, PreflightProblem } from '#shared/evals/run.ts';
import { type Cap, type EvalJobKind, isActive } from '#shared/jobs/job.ts';
import { guardFaults } from '#shared/tools/guard-faults.ts';
import { DEFAULT_MODEL, type Reasoning } from '#shared/workspace/agent.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import type { RunningJob } from '../../jobs/control.ts';
import { frozenModel, type FrozenModel } from '../../jobs/frozen-model.ts';
import { resumeWith, type Resumption, startJob } from '../../jobs/start.ts';
import type { Studio } from '../../studio/studio.ts';
import { freezeConfig } from '../../workspace/freeze.ts';
import { chooseUsersModel } from '../../workspace/users-model.ts';
import { defaultModelOf, needsJudge, suiteRef } from '../draft.ts';
import { caseProblems } from '../preflight.ts';
import type { About, FrozenSuite, JobSpec, Subject, Task } from '../store/job-types.ts';
import { jobsOf } from '../store/jobs.ts';
import { trialsOf } from '../store/trials.ts';
import { Execution } from './execution.ts';
import { forecastOf } from './forecast.ts';
import { Rig } from './rig.ts';
import { agentConfigs, mapSteps, modelConfigs } from '#shared/workflows/config.ts';

/** A job that is frozen and checked, and has cost nothing yet. Launch it or close its rig. */
export interface Prepared<K extends EvalJobKind = EvalJobKind> {
  agent: string;
  rig: Rig;
  about: About[K];
  cap?: Cap;
  problems: PreflightProblem[];
}

/** A run that passes midnight keeps its date, and a trial of another date is another trial. */
export function withDateFixed(config: ResolvedConfig): ResolvedConfig {
  const dated = (own: ResolvedConfig) => (own.today === true ? { ...own, today: localDate() } : own);
  return mapSteps(dated(config), dated);
}

export async function freezeSubject(
  studio: Studio,
  config: ResolvedConfig,
  model?: string,
  reasoning?: Reasoning,
  files = studio,
): Promise<Subject> {
  return withModels(studio, await freezeConfig(studio, withDateFixed(config), files), model, reasoning);
}

export async function withModels(
  studio: Studio,
  snapshot: Subject['snapshot'],
  model?: string,
  reasoning?: Reasoning,
): Promise<Subject> {
  const { config } = snapshot;
  // To ask for the model that stands for a workflow is to ask for its steps' own.
  const usual = config.model === DEFAULT_MODEL ? defaultModelOf(studio) : config.model;
  const other = config.workflow && (model === usual || model === config.model) ? undefined : model;
  const freeze = async (own: ResolvedConfig) =>
    frozenModel(await chooseModel(studio.host, other ?? own.model, reasoning ?? own.reasoning));
  if (!config.workflow) return { snapshot, model: await freeze(config) };

  const steps = await Promise.all(
    agentConfigs(config.workflow).map(async ([id, step]) => ({ id, step, frozen: await freeze(step) })),
  );
  // One step on Dry run makes a dry run. A workflow that calls no model is measured for real whichever is set.
  const lead = steps.find(({ frozen }) => frozen.dryRun) ?? steps.find(({ step }) => step.model === config.model);
  return {
    snapshot,
    model: lead?.frozen ?? { ...(await freeze(config)), dryRun: false },
    stepModels: Object.fromEntries(steps.map(({ id, frozen }) => [id, frozen])),
  };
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

/** Undefined when no case has a simulated user. */
export async function freezeUser(
  studio: Studio,
  { workspace, subjects, suites }: Omit<Outline, 'names' | 'task'>,
): Promise<FrozenModel | undefined> {
  if (!suites.some(({ cases }) => cases.some(({ user }) => user))) return undefined;
  return frozenModel(
    await chooseUsersModel(
      studio,
      workspace,
      subjects.every(({ model }) => model.dryRun),
    ),
  );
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
  const { concurrency, fresh, maxAgeDays, cap } = request;
  const judge = await freezeJudge(studio, outline);
  const user = await freezeUser(studio, outline);
  const spec: JobSpec = { subjects, suites, judge, user, names, task, options: { concurrency, fresh, maxAgeDays } };
  const rig = await Rig.open(studio, spec);

  const agent = subjects[0]?.snapshot.config.agent ?? '';
  const unkept = capProblem(capFor(studio.host, cap, rig.models()), rig.models());
  const problems: PreflightProblem[] = unkept ? [{ severity: 'error', message: unkept }] : [];
  for (const { id, cases, of } of suites) {
    const users = rig.subjects.filter((_, at) => !of || at === of.subject);
    const tools = new Set(
      users
        .map((subject) => subject.agent.variant())
        .flatMap(({ toolNames, studioTools }) => [...Object.values(toolNames).flat(), ...Object.keys(studioTools)]),
    );
    const ref = suiteRef(users[0]?.agent.snapshot.config.agent ?? agent, of?.suite ?? id);
    const worlds = users.map(({ world }) => world);
    problems.push(...(await caseProblems(workspace, ref, cases, (name) => tools.has(name), worlds)));
  }
  const noJudge =
    'No model is set up as the judge, so trials that need one will be unscored. Choose a judge or a default model.';
  const guards = new Set(
    subjects
      .flatMap(({ snapshot }) => modelConfigs(snapshot.config).flatMap(({ bundles }) => guardFaults(bundles)))
      .map(({ message }) => message),
  );
  const warnings = [...(isJudged(outline) && !judge ? [noJudge] : []), ...guards, ...rig.notices()];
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

export async function launch(studio: Studio, { agent, rig, about, cap, problems }: Prepared): Promise<RunningJob> {
  const errors = problems.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    await rig.close();
    throw new StudioError('invalid', errors.map(({ message }) => message).join('\n'));
  }
  const { spec } = rig;
  const tools = rig.subjects.map((subject) => subject.agent.variant().identity);
  const purpose = hashOf(JSON.stringify([{ ...spec, options: { ...spec.options, concurrency: 0 } }, about, tools]));
  return startJob(studio, { kind: spec.task.kind, agent, about, spec, cap, purpose }, new Execution(studio, rig));
}

/** With `retryErrors`, a run that has ended makes its errored and unscored trials again. */
export function resumeJob(
  studio: Studio,
  id: string,
  { cap, concurrency, retryErrors }: Pick<Resumption, 'cap'> & { concurrency?: number; retryErrors?: boolean } = {},
): Promise<RunningJob> {
  const resumption: Resumption = {
    cap,
    ...(retryErrors && { from: (status) => !isActive(status) && status !== 'cancelled' }),
    onClaim({ halt }) {
      // The errors that stopped a run are the provider's outage, so going on means making them again.
      if (halt?.cause === 'provider') trialsOf(studio).forgetOutage(id);
      for (const outcome of retryErrors ? (['error', 'unscored'] as const) : []) trialsOf(studio).forget(id, outcome);
    },
  };
  return resumeWith(studio, id, resumption, async () => {
    const spec = jobsOf(studio).spec(id);
    const options = { ...spec.options, ...(concurrency && { concurrency }) };
    return new Execution(studio, await Rig.open(studio, { ...spec, options }));
  });
}
