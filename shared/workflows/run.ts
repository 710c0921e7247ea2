import type { Job, JobStatus } from '../jobs/job.ts';
import type { RunEvent } from '../runs/events.ts';

export type WorkflowStatus = JobStatus | 'waiting';

/** One run of a workflow. It is paused, cancelled and resumed as any job. */
export interface WorkflowRun {
  id: string;
  job: Job;
  status: WorkflowStatus;
  workflow: string;
  /** The start of its inputs. */
  title: string;
  /** Approved outside effects really happen. */
  live: boolean;
  /** Made by another installation: it can be read, but not continued. */
  foreign: boolean;
}

export interface WorkflowRunDetails extends WorkflowRun {
  events: RunEvent[];
  /** The titles of the top-level steps, by id, as they were when the run began. */
  plan: { step: string; title: string }[];
  /** The ids of the steps that end the run when they are declined. */
  decisive: string[];
  /** Why it could not go on by itself. */
  holdUp?: string;
}
