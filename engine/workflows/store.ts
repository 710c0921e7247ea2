import { Journal } from '#runtime/run/journal.ts';
import { cancelWorkflow } from '#runtime/workflows/cancel.ts';
import type { OutsideEvent } from '#runtime/workflows/options.ts';
import type { WorkflowSnapshot } from '#runtime/workflows/prepare.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import type { ArtifactRef } from '#shared/runs/result.ts';
import type { WorkflowRun, WorkflowRunDetails } from '#shared/workflows/run.ts';
import { everyStep, stepTitle } from '#shared/workflows/steps.ts';
import { referencesIn } from '#shared/workflows/template.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';
import type { ParameterValues } from '#shared/workspace/parameters.ts';
import { objectKey } from '#shared/workspace/workspace.ts';
import { jobStore, type Stored } from '../jobs/store.ts';
import { databaseOf } from '../store/database.ts';
import type { Studio } from '../studio/studio.ts';

export interface RunSpec {
  snapshot: WorkflowSnapshot;
  inputs: Record<string, unknown>;
  attachments: ArtifactRef[];
  live: boolean;
  context?: ParameterValues;
  /** By step id. */
  models: Record<string, { ref: string; reasoning?: Reasoning }>;
}

/** What lets a waiting run go on by itself: that time, or more outside events than it has looked at. */
export interface Alarm {
  wakeAt?: number;
  eventsSeen: number;
}

type Shapes = { workflow: { about: Pick<WorkflowRun, 'title' | 'live'>; spec: RunSpec; result: Alarm } };

export const workflowJobs = (studio: Studio) => jobStore<Shapes>(studio);

/** What a workflow's jobs have in place of an agent. No agent's id has a colon. */
export const jobSubject = (id: string) => objectKey({ kind: 'workflow', id });

export function storedEvents(studio: Studio, id: string): RunEvent[] {
  const sql = 'SELECT event FROM workflow_events WHERE job = ? ORDER BY position';
  const rows = databaseOf(studio).prepare<[string], string>(sql).pluck().all(id);
  return rows.map((event) => JSON.parse(event) as RunEvent);
}

export function storeEvents(studio: Studio, id: string, from: number, events: readonly RunEvent[]): void {
  const insert = databaseOf(studio).prepare('INSERT INTO workflow_events VALUES (?, ?, ?)');
  events.forEach((event, index) => insert.run(id, from + index, JSON.stringify(event)));
}

export function inbox(studio: Studio, id: string): OutsideEvent[] {
  const sql = 'SELECT id, event FROM workflow_inbox WHERE job = ? ORDER BY id';
  const rows = databaseOf(studio).prepare<[string], { id: number; event: string }>(sql).all(id);
  return rows.map((row) => ({ ...(JSON.parse(row.event) as OutsideEvent), id: String(row.id) }));
}

export function addToInbox(studio: Studio, id: string, event: Omit<OutsideEvent, 'id'>): void {
  databaseOf(studio).prepare('INSERT INTO workflow_inbox (job, event) VALUES (?, ?)').run(id, JSON.stringify(event));
}

function summarise({ job, about, isLocal }: Stored<Shapes, 'workflow'>): WorkflowRun {
  const status = job.status === 'paused' && job.halt?.cause === 'waiting' ? 'waiting' : job.status;
  return { id: job.id, job, status, workflow: job.agent.slice(jobSubject('').length), ...about, foreign: !isLocal };
}

export function findRun(studio: Studio, id: string): WorkflowRun {
  return summarise(workflowJobs(studio).get(id, 'workflow'));
}

export function listRuns(studio: Studio, workflow: string): WorkflowRun[] {
  return workflowJobs(studio).list('workflow', jobSubject(workflow)).map(summarise);
}

export function readRun(studio: Studio, id: string): WorkflowRunDetails {
  const run = findRun(studio, id);
  const journal = new Journal(storedEvents(studio, id));
  // Any process can cancel any job, and none of them holds the journal then.
  if (run.status === 'cancelled') cancelWorkflow(journal, run.job.updatedAt);
  const { steps } = workflowJobs(studio).spec<'workflow'>(id).snapshot.workflow;
  const plan = steps.map((step) => ({
    step: step.id,
    title: stepTitle(referencesIn(step.title).length > 0 ? { id: step.id } : step),
  }));
  const decisive = everyStep(steps).flatMap((step) =>
    ('approve' in step || 'tool' in step) && step.otherwise !== 'continue' ? step.id : [],
  );
  return { ...run, events: journal.events, plan, decisive };
}
