import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { type ScheduleAlert, scheduleSchema, type ScheduleView } from '../schedules/schedule.ts';
import { whenSchema } from '../schedules/when.ts';
import type { Memory } from '../tools/kinds/memory.ts';
import { action } from './action.ts';

const id = z.string().regex(/^[^/\\]+$/);
/** `shown` is the schedule as the screen had it. */
const known = z.object({ id, shown: scheduleSchema });
const done = type<void>();

export const schedulesContract = {
  list: oc.output(type<ScheduleView[]>()),
  /** Whether the workspace has a schedule or a follow-up. */
  exist: oc.output(type<boolean>()),
  alerts: oc.output(type<ScheduleAlert[]>()),
  dismissAlerts: oc.output(done),
  /** Its next few times. */
  preview: oc.input(whenSchema).output(type<number[]>()),
  save: action.input(z.object({ schedule: scheduleSchema, old: known.optional() })).output(type<{ id: string }>()),
  switch: oc.input(known.extend({ isOn: z.boolean() })).output(done),
  runNow: action.input(known).output(done),
  remove: action.input(z.object({ id })).output(done),
};

const agent = z.object({ agent: z.string() });

export const memoryContract = {
  /** Of every user. */
  list: oc.input(agent).output(type<Memory[]>()),
  /** Without an id, all of this user's. */
  forget: oc.input(agent.extend({ user: z.record(z.string(), z.string()), id: z.string().optional() })).output(done),
};
