import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '#shared/errors.ts';
import { type Halt, type JobStatus, PAUSED_BY_USER } from '#shared/evals/run.ts';
import { formatCost, plural } from '#shared/format.ts';
import { tokensOf } from '#shared/runs/totals.ts';
import { addKnown } from '#shared/runs/usage.ts';
import type { Studio } from '../../studio/studio.ts';
import { type Laboratory, slotOf, type TrialLog, type TrialSpec } from '../plans/trials.ts';
import { type Procedure, procedureOf } from '../procedure.ts';
import type { ScoredTrial } from '../statistics/suites.ts';
import type { JobState } from '../store/job-types.ts';
import { jobsOf } from '../store/jobs.ts';
import { decisionsOf, trialsOf } from '../store/trials.ts';
import { attempt, type AttemptContext, Halted } from './attempt.ts';
import { type RunningJob, runningOf } from './control.ts';
import type { Rig } from './rig.ts';
import { Throttle } from './throttle.ts';

const TICK_MS = 500;
/** Summaries take at most about this share of the engine's time, however large the run. */
const SUMMARY_SHARE = 0.02;
/** Trials that start together wait for each other to be prepared, but end together and so share one transaction. */
const STARTS_A_TURN = 4;
const MOST_ERRORS_IN_A_ROW = 50;
const STOPPED = new Error('The job was stopped.');

/** One go at a job, from its start or from where it last stopped. */
export class Execution implements Laboratory, RunningJob {
  readonly id: string;
  readonly state: JobState;
  readonly log: TrialLog<ScoredTrial>;
  /** Resolves when the job has ended and that is stored. */
  readonly done: Promise<void>;
  readonly #studio: Studio;
  readonly #owner: string;
  readonly #procedure: Procedure;
  readonly #context: AttemptContext;
  readonly #inFlight = new Set<AbortController>();
  #ending?: JobStatus;
  #wake = () => {};
  #errorsInARow = 0;
  #summarised = { trials: -1, next: 0 };

