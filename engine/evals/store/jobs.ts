import { randomBytes } from 'node:crypto';
import { service } from '#runtime/base/scope.ts';
import { installationOf } from '#runtime/host/installation.ts';
import { StudioError } from '#shared/errors.ts';
import type { Cap, Job, JobKind, JobStatus } from '#shared/evals/run.ts';
import { type Database, databaseOf } from '../../store/database.ts';
import type { Studio } from '../../studio/studio.ts';
import type { About, JobSpec, JobState, Results, StoredJob } from './job-types.ts';
import { isAlive } from './owner.ts';

type Request = 'pause' | 'cancel';

interface Row {
  id: string;
  kind: JobKind;
  agent: string;
  installation: string;
  started_at: number;
  about: string;
  status: JobStatus;
  owner: string;
  request: Request | null;
  updated_at: number;
  state: string;
}

const SELECT = 'SELECT * FROM eval_jobs JOIN eval_states ON job = id';

function statusOf({
  status,
  owner,
  request,
  updated_at,
}: Pick<Row, 'status' | 'owner' | 'request' | 'updated_at'>): JobStatus {
  if (status !== 'running') return status;
  if (!isAlive(owner, updated_at)) return request === 'cancel' ? 'cancelled' : 'interrupted';
  return request === 'pause' ? 'pausing' : status;
}

export function initialState({ subjects: [first] }: JobSpec, cap: Cap | null): JobState {
  return {
    halt: null,
    progress: { stage: 'Starting', done: 0, total: 0, concurrency: 1, waiting: null },
    usage: { trials: 0, reused: 0, modelCalls: 0, tokens: 0, cost: 0 },
    cap,
    model: first?.model.ref ?? '',
    reasoning: first?.model.reasoning,
    dryRun: first?.model.dryRun ?? false,
  };
}

export function stateOf({ halt, progress, usage, cap, model, reasoning, dryRun }: Job): JobState {
  return { halt, progress, usage, cap, model, reasoning, dryRun };
}

/** Evals, blames, tried fixes and comparisons. Nothing here reads a trial, so no query grows with their number. */
class JobStore {
  readonly #studio: Studio;
  readonly #db: Database;
  /** A spec holds every case, and a screen asks for the same one page after page. */
  #lastSpec?: { id: string; spec: WeakRef<JobSpec> };
  readonly #save;

