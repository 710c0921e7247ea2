import { z } from 'zod';
import { StudioError } from '#shared/errors.ts';
import { success } from '#shared/runs/result.ts';
import {
  describeRepeat,
  formatInZone,
  LAST_FIXED_DAY,
  wallTime,
  WEEKDAYS,
  type When,
  whenSchema,
} from '#shared/schedules/when.ts';
import { describeTool } from '#shared/tools/describe.ts';
import { FOLLOW_UP_CAP, FOLLOW_UP_REPEATS } from '#shared/tools/kinds/schedule.ts';
import { readDuration } from '#shared/workflows/times.ts';
import { parameterValueSchema, type ParameterValues } from '#shared/workspace/parameters.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { addFollowUp } from '../../state/schedules.ts';
import { nextDue } from '../../state/times.ts';
import type { LoadedKind, Perform, ToolCall, ToolContext } from '../tool.ts';
import { keepingFor } from './keeping.ts';

const argumentsSchema = z.object({
  task: z.string().trim(),
  when: z.string().trim(),
  time_zone: z.string().optional(),
  repeat: z.enum(FOLLOW_UP_REPEATS).default('once'),
});

type Request = z.infer<typeof argumentsSchema>;

function invalid(reason: string): StudioError {
  return new StudioError('invalid', `Nothing was scheduled. ${reason}`);
}

function validWhen(when: object): When {
  const { data, error } = whenSchema.safeParse(when);
  if (!data) throw invalid(`${error.issues[0]?.message}.`);
  return data;
}

function firstTime({ when: given }: Request, zone: string, now: number): number {
  const written = given.replace(/^(in|at|on)\s+/i, '');
  const once = (moment: string) => validWhen({ repeat: 'once', at: moment, zone });
  const when = /^\d\d?:\d\d$/.test(written)
    ? validWhen({ repeat: 'daily', time: written, zone })
    : /^\d{4}-/.test(written)
      ? once(written)
      : once(new Date(Math.ceil((now + readDuration(written)) / 1000) * 1000).toISOString());
  const first = nextDue(when, now);
  if (first === null) throw invalid(`That time has passed. It is now ${formatInZone(now, zone)} in ${zone}.`);
  return first;
}

/** A repeat keeps the time of day, the weekday or the day of the month of its first time. */
function whenFor(request: Request, zone: string, now: number): When {
  const first = firstTime(request, zone, now);
  const [date = '', time = ''] = wallTime(first, zone).split('T');
  const day = new Date(date).getUTCDate();
  const weekday = WEEKDAYS.at(new Date(date).getUTCDay() - 1);
  const repeats = {
    once: { repeat: 'once', at: new Date(first).toISOString() },
    daily: { repeat: 'daily', time },
    weekdays: { repeat: 'weekly', days: WEEKDAYS.slice(0, 5), time },
    weekly: { repeat: 'weekly', days: [weekday], time },
    monthly: { repeat: 'monthly', day: day > LAST_FIXED_DAY ? 'last' : day, time },
  };
  const when = validWhen({ ...repeats[request.repeat], zone });
  const start = nextDue(when, now) ?? first;
  // It would run earlier than the person approved.
  if (start <= first - 60_000) {
    throw invalid(
      `A repeat starts at its next time, which would be ${formatInZone(start, zone)}. Ask for that, or for once.`,
    );
  }
  return when;
}

/** A program's context may also hold objects, such as a client, which cannot be kept. */
export function plainContext(context: ToolCall['context'] = {}): ParameterValues {
  return Object.fromEntries(
    Object.entries(context).flatMap(([name, given]) => {
      const value = parameterValueSchema.safeParse(typeof given === 'bigint' ? String(given) : given).data;
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

export function loadFollowUp(definition: ToolOfKind<'schedule'>, context: ToolContext): LoadedKind {
  const perform: Perform = async (args, call) => {
    const { state, agent, warnings } = keepingFor(context, call);
    const request = argumentsSchema.parse(args);
    const when = whenFor(request, request.time_zone || (definition.zone ?? 'UTC'), state.clock.now());
    const cap = definition.cap ?? FOLLOW_UP_CAP;
    // In a released workflow it is the step's agent that goes on, as in the studio.
    const wanted = {
      agent: context.agent || agent,
      message: request.task,
      context: plainContext(call.context),
      when,
      cap,
    };
    const { schedule, next } = addFollowUp(state, wanted, call.session.origin);
    const { zone } = schedule.when;
    const saved = {
      task: schedule.message,
      next: next && formatInZone(next, zone),
      time_zone: zone,
      repeats: describeRepeat(schedule.when),
      note: 'It runs only if this program is running at that time.',
    };
    return success({ saved }, warnings && { warnings });
  };
  return { tools: [{ ...describeTool(definition), perform }] };
}
