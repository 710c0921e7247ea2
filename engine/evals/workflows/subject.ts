import { hashJson } from '#runtime/base/hash.ts';
import type { Blobs } from '#runtime/base/blobs.ts';
import { type PreparedAgent, prepareAgent } from '#runtime/harness/prepare.ts';
import { modelNotices } from '#runtime/harness/settings.ts';
import { buildVariant, type Variant, type VariantChanges } from '#runtime/harness/variant.ts';
import type { Meter } from '#runtime/models/meter.ts';
import type { ChosenModel } from '#runtime/models/model.ts';
import { workflowSnapshot } from '#runtime/workflows/frozen.ts';
import { type PreparedWorkflow, prepareWorkflow } from '#runtime/workflows/prepare.ts';
import type { WorkflowTrial } from '#runtime/workflows/trial.ts';
import { thaw } from '../../jobs/frozen-model.ts';
import type { Studio } from '../../studio/studio.ts';
import { toolEnvironmentOf } from '../../workspace/tool-environment.ts';
import type { Subject } from '../store/job-types.ts';

function prepare(studio: Studio, { config, data }: Subject['snapshot'], blobs: Blobs): Promise<PreparedWorkflow> {
  if (!config.workflow) throw new Error(`${config.name} is no workflow.`);
  return prepareWorkflow(workflowSnapshot(config.workflow, data), (step) =>
    prepareAgent(toolEnvironmentOf(studio), step, { blobs }),
  );
}

/** A workflow made ready for trials. A bundle that is left out is left out of every agent, and tool steps keep it. */
export class WorkflowSubject implements PreparedAgent {
  readonly snapshot: Subject['snapshot'];
  readonly #prepared: PreparedWorkflow;
  readonly #blobs: Blobs;
  readonly #models: Map<string, ChosenModel>;
  #meter?: Meter;

  private constructor(
    snapshot: Subject['snapshot'],
    prepared: PreparedWorkflow,
    models: Map<string, ChosenModel>,
    blobs: Blobs,
  ) {
    this.snapshot = snapshot;
    this.#prepared = prepared;
    this.#models = models;
    this.#blobs = blobs;
  }

  static async open(studio: Studio, subject: Subject, blobs: Blobs): Promise<WorkflowSubject> {
    const models = new Map<string, ChosenModel>();
    for (const [step, frozen] of Object.entries(subject.stepModels ?? {})) models.set(step, await thaw(studio, frozen));
    return new WorkflowSubject(subject.snapshot, await prepare(studio, subject.snapshot, blobs), models, blobs);
  }

  /** Another version of the workflow, on the same models and under the same cap. */
  async withSnapshot(studio: Studio, snapshot: Subject['snapshot']): Promise<WorkflowSubject> {
    const other = new WorkflowSubject(
      snapshot,
      await prepare(studio, snapshot, this.#blobs),
      this.#models,
      this.#blobs,
    );
    other.#meter = this.#meter;
    return other;
  }

  models(): ChosenModel[] {
    return [...this.#models.values()];
  }

  meterWith(meter: Meter): void {
    this.#meter = meter;
    for (const [step, model] of this.#models) this.#models.set(step, meter.watch(model));
  }

  /** All the steps' tools and files as one variant, for checks and estimates. It is never run. */
  variant(changes: VariantChanges = {}): Variant {
    const { agents, stores, snapshot } = this.#prepared;
    const steps = [...agents].map(([id, agent]) => ({ id, ...agent.variant(this.#models.has(id) ? changes : {}) }));
    const { inputs, steps: order, result } = snapshot.workflow;
    const lead = steps.find(({ id }) => this.#models.has(id));
    return {
      ...(lead ?? buildVariant(this.snapshot.config, new Map(), { blobs: this.#blobs, stores })),
      identity: hashJson([
        inputs,
        order,
        result,
        steps.map(({ id, identity }) => [identity, this.#models.get(id)?.identity]),
      ]),
      bundles: [...new Map(steps.flatMap(({ bundles }) => bundles).map((bundle) => [bundle.id, bundle])).values()],
      toolNames: Object.fromEntries(steps.flatMap(({ toolNames }) => Object.entries(toolNames))),
      seed: new Map(steps.flatMap(({ seed }) => [...seed])),
      stores,
    };
  }

  notices(): string[] {
    return [...this.#prepared.agents].flatMap(([id, agent]) => {
      const model = this.#models.get(id);
      return model ? modelNotices(model, agent.variant()) : [];
    });
  }

  trialOn(changes: VariantChanges): WorkflowTrial {
    return {
      workflow: this.#prepared,
      blobs: this.#blobs,
      meter: this.#meter,
      changesFor: (step) => (this.#models.has(step) ? changes : undefined),
      modelFor: (step) => {
        const model = this.#models.get(step);
        if (!model) throw new Error(`The step “${step}” has no model.`);
        return model;
      },
    };
  }

  close(): Promise<void> {
    return this.#prepared.close();
  }
}
