import type { RecordsPatch } from '#shared/records/records.ts';
import type { EventOf, FailureCause } from '#shared/runs/events.ts';
import type { ArtifactRef } from '#shared/runs/result.ts';
import type { Values } from '#shared/workflows/template.ts';
import type { Blobs } from '../base/blobs.ts';
import type { VariantChanges } from '../harness/variant.ts';
import type { ChosenModel } from '../models/model.ts';
import type { Run, StandIn, WAITING } from '../run/run.ts';
import type { RunRecords } from '../tools/records/run-records.ts';
import type { Sandbox } from '../tools/sandbox/sandbox.ts';
import type { Clock } from '../base/clock.ts';
import type { PreparedWorkflow } from './prepare.ts';

/** Something that happened outside. It may arrive before a step waits for it, and one step takes it. */
export interface OutsideEvent {
  id: string;
  name: string;
  data?: unknown;
  /** On the run's clock. One that came after a wait's deadline does not count for it. */
  time?: number;
  /** The one wait that it is for, where several items wait for events of its name. */
  wait?: string;
}

/** Answers for the person. `step` is the id of the step that asks. */
export interface WorkflowStandIn {
  /** `call` is absent for a step that only asks for approval. */
  approve(step: string, call?: EventOf<'tool-call'>): ReturnType<StandIn['approve']>;
  answer(step: string, question: EventOf<'question'>): ReturnType<StandIn['answer']>;
}

export function standInAt(step: string, standIn: WorkflowStandIn): StandIn {
  return { approve: (call) => standIn.approve(step, call), answer: (question) => standIn.answer(step, question) };
}

export interface WorkflowOptions extends Pick<
  Run,
  'journal' | 'mode' | 'session' | 'context' | 'hooks' | 'isProduction'
> {
  workflow: PreparedWorkflow;
  /** As `readInputs` takes them, and the same at every turn of a run. */
  inputs: Record<string, unknown>;
  /** Put into the file area at the start. */
  attachments?: readonly ArtifactRef[];
  /** Holds the snapshot's data and the attachments, and takes what the run keeps. */
  blobs: Blobs;
  /** Asked only for the steps that `agentSteps` lists. */
  modelFor(step: string): ChosenModel;
  /** For what a tool step spends on a model. */
  meter?: ChosenModel['meter'];
  /** Such as bundles to leave out. */
  changesFor?(step: string): VariantChanges | undefined;
  /** Merged into the stores before the first step. */
  records?: RecordsPatch;
  /** Without one, the run waits for `respond`. */
  standIn?: WorkflowStandIn;
  /** All that have arrived so far, oldest first. */
  outsideEvents?(): readonly OutsideEvent[];
  /** Default: the system's. */
  clock?: Clock;
  /** While it is true no step begins, and the turn ends as `waiting`. */
  isPausing?(): boolean;
  /** Leaves the journal as a kill would. Resume the run, or end it with `cancelWorkflow`. */
  signal?: AbortSignal;
}

/** What the steps share during one turn of a run. */
export interface Turn extends Omit<WorkflowOptions, 'records'> {
  clock: Clock;
  signal: AbortSignal;
  files: Sandbox;
  records: RunRecords;
  /** By key. */
  begun: Map<string, EventOf<'step'>>;
  /** The ids of the outside events that a step has taken. */
  taken: Set<string>;
}

/** One step at work. `at` is the event that all it does stands under. */
export interface StepRun {
  turn: Turn;
  at: EventOf<'step'>;
  values: Values;
}

export type StepOutcome = Pick<EventOf<'step-result'>, 'took'> & { output: unknown };
export type Progress = Promise<StepOutcome | typeof WAITING>;

/** Ends the run at a step. With `declined`, a person said no, which is no failure. */
export class StepStop extends Error {
  readonly reason: FailureCause | 'declined';
  /** The innermost step's title, after those of the items that it stands in. */
  title?: string;

  constructor(reason: StepStop['reason'], message: string) {
    super(message);
    this.reason = reason;
  }
}
