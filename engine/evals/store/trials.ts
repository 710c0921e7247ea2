import { service } from '#runtime/base/scope.ts';
import { installationOf } from '#runtime/host/installation.ts';
import { StudioError } from '#shared/errors.ts';
import type { CheckResult, Outcome, ReviewQueue } from '#shared/evals/trial.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import { databaseOf } from '../../store/database.ts';
import type { Studio } from '../../studio/studio.ts';
import type { TrialFacts } from '../checks/facts.ts';
import type { Judgement } from '../checks/judge.ts';
import type { Score } from '../checks/outcome.ts';
import { TrialLog, type Variant } from '../plans/trials.ts';
import type { ScoredTrial } from '../statistics/suites.ts';

export interface StoredTrial extends ScoredTrial {
  job: string;
  trace: number;
  reused: boolean;
  checks: CheckResult[];
}

export type BriefTrial = Omit<ScoredTrial, 'facts'>;
type Row = BriefTrial & { job: string; trace: number; reused: number; checks: string; facts: string };

export interface TraceQuery {
  identity: string;
  job: string;
  slot: string;
  /** Other jobs' traces count from this time on. */
  since: number;
}

const BRIEF = 'id, suite, variant, place AS "case", number, outcome, answers';
const WHOLE_ROW = `SELECT ${BRIEF}, job, trace, reused, checks, facts FROM eval_trials`;

function fromRow(row: Row): StoredTrial {
  const checks = JSON.parse(row.checks) as CheckResult[];
  const facts = JSON.parse(row.facts) as TrialFacts;
  return { ...row, reused: row.reused === 1, checks, facts };
}

export const tracesOf = service((studio: Studio) => {
  const db = databaseOf(studio);
  const installation = installationOf(studio.host);
  const insert = db.prepare('INSERT INTO eval_traces VALUES (NULL, ?, ?, ?, ?, ?, ?)');
  // Within one job every slot gets its own trial, so that its cases stay independent observations.
  const find = db.prepare<[TraceQuery & { installation: string }], { id: number; job: string }>(
    `SELECT id, job FROM eval_traces WHERE identity = :identity AND installation = :installation
     AND iif(job = :job, slot = :slot, created_at > :since) ORDER BY job = :job DESC, id DESC LIMIT 1`,
  );
  const events = db.prepare<[number], string>('SELECT events FROM eval_traces WHERE id = ?').pluck();
  const judgement = db.prepare<[number, string, string], Judgement>(
    'SELECT verdict, reason FROM eval_judgements WHERE trace = ? AND judge = ? AND key = ?',
  );
  const addJudgement = db.prepare('INSERT OR REPLACE INTO eval_judgements VALUES (?, ?, ?, ?, ?)');
  return {
    find: (query: TraceQuery) => find.get({ ...query, installation }),
    add: (identity: string | null, job: string, slot: string, trace: readonly RunEvent[]) =>
      Number(insert.run(identity, installation, job, slot, Date.now(), JSON.stringify(trace)).lastInsertRowid),
    events: (id: number) => JSON.parse(events.get(id) ?? '[]') as RunEvent[],
    judgement: (trace: number, judge: string, key: string) => judgement.get(trace, judge, key),
    addJudgement: (trace: number, judge: string, key: string, { verdict, reason }: Judgement) =>
      void addJudgement.run(trace, judge, key, verdict, reason),
  };
});

