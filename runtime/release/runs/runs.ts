import { messageOf, StudioError } from '#shared/errors.ts';
import { plural } from '#shared/format.ts';
import type { EventOf, RunEvent } from '#shared/runs/events.ts';
import { filesAfter } from '#shared/runs/files.ts';
import { readInputs } from '#shared/workflows/typed-values.ts';
import type { WaitResponse } from '#shared/workflows/waits.ts';
import { hashJson } from '../../base/hash.ts';
import type { Host } from '../../host/host.ts';
import type { ChosenModel } from '../../models/model.ts';
import { Journal } from '../../run/journal.ts';
import { ToolSession } from '../../tools/session.ts';
import { advanceWorkflow } from '../../workflows/advance.ts';
import { attach } from '../../workflows/attach.ts';
import { cancelWorkflow } from '../../workflows/cancel.ts';
import { requireTakeable, type SentEvent } from '../../workflows/outside-events.ts';
import { respond } from '../../workflows/respond.ts';
import type { OpenWorkflow } from '../open.ts';
import type { WorkflowRun, WorkflowStart } from '../workflow-types.ts';
import { dueTime } from './due.ts';
import { RunFolder, type RunStart } from './folder.ts';
import { modelsForTurn } from './models.ts';
import { lastEnding, runView } from './view.ts';

const HOUR_MS = 3_600_000;
/** How long a run that has ended can still be read. */
const KEPT_MS = 7 * 24 * HOUR_MS;
const LOCKED_RETRY_MS = 5000;
/** How long a step may go on after the order to stop. */
const DRAIN_MS = 10_000;

const ofAnotherRelease = () =>
  new StudioError('conflict', 'This run began on another release or mode, and can go on only there.');

export interface RunsOptions {
  folder: string;
  models: ReadonlyMap<string, ChosenModel>;
  explain(ending: EventOf<'completion'>): string;
  onTurn?(run: WorkflowRun, journal: Journal, start: RunStart): void;
  log(line: string): void;
}

/** The runs of a released workflow. All their state is on disk, so a restart goes on with them. */
export class ReleasedRuns {
  readonly opened: OpenWorkflow;
  readonly models: RunsOptions['models'];
  readonly #options: RunsOptions;
  readonly #print: string;
  readonly #turns = new Map<string, { done: Promise<unknown>; stop: AbortController }>();
  readonly #timers = new Map<string, NodeJS.Timeout>();
  #isClosing = false;