  constructor(studio: Studio, id: string, owner: string, rig: Rig, state: JobState) {
    this.#studio = studio;
    this.id = id;
    this.#owner = owner;
    this.state = { ...state, halt: null, usage: { ...state.usage, ...trialsOf(studio).counts(id) } };
    this.log = trialsOf(studio).log(id);
    this.#procedure = procedureOf(rig.spec);
    this.#context = {
      studio,
      job: id,
      rig,
      throttle: new Throttle(rig.concurrency()),
      wake: () => this.#wake(),
      spend: ({ modelCalls, usage: tokens, cost }) => {
        const { usage } = this.state;
        usage.modelCalls += modelCalls;
        usage.tokens = addKnown(usage.tokens, tokensOf(tokens));
        usage.cost = addKnown(usage.cost, cost);
      },
      count: (trial, reused) => this.#count(trial, reused),
    };
    rig.batch.onCommit = () => this.#save('running');
    runningOf(studio).set(id, this);
    this.done = this.#live();
  }

  /** No more trials start. Those in flight are paid for, so they may finish, within `graceMs` if that is given. */
  stop(status: JobStatus, halt: Halt | null = null, graceMs?: number): void {
    if (!this.#ending || status === 'cancelled') {
      this.#ending = status;
      this.state.halt = halt;
    }
    if (graceMs === undefined) return;
    setTimeout(() => this.#inFlight.forEach((trial) => trial.abort(STOPPED)), graceMs).unref();
  }

  async run(stage: string, specs: TrialSpec[]): Promise<void> {
    const wanted = this.#context.rig.inRunningOrder(specs.filter((spec) => !this.log.find(spec)));
    const queue = [...new Map(wanted.map((spec) => [slotOf(spec), spec])).values()].reverse();
    Object.assign(this.state.progress, { stage, total: this.state.usage.trials + queue.length });
    for (;;) {
      const next = queue.length > 0 && this.#mayStart() ? queue.pop() : undefined;
      if (next) {
        this.#start(next);
        if (queue.length % STARTS_A_TURN === 0) await nextTurn();
      } else if (this.#inFlight.size === 0) break;
      else await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    if (this.#ending === 'failed' || wanted.some((spec) => !this.log.find(spec))) throw STOPPED;
  }

  #mayStart(): boolean {
    const running = this.#inFlight.size;
    if (this.#ending || running >= this.#context.throttle.limit) return false;
    const { cap, usage } = this.state;
    const paid = usage.trials - usage.reused;
    for (const unit of ['cost', 'tokens'] as const) {
      const most = cap?.[unit];
      const spent = usage[unit];
      // Trials in flight will cost about as much as those before them.
      if (most === undefined || (spent !== null && spent + (running && (running * spent) / paid) < most)) continue;
      const amount = unit === 'cost' ? formatCost(most) : plural(most, 'token');
      const message =
        spent === null
          ? `The provider reports no usage, so the cap of ${amount} cannot be kept.`
          : `The cap of ${amount} is reached.`;
      if (running === 0) this.stop('paused', { cause: 'cap', message: `${message} Raise or lift it to go on.` });
      return false;
    }
    return true;
  }

  #start(trial: TrialSpec): void {
    const control = new AbortController();
    this.#inFlight.add(control);
    void attempt(this.#context, trial, control.signal)
      .catch((error: unknown) => this.#fail(error))
      .finally(() => {
        this.#inFlight.delete(control);
        this.#wake();
      });
  }

  #fail(error: unknown): void {
    if (error === STOPPED) return;
    const halt: Halt = error instanceof Halted ? error.halt : { cause: 'internal', message: messageOf(error) };
    this.stop(halt.cause === 'quota' ? 'paused' : 'failed', halt);
  }

  #count(trial: ScoredTrial, reused: boolean): void {
    this.log.add(trial);
    this.state.usage.trials++;
    this.state.usage.reused += Number(reused);
    if (!reused) this.#errorsInARow = trial.outcome === 'error' ? this.#errorsInARow + 1 : 0;
    if (this.#errorsInARow < MOST_ERRORS_IN_A_ROW) return;
    this.stop('paused', {
      cause: 'provider',
      message: `${MOST_ERRORS_IN_A_ROW} trials in a row ended in an error. ${trial.facts.problem ?? ''}`,
    });
  }

  /** False if another process has taken the job over. */
  #save(status: JobStatus): boolean {
    const { limit: concurrency, waiting } = this.#context.throttle;
    Object.assign(this.state.progress, { done: this.state.usage.trials, concurrency, waiting });
    const request = jobsOf(this.#studio).saveState(this.id, this.#owner, status, this.state);
    if (status === 'running' && request === 'pause') this.stop('paused', PAUSED_BY_USER);
    else if (status === 'running' && request !== null) this.stop('cancelled', null, 0);
    return request !== 'lost';
  }

  #tick(): void {
    this.#save('running');
    const { trials } = this.state.usage;
    const started = performance.now();
    if (trials !== this.#summarised.trials && started >= this.#summarised.next) {
      jobsOf(this.#studio).saveResult(this.id, this.#procedure.summarise(this.log, false));
      this.#summarised = { trials, next: started + (performance.now() - started) / SUMMARY_SHARE };
    }
    this.#studio.host.changed('evals');
    this.#wake();
  }

  async #live(): Promise<void> {
    const studio = this.#studio;
    const began = Date.now();
    const timer = setInterval(() => {
      try {
        this.#tick();
      } catch (error) {
        this.#fail(error);
      }
    }, TICK_MS);
    studio.host.changed('evals');
    const isDone = await this.#procedure.drive(this).then(
      () => true,
      (error: unknown) => {
        this.#fail(error);
        return false;
      },
    );
    clearInterval(timer);
    try {
      // A person may have overruled the judge meanwhile.
      const log = decisionsOf(studio).anySince(began) ? trialsOf(studio).log(this.id) : this.log;
      const result = this.#procedure.summarise(log, isDone);
      if (isDone) this.state.halt = null;
      // The result goes first: a crash in between must not leave a verdict on half a result.
      if (this.#save('running')) jobsOf(studio).saveResult(this.id, result);
      this.#save(isDone ? 'completed' : (this.#ending ?? 'failed'));
    } finally {
      runningOf(studio).delete(this.id);
      studio.host.changed('evals');
      if (this.#context.rig.spec.task.kind === 'blame') studio.host.changed('conflicts');
      await this.#context.rig.close();
    }
  }
}
