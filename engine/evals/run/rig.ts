import { hashOf } from '#runtime/base/hash.ts';
import { Scope } from '#runtime/base/scope.ts';
import { prepareAgent, type PreparedAgent } from '#runtime/harness/prepare.ts';
import { modelNotices } from '#runtime/harness/settings.ts';
import type { ConfigSnapshot } from '#runtime/harness/snapshot.ts';
import { userInstructions } from '#runtime/harness/user-prompt.ts';
import type { Variant as RunnableVariant } from '#runtime/harness/variant.ts';
import { Meter } from '#runtime/models/meter.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { canonicalJson } from '#shared/json.ts';
import type { Case } from '#shared/workspace/suite.ts';
import { thaw } from '../../jobs/frozen-model.ts';
import { recordWorld, type RecordWorld } from '../../records/reference.ts';
import type { Studio } from '../../studio/studio.ts';
import { toolEnvironmentOf } from '../../workspace/tool-environment.ts';
import { Matcher } from '../checks/matcher.ts';
import { slotOf, type TrialSpec, type Variant } from '../plans/trials.ts';
import { meaningOf } from '../procedure.ts';
import { Batch } from '../store/batch.ts';
import type { JobSpec } from '../store/job-types.ts';
import type { TraceQuery } from '../store/trials.ts';
import { DEFAULT_CONCURRENCY } from './throttle.ts';
import type { WorkflowTrial } from '#runtime/workflows/trial.ts';
import { WorkflowSubject } from '../workflows/subject.ts';

const DEFAULT_MAX_AGE_DAYS = 7;
const DAY_MS = 86_400_000;

export interface Setting {
  variant: RunnableVariant;
  model: ChosenModel;
  /** That of the whole config, so that every variant is held to the same end state. */
  world: RecordWorld;
  /** A workflow's trials run this in place of `variant`. */
  workflow?: WorkflowTrial;
}

/** What reaches the agent from each case. Cases that are alike in that are counted off, to stay apart as trials. */
function inputKeys(cases: readonly Case[], usersModel: string | undefined): string[] {
  const seen = new Map<string, number>();
  return cases.map(({ input, user, inputs, events, files, answers, approve, context, records, memory, clock }) => {
    const said = user ? [usersModel, userInstructions(user), user.turns] : [input].flat();
    const key = hashOf(
      JSON.stringify([said, answers ?? [], approve ?? []]) +
        (context ? canonicalJson(context) : '') +
        (records ? canonicalJson({ records }) : '') +
        (memory || clock ? canonicalJson({ memory, clock }) : '') +
        (inputs ? canonicalJson({ inputs, events, files }) : ''),
    );
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return `${key} ${seen.get(key)}`;
  });
}

/** A job's spec made ready to run: its tools loaded and its models chosen. */
export class Rig extends Scope {
  readonly batch: Batch;
  readonly matcher = new Matcher();
  readonly subjects: { agent: PreparedAgent; model: ChosenModel; world: RecordWorld; flow?: WorkflowSubject }[] = [];
  judge: ChosenModel | null = null;
  user?: ChosenModel;
  spec: JobSpec;
  readonly #settings = new Map<Variant, Setting>();
  readonly #suites: Map<string, { cases: Case[]; keys: string[] }>;