  constructor(host: Host, opened: OpenWorkflow, options: RunsOptions) {
    this.opened = opened;
    this.models = options.models;
    this.#options = options;
    this.#print = hashJson([opened.release.config, opened.release.data, opened.rules.mode]);
    RunFolder.prepare(options.folder);
    const others = this.#sweep();
    if (others > 0)
      options.log(
        `${plural(others, 'run')} in ${options.folder} began on another release or mode, and can go on only there.`,
      );
    const sweeper = setInterval(() => this.#sweep(), HOUR_MS).unref();
    host.onClose(async () => {
      this.#isClosing = true;
      clearInterval(sweeper);
      for (const timer of this.#timers.values()) clearTimeout(timer);
      const cut = setTimeout(() => this.#turns.forEach(({ stop }) => stop.abort()), DRAIN_MS);
      await Promise.allSettled([...this.#turns.values()].map(({ done }) => done));
      clearTimeout(cut);
    });
  }

  /** Takes up its own runs and removes old ones. Returns how many of other releases have not ended. */
  #sweep(): number {
    return RunFolder.all(this.#options.folder).filter((folder) => {
      const ending = lastEnding(folder.events());
      const hasEnded = ending !== undefined && ending.status !== 'waiting';
      if (hasEnded && Date.now() - ending.time > KEPT_MS) return folder.remove();
      const release = folder.start()?.release;
      if (release === this.#print) this.#watch(folder);
      return !hasEnded && release !== undefined && release !== this.#print;
    }).length;
  }

  #watch(folder: RunFolder, soonest = 0): void {
    const { id } = folder;
    clearTimeout(this.#timers.get(id));
    this.#timers.delete(id);
    const due = this.#isClosing || this.#turns.has(id) ? undefined : dueTime(folder);
    if (due === undefined) return;
    const wake = () => {
      if ((dueTime(folder) ?? Infinity) > Date.now()) return this.#watch(folder);
      this.#turn(folder).catch((error: unknown) => {
        if (!(error instanceof StudioError && error.kind === 'conflict'))
          this.#options.log(`Run ${id} could not go on. ${messageOf(error)}`);
      });
    };
    this.#timers.set(id, setTimeout(wake, Math.min(HOUR_MS, Math.max(soonest, due - Date.now()))));
  }

  #find(id: string, owner: string): RunFolder {
    const folder = new RunFolder(this.#options.folder, id);
    if (folder.start()?.owner !== owner) throw new StudioError('not-found', 'There is no such run.');
    return folder;
  }

  #view(id: string, events: readonly RunEvent[]): WorkflowRun {
    return runView(id, events, (ending) => this.#options.explain(ending));
  }

  async #work(folder: RunFolder, signal: AbortSignal, first?: (journal: Journal) => void): Promise<WorkflowRun> {
    const start = folder.start();
    if (start?.release !== this.#print) throw ofAnotherRelease();
    const unlock = folder.lock();
    if (!unlock) throw new StudioError('conflict', 'Another process is at work on this run. Try again.');
    const { caller, user, scheduled } = start;
    const session = new ToolSession({ conversation: folder.id, caller, user, schedule: scheduled?.id });
    try {
      const journal = new Journal(folder.events(), folder.record);
      const known = journal.events.length;
      first?.(journal);
      const { workflow, blobs, rules } = this.opened;
      await advanceWorkflow({
        ...rules,
        ...start,
        ...{ workflow, journal, session, signal },
        blobs: folder.blobsOver(blobs),
        outsideEvents: folder.outsideEvents,
        isPausing: () => this.#isClosing,
        // No request is held for a wait, however short: a timer goes on with it.
        clock: { now: () => Date.now(), reach: async () => false },
        ...modelsForTurn(this.models, scheduled?.cap, journal.events),
      });
      const run = this.#view(folder.id, journal.events);
      if (run.status !== 'running' && journal.events.length > known) this.#options.onTurn?.(run, journal, start);
      return run;
    } finally {
      unlock();
      await session.close();
    }
  }

  /** One turn of a run at a time, in the order in which they were asked for. */
  #turn(folder: RunFolder, first?: (journal: Journal) => void): Promise<WorkflowRun> {
    const earlier = this.#turns.get(folder.id);
    const stop = earlier && !earlier.stop.signal.aborted ? earlier.stop : new AbortController();
    const working = Promise.resolve(earlier?.done).then(() => this.#work(folder, stop.signal, first));
    const settle = (soonest: number) => {
      if (this.#turns.get(folder.id)?.done === done) this.#turns.delete(folder.id);
      this.#watch(folder, soonest);
    };
    const done: Promise<void> = working.then(
      () => settle(0),
      () => settle(LOCKED_RETRY_MS),
    );
    this.#turns.set(folder.id, { done, stop });
    return working;
  }

  start(
    owner: string,
    given: Record<string, unknown>,
    { context, files = {}, caller, user, scheduled }: WorkflowStart & Pick<RunStart, 'caller' | 'user' | 'scheduled'>,
  ) {
    const inputs = readInputs(this.opened.workflow.snapshot.workflow, given);
    const folder = RunFolder.create(this.#options.folder, (made) => {
      const blobs = made.blobsOver(this.opened.blobs);
      const attachments = Object.entries(files).map(([path, content]) => attach(blobs, path, content));
      return { release: this.#print, owner, caller, user, scheduled, inputs, context, attachments };
    });
    return { id: folder.id, turn: this.#turn(folder) };
  }

  get(owner: string, id: string): WorkflowRun {
    return this.#view(id, this.#find(id, owner).events());
  }

  /** Takes a run up if the process that had it is gone. Undefined if it can go on only under another release. */
  watch(owner: string, id: string): WorkflowRun | undefined {
    const folder = this.#find(id, owner);
    const run = this.get(owner, id);
    if (folder.start()?.release !== this.#print) return run.status === 'running' ? undefined : run;
    this.#watch(folder);
    return run;
  }

  /** Nothing counts unless all of them fit. */
  async respond(owner: string, id: string, responses: WaitResponse[]): Promise<WorkflowRun> {
    return this.#turn(this.#find(id, owner), (journal) => {
      for (const each of [new Journal(journal.events), journal])
        for (const response of responses) respond(each, response);
    });
  }

  async send(owner: string, id: string, sent: SentEvent): Promise<WorkflowRun> {
    const folder = this.#find(id, owner);
    const { status } = this.get(owner, id);
    if (!['running', 'waiting', 'failed'].includes(status)) throw new StudioError('conflict', 'That run has ended.');
    const event = { ...sent, name: sent.name.trim() };
    // A run of another release has other steps, so only that release can tell whether the event fits.
    if (folder.start()?.release !== this.#print) throw ofAnotherRelease();
    requireTakeable(this.opened.workflow.snapshot.workflow, folder.events(), folder.outsideEvents(), event);
    folder.receive(event, Date.now());
    // It is on record, so whoever is at work on the run finds it. An event is no reason to try a failed step again.
    await this.#turns.get(id)?.done;
    const isDue = (dueTime(folder) ?? Infinity) <= Date.now();
    return isDue ? this.#turn(folder).catch(() => this.get(owner, id)) : this.get(owner, id);
  }

  async resume(owner: string, id: string): Promise<WorkflowRun> {
    return this.#turn(this.#find(id, owner));
  }

  async cancel(owner: string, id: string): Promise<WorkflowRun> {
    const folder = this.#find(id, owner);
    this.#turns.get(id)?.stop.abort();
    return this.#turn(folder, cancelWorkflow);
  }

  readFile(owner: string, id: string, path: string): Buffer {
    const folder = this.#find(id, owner);
    const hash = filesAfter(folder.events()).get(path);
    if (!hash) throw new StudioError('not-found', `That run has no file “${path}”.`);
    return folder.blobsOver(this.opened.blobs).get(hash);
  }
}
