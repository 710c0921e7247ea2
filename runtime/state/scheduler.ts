import { messageOf, StudioError } from '#shared/errors.ts';
import type { Firing, Outcome } from '#shared/schedules/schedule.ts';
import { dropEndedFollowUps, type KeptSchedule, nextUnfired, openFirings, selectSchedules } from './schedules.ts';
import type { State } from './state.ts';
import { dueTimes } from './times.ts';

export const TICK_MS = 5000;
/** A run may start this late, as after a restart. */
const GRACE_MS = 10 * 60_000;
/** A process says at every tick that its runs go on. */
const SILENCE_MS = 60_000;
const KEPT_FIRINGS = 500;
const MOST_COUNTED = 100;

export const INTERRUPTED =
  'The program closed during this run. It was not repeated, since part of it may have happened.';

export interface SchedulerWork {
  /** `started` puts the thread or job on record as soon as there is one. */
  run(kept: KeptSchedule, started: (run: string) => void): Promise<Outcome>;
  /** How a run stands that went on without its schedule, as after an approval. Undefined if that cannot be told. */
  follow?(kept: KeptSchedule, run: string): Outcome | undefined;
  /** Called in one process only, whenever a run waits or ends, and for a missed time. */
  onOutcome?(kept: KeptSchedule, firing: Firing): unknown;
  onError(error: unknown): void;
}

type Claim = [kept: KeptSchedule, firing: Firing];

/** Fires the schedules of one place. A time is claimed in the file before its run starts, so it fires at most once. */
export class Scheduler {
  readonly #state: State;
  readonly #work: SchedulerWork;
  readonly #running = new Map<Claim, Promise<void>>();
  #version?: unknown;
  #isInterrupted = false;

  constructor(state: State, work: SchedulerWork) {
    this.#state = state;
    this.#work = work;
  }

  /** Call it every `TICK_MS`. It never throws. */
  tick(): void {
    try {
      this.#follow();
      const claims = this.#state.atomically(() => this.#claim(this.#state.clock.now()));
      for (const claim of claims) this.#carryOut(claim);
      const before = this.#version;
      this.#version = this.#state.db.prepare('PRAGMA data_version').get()?.data_version;
      if (claims.length > 0 || this.#version !== before) this.#state.options.onChange?.('schedules');
    } catch (error) {
      this.#work.onError(error);
    }
  }

  runNow(kept: KeptSchedule): void {
    const firing = this.#state.atomically(() => {
      if (this.#isRunning(kept.id)) throw new StudioError('conflict', 'This schedule is running now.');
      return this.#record(kept.id, { due: this.#state.clock.now(), status: 'running' });
    });
    this.#carryOut([kept, firing]);
    this.#state.options.onChange?.('schedules');
  }

  /** For a program that closes without waiting. What its runs report afterwards is dropped. */
  interrupt(): void {
    this.#isInterrupted = true;
    for (const [{ id }, { due, status }] of this.#running.keys()) {
      if (status === 'running') this.#update(id, due, { status: 'interrupted', text: INTERRUPTED });
    }
  }

  async idle(): Promise<void> {
    await Promise.all(this.#running.values());
  }

  #isRunning(id: string): boolean {
    return Boolean(this.#state.db.prepare(`SELECT 1 FROM firings WHERE schedule = ? AND status = 'running'`).get(id));
  }

  #record(id: string, firing: Firing): Firing {
    const { db, clock } = this.#state;
    const { due, status, text = null } = firing;
    db.prepare('INSERT OR REPLACE INTO firings (schedule, due, status, text, heard_at) VALUES (?, ?, ?, ?, ?)').run(
      id,
      due,
      status,
      text,
      clock.now(),
    );
    db.prepare(
      `DELETE FROM firings WHERE schedule = ?1 AND status != 'running' AND rowid NOT IN
       (SELECT rowid FROM firings WHERE schedule = ?1 ORDER BY rowid DESC LIMIT ${KEPT_FIRINGS})`,
    ).run(id);
    return firing;
  }

  /** False if another process has put the same on record. */
  #update(id: string, due: number, { status, text, run }: Outcome): boolean {
    const { changes } = this.#state.db
      .prepare(
        `UPDATE firings SET status = ?1, text = ?2, run = coalesce(?3, run), heard_at = ?4, is_seen = 0
         WHERE schedule = ?5 AND due = ?6 AND (?1 = 'running' OR status != ?1 OR ?1 IN ('waiting', 'failed') AND text IS NOT ?2)`,
      )
      .run(status, text ?? null, run ?? null, this.#state.clock.now(), id, due);
    return changes > 0;
  }

