import { z } from 'zod';
import { subjectKey, subjectRef } from '../evals/subject.ts';
import { capSchema } from '../jobs/job.ts';
import type { ObjectRef } from '../workspace/ids.ts';
import { parameterValuesSchema } from '../workspace/parameters.ts';
import type { Problem } from '../workspace/workspace.ts';
import { whenSchema } from './when.ts';

export const SCHEDULES_FOLDER = 'schedules';
export const TARGET_KINDS = ['agent', 'workflow', 'eval'] as const;
export type TargetKind = (typeof TARGET_KINDS)[number];

const NO_CAP = 'A schedule needs a spending cap, in dollars or in tokens';

/** For each run. Nobody watches a scheduled one, so it cannot be left out. */
export const scheduleCapSchema = z
  .strictObject(capSchema.shape, NO_CAP)
  .refine(({ cost, tokens }) => cost !== undefined || tokens !== undefined, NO_CAP);

/** schedules/<id>.yaml. It is strict, since a misspelt key would only show when nobody is there. */
export const scheduleSchema = z
  .strictObject({
    name: z.string().optional(),
    agent: z.string().min(1).optional(),
    message: z.string().optional(),
    workflow: z.string().min(1).optional(),
    inputs: z.record(z.string(), z.unknown()).optional(),
    /** An agent, or `workflow:<id>`. */
    eval: z.string().min(1).optional(),
    /** Default: the latest release. A release is compared with its own scores. */
    of: z
      .union([z.enum(['release', 'draft']), z.int().min(1)], 'Write release, draft or a release’s number')
      .optional(),
    context: parameterValuesSchema.optional(),
    live: z.boolean().optional(),
    when: whenSchema,
    cap: scheduleCapSchema,
  })
  .refine(
    (schedule) => TARGET_KINDS.filter((kind) => schedule[kind] !== undefined).length === 1,
    'A schedule runs exactly one of “agent”, “workflow” and “eval”',
  )
  .refine(({ agent, message }) => !agent || message?.trim(), 'Write the message that the agent gets');

export type Schedule = z.infer<typeof scheduleSchema>;

export function scheduleTarget(schedule: Schedule): { kind: TargetKind; id: string } {
  const kind = TARGET_KINDS.find((each) => schedule[each] !== undefined) ?? 'agent';
  return { kind, id: schedule[kind] ?? '' };
}

/** The agent or workflow that it runs or evaluates. */
export function scheduledObject(schedule: Schedule): ObjectRef {
  const { kind, id } = scheduleTarget(schedule);
  return kind === 'eval' ? subjectRef(id) : { kind, id };
}

/** The keys of a schedule that may name an object, each with its value before and after a rename. */
export function renamedTargets({ kind, id }: ObjectRef, to: string): [key: TargetKind, from: string, to: string][] {
  if (kind === 'bundle') return [];
  return [
    [kind, id, to],
    ['eval', subjectKey({ kind, id }), subjectKey({ kind, id: to })],
  ];
}

/** What an agent is sent. It must not take its own earlier words for something that the user has just said. */
export function scheduledMessage({ message = '' }: Schedule, isFollowUp: boolean): string {
  return isFollowUp ? `The follow-up that you scheduled is due now. Your note to yourself:\n\n${message}` : message;
}

/** Where a memory or a follow-up was made. */
export const originSchema = z.object({
  /** In the studio. */
  thread: z.string().optional(),
  /** Under `host`: the conversation, the token's name and the request's `user`. */
  conversation: z.string().optional(),
  caller: z.string().optional(),
  user: z.string().optional(),
  /** The scheduled run that made it. */
  schedule: z.string().optional(),
  /** A host's caller scheduled it, and not the agent. */
  isDirect: z.boolean().optional(),
});

export type Origin = z.infer<typeof originSchema>;

export const outcomeSchema = z.object({
  /** `interrupted`: its process ended. `waiting`: for a person, a time or an event. `cancelled`: by a person. */
  status: z.enum(['running', 'completed', 'waiting', 'drifted', 'failed', 'interrupted', 'cancelled', 'missed']),
  /** The answer, the finding or the reason. */
  text: z.string().optional(),
  /** The thread, workflow run or eval that it started. */
  run: z.string().optional(),
});

export type Outcome = z.infer<typeof outcomeSchema>;

export interface Firing extends Outcome {
  due: number;
}

export interface ScheduleView {
  id: string;
  /** Null if its file cannot be read. */
  schedule: Schedule | null;
  /** Why its file cannot be read. */
  faults: Problem[];
  /** Why it cannot run. */
  problem: string | null;
  /** Set for an agent's own follow-up, which has no file. */
  origin: Origin | null;
  /** `changed`: its file is not what was switched on, so it does not run. */
  state: 'on' | 'off' | 'changed' | 'over';
  next: number | null;
  /** Newest first. */
  firings: Firing[];
}

/** A firing that needs a look and has not had one. */
export interface ScheduleAlert extends Firing {
  id: string;
  schedule: Schedule;
}
