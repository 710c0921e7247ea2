import { type Laboratory, slotOf, TrialLog, type TrialSpec } from './trials.ts';

/**
 * Keeps a plan within a number of trials. Its log holds only what the plan has asked for, so that a resumed run takes
 * each decision on the same evidence as before.
 */
export class CappedLab implements Laboratory {
  readonly log = new TrialLog();
  readonly #lab: Laboratory;
  #left: number;

  constructor(lab: Laboratory, most: number) {
    this.#lab = lab;
    this.#left = most;
  }

  /** Each batch runs whole or not at all, and the earlier ones come first. */
  async runWhatFits(stage: string, batches: TrialSpec[][]): Promise<void> {
    const chosen = new Map<string, TrialSpec>();
    for (const batch of batches) {
      const fresh = batch.filter((spec) => !this.log.find(spec) && !chosen.has(slotOf(spec)));
      if (chosen.size + fresh.length <= this.#left) for (const spec of fresh) chosen.set(slotOf(spec), spec);
    }
    if (chosen.size === 0) return;
    this.#left -= chosen.size;
    await this.#lab.run(stage, [...chosen.values()]);
    for (const spec of chosen.values()) {
      const trial = this.#lab.log.find(spec);
      if (trial) this.log.add(trial, this.#lab.log.erred(spec));
    }
  }

  run(stage: string, specs: TrialSpec[]): Promise<void> {
    return this.runWhatFits(stage, [specs]);
  }
}