  #follow(): void {
    const own = [...this.#running.keys()].filter(([, { status }]) => status === 'running');
    for (const [kept, { due, status, text, run = '' }] of openFirings(this.#state)) {
      if (own.some(([{ id }, firing]) => id === kept.id && firing.due === due)) continue;
      const now = this.#work.follow?.(kept, run);
      if (!now || (now.status === status && status !== 'running' && now.text === text)) continue;
      if (!this.#update(kept.id, due, now)) continue;
      if (now.status !== 'running') this.#carryOut([kept, { ...now, due, run }]);
      if (now.status !== 'running' || status !== 'running') this.#state.options.onChange?.('schedules');
    }
  }

  #claim(now: number): Claim[] {
    const state = this.#state;
    const place = state.options.place();
    for (const [{ id }, { due, status }] of this.#running.keys()) {
      if (status === 'running') this.#update(id, due, { status });
    }
    const abandoned = state.db
      .prepare(`SELECT schedule, due FROM firings WHERE status = 'running' AND abs(heard_at - ?) > ${SILENCE_MS}`)
      .all(now) as { schedule: string; due: number }[];
    const claims = abandoned.flatMap(({ schedule, due }) =>
      selectSchedules(state, 'id = ?1 AND coalesce(place, ?2) = ?2', schedule, place).map((kept): Claim => {
        const firing = { due, status: 'interrupted', text: INTERRUPTED } as const;
        this.#update(schedule, due, firing);
        return [kept, firing];
      }),
    );
    dropEndedFollowUps(state, now);
    // One that was last moved on in the future was moved by a clock that has been set back since.
    for (const kept of selectSchedules(state, 'place = ?1 AND (next <= ?2 OR moved_at > ?2)', place, now)) {
      claims.push(...this.#claimDue(kept, now).map((firing): Claim => [kept, firing]));
      const next = nextUnfired(state, kept.id, kept.schedule, now);
      state.db.prepare('UPDATE schedules SET next = ?, moved_at = ? WHERE id = ?').run(next, now, kept.id);
    }
    return claims;
  }

  /** Only the latest time runs, and only if it is recent. The others are one entry, however many they are. */
  #claimDue({ id, next, schedule: { when } }: KeptSchedule, now: number): Firing[] {
    if (next === null || next > now) return [];
    const upTo = (last: number, after: number) =>
      [...dueTimes(when, after).take(MOST_COUNTED)].filter((due) => due <= last);
    const hasFired = this.#state.db.prepare(
      `SELECT 1 FROM firings WHERE schedule = ? AND due = ? AND status != 'missed'`,
    );
    const isOpen = (due: number) => !hasFired.get(id, due);
    const recent = upTo(now, Math.max(next - 1, now - GRACE_MS)).findLast(isOpen);
    const missed = upTo(recent ? recent - 1 : now, next - 1).filter(isOpen);
    const firings: Firing[] = [];
    if (missed[0]) {
      const count = missed.length >= MOST_COUNTED ? `at least ${MOST_COUNTED}` : missed.length;
      const text = `Nothing was running when it was due${missed.length > 1 ? `, ${count} times in a row` : ''}.`;
      firings.push({ due: missed[0], status: 'missed', text });
    }
    if (recent && this.#isRunning(id))
      firings.push({ due: recent, status: 'missed', text: 'The run before was still going on.' });
    else if (recent) firings.push({ due: recent, status: 'running' });
    return firings.map((firing) => this.#record(id, firing));
  }

  #carryOut(claim: Claim): void {
    const [kept, { due, status }] = claim;
    let run: string | undefined;
    const note = (outcome: Outcome) => {
      if (this.#isInterrupted) return false;
      const isNews = this.#update(kept.id, due, outcome);
      this.#state.options.onChange?.('schedules');
      return isNews;
    };
    const finish = async () => {
      if (status === 'running') {
        const outcome = await this.#work
          .run(kept, (id) => note({ status, run: (run = id) }))
          .catch((error: unknown): Outcome => ({ status: 'failed', text: messageOf(error) }));
        claim[1] = { ...outcome, due, run };
        if (!note(outcome) || outcome.status === 'running') return;
      }
      await this.#work.onOutcome?.(...claim);
    };
    const finished = finish().catch((error: unknown) => this.#work.onError(error));
    this.#running.set(
      claim,
      finished.finally(() => this.#running.delete(claim)),
    );
  }
}