export const trialsOf = service((studio: Studio) => {
  const db = databaseOf(studio);
  const insert = db.prepare('INSERT OR REPLACE INTO eval_trials VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)');
  const where = (condition: string, ...values: unknown[]) =>
    db
      .prepare<unknown[], Row>(`${WHOLE_ROW} WHERE ${condition}`)
      .all(...values)
      .map(fromRow);
  return {
    add(trial: Omit<StoredTrial, 'id'>): number {
      const { job, suite, variant, case: at, number, outcome, answers, trace, reused, checks, facts } = trial;
      const json = [JSON.stringify(checks), JSON.stringify(facts)];
      return Number(
        insert.run(job, suite, variant, at, number, outcome, answers, trace, Number(reused), ...json).lastInsertRowid,
      );
    },
    get(id: number): StoredTrial {
      const [trial] = where('id = ?', id);
      if (!trial)
        throw new StudioError('not-found', 'That trial is no longer in the history. It may have been retried.');
      return trial;
    },
    all: (job: string) => where('job = ?', job),
    on: (job: string, suite: string, variant: Variant) =>
      where('job = ? AND suite = ? AND variant = ? ORDER BY place, number', job, suite, variant),
    /** Those with a check whose stored form holds this text. */
    mentioning: (job: string, text: string) => where('job = ? AND instr(checks, ?) ORDER BY id', job, text),
    jobsMentioning: (text: string) =>
      db.prepare<[string], string>('SELECT DISTINCT job FROM eval_trials WHERE instr(checks, ?)').pluck().all(text),
    log(job: string): TrialLog<ScoredTrial> {
      const erred = db.prepare<[string], string>('SELECT slot FROM eval_traces WHERE identity IS NULL AND job = ?');
      const log = new TrialLog<ScoredTrial>(erred.pluck().all(job));
      const sql = `SELECT ${BRIEF}, facts FROM eval_trials WHERE job = ?`;
      for (const row of db.prepare<[string], BriefTrial & { facts: string }>(sql).iterate(job)) {
        log.add({ ...row, facts: JSON.parse(row.facts) as TrialFacts });
      }
      return log;
    },
    briefLog(job: string, suite: string, variants: Variant[]): TrialLog<BriefTrial> {
      const log = new TrialLog<BriefTrial>();
      const sql = `SELECT ${BRIEF} FROM eval_trials WHERE job = ? AND suite = ? AND variant = ?`;
      const select = db.prepare<string[], BriefTrial>(sql);
      for (const variant of variants) for (const row of select.all(job, suite, variant)) log.add(row);
      return log;
    },
    counts(job: string): { trials: number; reused: number } {
      const sql = 'SELECT count(*) AS trials, total(reused) AS reused FROM eval_trials WHERE job = ?';
      return db.prepare<[string], { trials: number; reused: number }>(sql).get(job) ?? { trials: 0, reused: 0 };
    },
    rescore(id: number, { outcome, answers, checks }: Score): void {
      const sql = 'UPDATE eval_trials SET outcome = ?, answers = ?, checks = ? WHERE id = ?';
      db.prepare(sql).run(outcome, answers, JSON.stringify(checks), id);
    },
    forget(job: string, outcome: Outcome): void {
      db.prepare('DELETE FROM eval_trials WHERE job = ? AND outcome = ?').run(job, outcome);
    },
  };
});

export const decisionsOf = service((studio: Studio) => {
  const db = databaseOf(studio);
  const verdict = db
    .prepare<[string], 'pass' | 'fail' | null>('SELECT verdict FROM eval_decisions WHERE key = ?')
    .pluck();
  return {
    get: (key: string) => verdict.get(key) ?? null,
    set(key: string, person: 'pass' | 'fail' | null, judge: string | null): void {
      db.prepare('INSERT OR REPLACE INTO eval_decisions VALUES (?, ?, ?, ?)').run(key, person, judge, Date.now());
    },
    anySince: (time: number) => db.prepare('SELECT 1 FROM eval_decisions WHERE time >= ?').get(time) !== undefined,
    keysSince: (time: number) =>
      new Set(db.prepare<[number], string>('SELECT key FROM eval_decisions WHERE time >= ?').pluck().all(time)),
    agreement(): ReviewQueue['agreement'] {
      const sql = `SELECT total(verdict = judge) AS agreed, count(*) AS compared FROM eval_decisions
                   WHERE verdict IS NOT NULL AND judge IN ('pass', 'fail')`;
      return db.prepare<[], ReviewQueue['agreement']>(sql).get() ?? { agreed: 0, compared: 0 };
    },
  };
});
