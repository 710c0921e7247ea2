import { randomUUID } from 'node:crypto';
import { StudioError } from '#shared/errors.ts';
import { canonicalJson } from '#shared/json.ts';
import {
  type Firing,
  type Origin,
  originSchema,
  type Schedule,
  type ScheduleAlert,
  scheduleSchema,
} from '#shared/schedules/schedule.ts';
import { formatInZone } from '#shared/schedules/when.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';
import type { State } from './state.ts';
import { dueTimes } from './times.ts';

export const MAX_FOLLOW_UPS = 20;
const ENDED_KEPT_MS = 30 * 86_400_000;

/** A schedule as it was switched on or approved. */
export interface KeptSchedule {
  id: string;
  schedule: Schedule;
  origin: Origin | null;
  isOn: boolean;
  next: number | null;
}

type Row = { id: string; schedule: string; origin: string | null; place: string | null; next: number | null };
type FiringRow = Pick<Firing, 'due' | 'status'> & { text: string | null; run: string | null };

/** The file may have come with somebody else's workspace, so a row that is no schedule is left out. */
export function selectSchedules(state: State, condition = '1', ...values: (string | number)[]): KeptSchedule[] {
  const rows = state.db.prepare(`SELECT * FROM schedules WHERE ${condition} ORDER BY rowid`).all(...values) as Row[];
  const here = state.options.place();
  return rows.flatMap(({ id, place, next, ...row }) => {
    const schedule = scheduleSchema.safeParse(jsonOrText(row.schedule)).data;
    const origin = originSchema.safeParse(jsonOrText(row.origin ?? '')).data ?? null;
    return schedule ? { id, schedule, origin, isOn: place === here, next } : [];
  });
}

export function findSchedule(state: State, id: string): KeptSchedule | undefined {
  return selectSchedules(state, 'id = ?', id)[0];
}

/** A time at which it has fired is passed over, so a clock that was set back repeats nothing. */
export function nextUnfired({ db }: State, id: string, { when }: Schedule, now: number): number | null {
  const fired = db.prepare(`SELECT 1 FROM firings WHERE schedule = ? AND due = ? AND status != 'missed'`);
  return dueTimes(when, now).find((due) => !fired.get(id, due)) ?? null;
}

export function requireFuture({ when }: Schedule, now: number): void {
  if (!dueTimes(when, now).next().done) return;
  throw new StudioError('invalid', `That time has passed. It is now ${formatInZone(now, when.zone)} in ${when.zone}.`);
}

/** It counts from now: times that went by while it was off were not missed. */
export function keepSchedule(state: State, id: string, schedule: Schedule, isOn: boolean): void {
  const now = state.clock.now();
  state.atomically(() =>
    state.db
      .prepare(
        `INSERT INTO schedules (id, schedule, place, next, moved_at) VALUES (?1, ?2, ?3, ?4, ?5)
         ON CONFLICT DO UPDATE SET schedule = ?2, place = ?3, next = ?4, moved_at = ?5`,
      )
      .run(
        id,
        JSON.stringify(schedule),
        isOn ? state.options.place() : null,
        nextUnfired(state, id, schedule, now),
        now,
      ),
  );
  state.options.onChange?.('schedules');
}

/** Gives what is in the file now. One that is there already, as after a second try, is not added again. */
export function addFollowUp(state: State, schedule: Schedule, origin: Origin): KeptSchedule {
  const { context = {} } = schedule;
  const owner = canonicalJson([state.options.agent ?? schedule.agent, origin.caller ?? '', origin.user ?? '', context]);
  requireFuture(schedule, state.clock.now());
  return state.atomically(() => {
    const pending = selectSchedules(
      state,
      'owner = ? AND place = ? AND next IS NOT NULL',
      owner,
      state.options.place(),
    );
    const same = pending.find((each) => canonicalJson(each.schedule) === canonicalJson(schedule));
    if (same) return same;
    if (pending.length >= MAX_FOLLOW_UPS) {
      throw new StudioError('refused', `Nothing was scheduled: this user has ${MAX_FOLLOW_UPS} follow-ups waiting.`);
    }
    const id = `follow-up.${randomUUID()}`;
    keepSchedule(state, id, schedule, true);
    state.db.prepare('UPDATE schedules SET origin = ?, owner = ? WHERE id = ?').run(JSON.stringify(origin), owner, id);
    const saved = findSchedule(state, id);
    if (!saved) throw new StudioError('invalid', 'Nothing was scheduled: this is no valid schedule.');
    return saved;
  });
}

export function removeSchedule(state: State, id: string): void {
  state.db.prepare('DELETE FROM schedules WHERE id = ?').run(id);
  state.options.onChange?.('schedules');
}

/** Every reminder would otherwise stay for good, in the list and in the file. */
export function dropEndedFollowUps(state: State, now: number): void {
  state.db
    .prepare(
      `DELETE FROM schedules WHERE place = ?1 AND next IS NULL AND origin IS NOT NULL AND moved_at < ?2 AND NOT EXISTS
       (SELECT 1 FROM firings WHERE firings.schedule = id AND (heard_at >= ?2 OR status IN ('running', 'waiting')))`,
    )
    .run(state.options.place(), now - ENDED_KEPT_MS);
}

function firingFrom({ due, status, text, run }: FiringRow): Firing {
  return { due, status, ...(text && { text }), ...(run && { run }) };
}

export function latestFirings({ db }: State, id: string, count = 20): Firing[] {
  const rows = db.prepare('SELECT * FROM firings WHERE schedule = ? ORDER BY rowid DESC LIMIT ?').all(id, count);
  return (rows as FiringRow[]).map(firingFrom);
}

/** Those whose run may have moved on since: any that is open, and a schedule's latest if it can be taken up again. */
export function openFirings(state: State): [KeptSchedule, Firing][] {
  const rows = state.db
    .prepare(
      `SELECT own.* FROM firings own JOIN schedules ON id = own.schedule
       WHERE coalesce(place, ?1) = ?1 AND run IS NOT NULL AND (status IN ('running', 'waiting') OR status IN ('failed', 'interrupted')
         AND NOT EXISTS (SELECT 1 FROM firings WHERE schedule = own.schedule AND due > own.due AND run IS NOT NULL))`,
    )
    .all(state.options.place()) as (FiringRow & { schedule: string })[];
  return rows.flatMap((row) =>
    selectSchedules(state, 'id = ?', row.schedule).map((kept): [KeptSchedule, Firing] => [kept, firingFrom(row)]),
  );
}

/** A follow-up's answer is for the user, so it is announced even when all went well. A drift comes first. */
export function unseenFirings(state: State): ScheduleAlert[] {
  const rows = state.db
    .prepare(
      `SELECT firings.* FROM firings JOIN schedules ON id = firings.schedule
       WHERE coalesce(place, ?1) = ?1 AND NOT is_seen AND status NOT IN ('running', 'cancelled') AND (status != 'completed' OR origin IS NOT NULL)
       ORDER BY status = 'drifted' DESC, firings.rowid DESC LIMIT 100`,
    )
    .all(state.options.place()) as (FiringRow & { schedule: string })[];
  return rows.flatMap((row) => {
    const kept = findSchedule(state, row.schedule);
    return kept ? { ...firingFrom(row), id: kept.id, schedule: kept.schedule } : [];
  });
}

export function markFiringsSeen(state: State): void {
  state.db.exec(`UPDATE firings SET is_seen = 1 WHERE NOT is_seen AND status != 'running'`);
  state.options.onChange?.('schedules');
}