  private constructor(studio: Studio, spec: JobSpec) {
    super();
    this.spec = spec;
    this.batch = new Batch(studio);
    this.#suites = new Map(
      spec.suites.map(({ id, cases }) => [id, { cases, keys: inputKeys(cases, spec.user?.identity) }]),
    );
  }

  static async open(studio: Studio, spec: JobSpec): Promise<Rig> {
    const rig = new Rig(studio, spec);
    try {
      rig.judge = spec.judge && (await thaw(studio, spec.judge));
      rig.user = spec.user && (await thaw(studio, spec.user));
      for (const subject of spec.subjects) {
        const [{ snapshot }, { blobs }] = [subject, rig.batch];
        const model = { ...(await thaw(studio, subject.model)), isDryRun: subject.model.dryRun };
        const flow = snapshot.config.workflow && (await WorkflowSubject.open(studio, subject, blobs));
        const agent = flow ?? (await prepareAgent(toolEnvironmentOf(studio), snapshot, { blobs }));
        rig.onClose(() => agent.close());
        rig.subjects.push({ agent, model, flow, world: recordWorld(agent.variant()) });
      }
      return rig;
    } catch (error) {
      await rig.close();
      throw error;
    }
  }

  #subjectsModels(): ChosenModel[] {
    return this.subjects.flatMap(({ model, flow }) => [model, ...(flow?.models() ?? [])]);
  }

  models(): ChosenModel[] {
    return [...this.#subjectsModels(), ...[this.judge, this.user].flatMap((model) => model ?? [])];
  }

  meterWith(meter: Meter): void {
    for (const subject of this.subjects) {
      subject.model = meter.watch(subject.model);
      subject.flow?.meterWith(meter);
    }
    this.judge &&= meter.watch(this.judge);
    this.user &&= meter.watch(this.user);
    this.#settings.clear();
  }

  settingOf(name: Variant): Setting {
    const known = this.#settings.get(name);
    if (known) return known;
    const { subject, changes } = meaningOf(this.spec, name);
    const found = this.subjects[subject];
    if (!found) throw new Error(`This job has no variant “${name}”.`);
    const setting = {
      variant: found.agent.variant(changes),
      model: found.model,
      world: found.world,
      workflow: found.flow?.trialOn(changes),
    };
    this.#settings.set(name, setting);
    return setting;
  }

  /** Has a variant stand for another snapshot of its subject, for as long as `lifetime` lasts. */
  async lend(studio: Studio, name: Variant, snapshot: ConfigSnapshot, lifetime: Scope): Promise<void> {
    const { blobs } = this.batch;
    const flow = await this.subjects[meaningOf(this.spec, name).subject]?.flow?.withSnapshot(studio, snapshot);
    const agent = flow ?? (await prepareAgent(toolEnvironmentOf(studio), snapshot, { blobs }));
    this.#settings.set(name, { ...this.settingOf(name), variant: agent.variant(), workflow: flow?.trialOn({}) });
    lifetime.onClose(() => {
      this.#settings.delete(name);
      return agent.close();
    });
  }

  caseOf(trial: TrialSpec): Case {
    const testCase = this.#suites.get(trial.suite)?.cases[trial.case];
    if (!testCase) throw new Error(`This job has no trial “${slotOf(trial)}”.`);
    return testCase;
  }

  /** The identity covers all that can change a trial. Checks are not among that, so editing them costs no call. */
  queryFor(job: string, trial: TrialSpec): TraceQuery {
    const { variant, model } = this.settingOf(trial.variant);
    const input = this.#suites.get(trial.suite)?.keys[trial.case];
    const { fresh, maxAgeDays = DEFAULT_MAX_AGE_DAYS } = this.spec.options;
    return {
      identity: hashOf(`${model.identity} ${variant.identity} ${input} ${trial.number}`).slice(0, 32),
      model: model.identity,
      job,
      slot: slotOf(trial),
      since: fresh ? Number.MAX_SAFE_INTEGER : Date.now() - maxAgeDays * DAY_MS,
    };
  }

  /** The most trials at once: what was asked for, unless a model would only make them queue. */
  concurrency(): number {
    const limits = this.#subjectsModels().flatMap((model) => model.maxConcurrency ?? []);
    return Math.min(this.spec.options.concurrency ?? DEFAULT_CONCURRENCY, ...limits);
  }

  /** Plans alternate their variants, which would make a local model read its whole prompt again for each trial. */
  inRunningOrder(trials: TrialSpec[]): TrialSpec[] {
    if (!this.subjects.some(({ model }) => model.keepsFewPrompts)) return trials;
    return [...Map.groupBy(trials, ({ variant }) => variant).values()].flat();
  }

  notices(): string[] {
    const ofAgents = this.subjects.flatMap(
      ({ model, agent, flow }) => flow?.notices() ?? modelNotices(model, agent.variant()),
    );
    return [...new Set([...ofAgents, ...this.models().flatMap(({ notices }) => notices)])];
  }
}