  constructor(studio: Studio) {
    this.#studio = studio;
    this.#db = databaseOf(studio);
    this.#save = this.#db.prepare<[JobStatus, number, string, string, string], Pick<Row, 'request'>>(
      'UPDATE eval_states SET status = ?, updated_at = ?, state = ? WHERE job = ? AND owner = ? RETURNING request',
    );
  }

  #read<K extends JobKind>(row: Row): StoredJob<K> {
    const { id, kind, agent, started_at: startedAt, updated_at: updatedAt } = row;
    const state = JSON.parse(row.state) as JobState;
    const status = statusOf(row);
    if (status !== 'running' && status !== 'pausing') state.progress.waiting = null;
    return {
      job: { id, kind, agent, status, ...state, startedAt, updatedAt },
      about: JSON.parse(row.about) as About[K],
      isLocal: row.installation === installationOf(this.#studio.host),
    };
  }

  find<K extends JobKind>(id: string, ...kinds: K[]): StoredJob<K> | undefined {
    const row = this.#db.prepare<[string], Row>(`${SELECT} WHERE id = ?`).get(id);
    return row && (kinds.length === 0 || kinds.some((kind) => kind === row.kind)) ? this.#read(row) : undefined;
  }

  get<K extends JobKind>(id: string, ...kinds: K[]): StoredJob<K> {
    const found = this.find(id, ...kinds);
    if (!found)
      throw new StudioError('not-found', `There is no ${kinds[0] ?? 'run'} “${id}” in this workspace’s history.`);
    return found;
  }

  /** Newest first. */
  list<K extends JobKind>(kind: K, agent: string, limit = 200): StoredJob<K>[] {
    const sql = `${SELECT} WHERE kind = ? AND agent = ? ORDER BY started_at DESC, eval_jobs.rowid DESC LIMIT ?`;
    const rows = this.#db.prepare<[string, string, number], Row>(sql).all(kind, agent, limit);
    return rows.map((row) => this.#read(row));
  }

  spec(id: string): JobSpec {
    const known = this.#lastSpec?.id === id ? this.#lastSpec.spec.deref() : undefined;
    const spec = known ?? (this.#json('SELECT spec FROM eval_specs WHERE job = ?', id) as JobSpec);
    this.#lastSpec = { id, spec: new WeakRef(spec) };
    return spec;
  }

  result<K extends JobKind>({ job }: StoredJob<K>): Results[K] {
    return this.#json('SELECT result FROM eval_results WHERE job = ?', job.id) as Results[K];
  }

  #json(sql: string, id: string): unknown {
    const text = this.#db.prepare<[string], string>(sql).pluck().get(id);
    if (text === undefined) throw new StudioError('not-found', `The run “${id}” is no longer in the history.`);
    return JSON.parse(text);
  }

  create(
    agent: string,
    spec: JobSpec,
    about: About[JobKind],
    state: JobState,
    result: Results[JobKind],
    owner: string,
  ): string {
    const id = randomBytes(6).toString('hex');
    const now = Date.now();
    const db = this.#db;
    const installation = installationOf(this.#studio.host);
    db.transaction(() => {
      db.prepare('INSERT INTO eval_jobs VALUES (?, ?, ?, ?, ?, ?)').run(
        id,
        spec.task.kind,
        agent,
        installation,
        now,
        JSON.stringify(about),
      );
      db.prepare("INSERT INTO eval_states VALUES (?, 'running', ?, NULL, ?, ?)").run(
        id,
        owner,
        now,
        JSON.stringify(state),
      );
      db.prepare('INSERT INTO eval_specs VALUES (?, ?)').run(id, JSON.stringify(spec));
      this.saveResult(id, result);
    }).immediate();
    return id;
  }

  /** Takes over a job that nobody is running. Of two processes that try at once, one is refused. */
  claim(id: string, owner: string, allowed: (status: JobStatus) => boolean): Job {
    const sql = "UPDATE eval_states SET status = 'running', owner = ?, request = NULL, updated_at = ? WHERE job = ?";
    return this.#db
      .transaction(() => {
        const { job } = this.get(id);
        if (!allowed(job.status))
          throw new StudioError('conflict', `That cannot be done to a run that is ${job.status}.`);
        this.#db.prepare(sql).run(owner, Date.now(), id);
        return job;
      })
      .immediate();
  }

  /** Returns what another process has asked of the job, or `lost` if one has taken it over. */
  saveState(id: string, owner: string, status: JobStatus, state: JobState): Request | 'lost' | null {
    const row = this.#save.get(status, Date.now(), JSON.stringify(state), id, owner);
    return row ? row.request : 'lost';
  }

  saveResult(id: string, result: Results[JobKind]): void {
    this.#db.prepare('INSERT OR REPLACE INTO eval_results VALUES (?, ?)').run(id, JSON.stringify(result));
  }

  request(id: string, request: Request): void {
    this.#db.prepare("UPDATE eval_states SET request = ? WHERE job = ? AND request IS NOT 'cancel'").run(request, id);
  }

  /** Differs whenever another process has written to the history, or one that ran a job has died. */
  outsideMark(): string {
    const running = this.#db.prepare<[], Row>("SELECT * FROM eval_states WHERE status = 'running'").all();
    return [this.#db.pragma('data_version', { simple: true }), ...running.map(statusOf)].join();
  }
}

export const jobsOf = service((studio: Studio) => new JobStore(studio));
