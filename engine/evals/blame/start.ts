import { type ResolvedConfig } from '#shared/config/resolve.ts';
import { StudioError } from '#shared/errors.ts';
import type { BlameRequest } from '#shared/evals/blame.ts';
import { LEAST_BROKEN } from '#shared/evals/harms.ts';
import type { JobOptions } from '#shared/evals/run.ts';
import { SYSTEM_ID } from '#shared/workspace/ids.ts';
import type { Studio } from '../../studio/studio.ts';
import { namesOf, readDraft, suitesOf } from '../draft.ts';
import { freezeSubject, type Prepared, prepareJob } from '../run/launch.ts';
import type { FrozenSuite, StoredJob } from '../store/job-types.ts';
import { jobsOf } from '../store/jobs.ts';
import { readRun } from '../views.ts';
import { readBlame } from './blames.ts';
import { planFix } from './fix.ts';
import { partsOf, promptParts } from './parts.ts';
import { subjectConfig } from '#shared/evals/subjects.ts';
import { modelConfigs } from '#shared/workflows/config.ts';

/** The cases that the run found to be repaired by leaving out this bundle alone, by their places in the suite now. */
function brokenCases(
  studio: Studio,
  run: StoredJob<'eval'>,
  bundle: string,
  { id, cases }: FrozenSuite,
): number[] | undefined {
  const cell = jobsOf(studio)
    .result(run)
    .effects.find(({ removed, suite }) => removed === bundle && suite === id);
  const places = cases.flatMap((testCase, at) => (cell?.broken?.cases.includes(testCase.id) ? at : []));
  return places.length >= LEAST_BROKEN ? places : undefined;
}

export function requireOrigin(config: ResolvedConfig, bundle: string): void {
  const origins = [SYSTEM_ID, ...new Set(config.bundles.map(({ id }) => id))];
  if (!origins.includes(bundle))
    throw new StudioError('invalid', `${config.name} has no bundle “${bundle}”. It has: ${origins.join(', ')}.`);
}

export function requireSuite(config: ResolvedConfig, suites: FrozenSuite[], suite: string): FrozenSuite {
  const found = suites.find(({ id }) => id === suite);
  if (found) return found;
  const known = suites.map(({ id }) => id).join(', ') || 'none';
  throw new StudioError('invalid', `${config.name} has no suite “${suite}” with cases. It has: ${known}.`);
}

/** A harm is explained and mended on the model that it was found on: that of this run, or else of the agent's latest. */
export async function chosenRun(studio: Studio, config: ResolvedConfig, id: string | undefined) {
  const jobs = jobsOf(studio);
  const run = id ? jobs.find(id, 'eval') : jobs.list('eval', config.agent, 1)[0];
  // A saved result is not in the history.
  const { model, reasoning } = run?.job ?? (id ? await readRun(studio, id) : config);
  return { run, subject: await freezeSubject(studio, { ...config, reasoning }, model) };
}

export async function prepareBlame(studio: Studio, request: BlameRequest): Promise<Prepared<'blame'>> {
  const { agent, bundle, suite } = request;
  const draft = await readDraft(studio, agent);
  const { workspace, config } = draft;
  requireOrigin(config, bundle);
  const suites = [requireSuite(config, suitesOf(draft), suite)];
  const { run, subject } = await chosenRun(studio, config, request.run);
  const subjects = [subject];
  const broken =
    run && suites[0] && run.job.model === subjects[0]?.model.ref
      ? brokenCases(studio, run, bundle, suites[0])
      : undefined;
  const task = { kind: 'blame', bundle, parts: [], broken } satisfies Prepared['rig']['spec']['task'];
  const prepared = await prepareJob(studio, { workspace, subjects, suites, names: namesOf(config), task }, request);
  // An MCP server's tools are known only now that it runs.
  const tools = prepared.rig.subjects[0]?.agent.variant().bundles.find(({ id }) => id === bundle)?.tools ?? [];
  const toolNames = tools.map(({ name }) => name);
  const agents = modelConfigs(config).map((step) => step.agent);
  const parts =
    config.workflow && bundle === SYSTEM_ID
      ? promptParts(workspace, agents)
      : partsOf(workspace, agent, bundle, toolNames);
  prepared.rig.spec = { ...prepared.rig.spec, task: { ...task, parts } };
  if (parts.length === 0)
    prepared.problems.push({ severity: 'error', message: `“${bundle}” has no sentences or tools to blame.` });
  return { ...prepared, about: { bundle, suite, parts } };
}

/** Runs every suite before and after, since a changed prompt reaches them all. The next eval reuses these trials. */
export async function prepareFix(
  studio: Studio,
  request: JobOptions & { blame: string; replacements: string[] },
): Promise<Prepared<'fix'>> {
  const blame = await readBlame(studio, request.blame);
  const draft = await readDraft(studio, blame.agent);
  const { workspace, config } = draft;
  const fixed = subjectConfig({ ...workspace, ...planFix(workspace, blame, request.replacements).source }, blame.agent);
  const onBlamedModel = (each: ResolvedConfig) =>
    freezeSubject(studio, { ...each, reasoning: blame.reasoning }, blame.model);
  const subjects = [await onBlamedModel(config), await onBlamedModel(fixed)];
  const suites = suitesOf(draft).sort((a, b) => Number(b.id === blame.suite) - Number(a.id === blame.suite));
  const task = { kind: 'fix', trials: 2 } as const;
  const prepared = await prepareJob(studio, { workspace, subjects, suites, names: namesOf(config), task }, request);
  return { ...prepared, about: { blame: blame.id, replacements: request.replacements } };
}
