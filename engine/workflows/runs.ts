import { basename } from 'node:path';
import { secretsOf } from '#runtime/host/secrets.ts';
import { chooseModel } from '#runtime/models/choose.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { Journal } from '#runtime/run/journal.ts';
import { agentSteps, snapshotWorkflow } from '#runtime/workflows/prepare.ts';
import { respond } from '#runtime/workflows/respond.ts';
import { StudioError } from '#shared/errors.ts';
import { listSome, shorten } from '#shared/format.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { asText } from '#shared/workflows/template.ts';
import { readInputs } from '#shared/workflows/typed-values.ts';
import type { WaitResponse } from '#shared/workflows/waits.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import type { RunningJob } from '../jobs/control.ts';
import { type Resumption, resumeWith, startJob } from '../jobs/start.ts';
import { blobsOf } from '../store/stored-blobs.ts';
import type { Studio } from '../studio/studio.ts';
import { type Upload, userMessage } from '../threads/contents.ts';
import { FileFault } from '../workspace/file-fault.ts';
import { freezeConfig } from '../workspace/freeze.ts';
import { workspaceOf } from '../workspace/workspace.ts';
import {
  addToInbox,
  findRun,
  inbox,
  jobSubject,
  type RunSpec,
  storedEvents,
  storeEvents,
  workflowJobs,
} from './store.ts';
import { workflowWork } from './work.ts';
import { paths } from '#shared/workspace/paths.ts';
import { requireTakeable, type SentEvent } from '#runtime/workflows/outside-events.ts';

const TITLE_LENGTH = 80;

export interface WorkflowStart extends Partial<Pick<RunSpec, 'inputs' | 'live' | 'context'>> {
  workflow: string;
  /** For the inputs of the type `files`. */
  files?: (Upload & { input: string })[];
  cap?: Cap;
}

/** Refuses one that is broken or has faults, with their lines. */
export function runnableWorkflow({ workflows, problems }: Workspace, id: string): Workflow {
  const own = problems.filter(({ object, place }) => object?.kind === 'workflow' && place.file === paths.workflow(id));
  if (own.length > 0) throw new FileFault(...own);
  const workflow = workflows.find((each) => each.id === id);
  if (workflow) return workflow;
  const known =
    listSome(
      workflows.map((each) => each.id),
      12,
    ) || 'none';
  throw new StudioError('not-found', `There is no workflow “${id}”. Workflows in this workspace: ${known}.`);
}

/** Steps with the same model share it. */
async function chooseModels(studio: Studio, wanted: RunSpec['models']) {
  const chosen = new Map<string, ChosenModel | { error: unknown }>();
  const models = new Map<string, ChosenModel | { error: unknown }>();
  for (const [step, { ref, reasoning }] of Object.entries(wanted)) {
    const key = `${ref} ${reasoning}`;
    const model =
      chosen.get(key) ?? (await chooseModel(studio.host, ref, reasoning).catch((error: unknown) => ({ error })));
    chosen.set(key, model);
    models.set(step, model);
  }
  secretsOf(studio.host).rememberKeys();
  return models;
}

/** Whatever can be known to fail does so here, before a first step. Later edits do not reach the run. */
export async function startWorkflow(studio: Studio, start: WorkflowStart): Promise<RunningJob> {
  const { files = [], live = false, context, cap } = start;
  const workspace = await workspaceOf(studio).load();
  const workflow = runnableWorkflow(workspace, start.workflow);
  const { attachments = [] } = userMessage(blobsOf(studio), workflow.name, files);
  const attached = [...Map.groupBy(attachments, (_file, index) => files[index]?.input ?? '')].map(
    ([input, own]) => [input, own.map(({ name }) => name)] as const,
  );
  const inputs = readInputs(workflow, { ...start.inputs, ...Object.fromEntries(attached) });
  const snapshot = await snapshotWorkflow(workspace, workflow, (config) => freezeConfig(studio, config));
  const wanted = agentSteps(snapshot).map(([step, { model: ref, reasoning }]) => [step, { ref, reasoning }] as const);
  const models = await chooseModels(studio, Object.fromEntries(wanted));
  const frozen = [...models].map(([step, model]) => {
    if ('error' in model) throw model.error;
    return [step, { ref: model.ref, reasoning: model.reasoning }] as const;
  });
  const spec: RunSpec = { snapshot, inputs, attachments, live, context, models: Object.fromEntries(frozen) };
  const words = Object.entries(inputs)
    .flatMap(([name, value]) =>
      [value].flat().map((each) => (workflow.inputs[name]?.type === 'files' ? basename(asText(each)) : asText(each))),
    )
    .join(', ');
  const about = { live, title: shorten(words.replace(/\s+/g, ' '), TITLE_LENGTH) || workflow.name };
  const job = { kind: 'workflow', agent: jobSubject(workflow.id), about, spec, cap } as const;
  return startJob(studio, job, await workflowWork(studio, spec, models));
}

export function resumeWorkflow(studio: Studio, id: string, resumption: Resumption = {}): Promise<RunningJob> {
  findRun(studio, id);
  return resumeWith(studio, id, resumption, async () => {
    const spec = workflowJobs(studio).spec<'workflow'>(id);
    return workflowWork(studio, spec, await chooseModels(studio, spec.models));
  });
}

/** The response is recorded in the transaction that takes the run over, so of two that come at once one counts. */
export function respondToRun(studio: Studio, id: string, response: WaitResponse, cap?: Cap): Promise<RunningJob> {
  const onClaim = () => {
    const journal = new Journal(storedEvents(studio, id));
    const from = journal.events.length;
    respond(journal, response);
    storeEvents(studio, id, from, journal.events.slice(from));
  };
  return resumeWorkflow(studio, id, { onClaim, cap });
}

/** Returns the run if the event set it going. A run that is at work, or paused, finds it later. */
export async function sendEvent(
  studio: Studio,
  id: string,
  { name, data, wait }: SentEvent,
): Promise<RunningJob | undefined> {
  const { status, foreign } = findRun(studio, id);
  if (status === 'completed' || status === 'cancelled' || foreign)
    throw new StudioError(
      'conflict',
      `The run ${foreign ? 'is another installation’s' : `is ${status}`}, so nothing was sent.`,
    );
  const { workflow } = workflowJobs(studio).spec<'workflow'>(id).snapshot;
  requireTakeable(workflow, storedEvents(studio, id), inbox(studio, id), { name, data, wait });
  addToInbox(studio, id, { name, data, wait, time: Date.now() });
  if (findRun(studio, id).status !== 'waiting') return undefined;
  return resumeWorkflow(studio, id).catch((error: unknown) => {
    // Another process has taken the run up, and finds the event.
    if (error instanceof StudioError && error.kind === 'conflict') return undefined;
    throw error;
  });
}
