import type { Plan } from '#shared/evals/measurements.ts';
import type { Outcome } from '#shared/evals/trial.ts';
import type { Arm } from '../statistics/paired.ts';

/** Names what differs from the whole config. In an eval: the ids left out, joined by `+`. */
export type Variant = string;
export const WHOLE: Variant = '';

export function variantWithout(removed: readonly string[]): Variant {
  return removed.toSorted().join('+');
}

export function removedIn(variant: Variant): string[] {
  return variant === WHOLE ? [] : variant.split('+');
}

export interface TrialSpec {
  variant: Variant;
  suite: string;
  /** The case's place in its suite. */
  case: number;
  number: number;
}

export interface Trial extends TrialSpec {
  outcome: Outcome;
}

export interface SuiteDesign {
  id: string;
  cases: number;
  threshold: number;
}

/** The shape of an eval: all that planning and statistics need to know of a config. */
export interface Design {
  plan: Plan;
  /** Trials of each case on the whole config. */
  trials: number;
  /** Only those with cases. */
  suites: SuiteDesign[];
  /** Bundle ids, and `system` when there is a system prompt. */
  removals: string[];
}

export function slotOf({ variant, suite, case: at, number }: TrialSpec): string {
  return `${suite} ${at} ${number} ${variant}`;
}

/** Finished trials, by variant, suite and case. */
export class TrialLog<T extends Trial = Trial> {
  readonly #arms = new Map<string, Map<Variant, T[][]>>();
  readonly #erred: Set<string>;

  /** `erred` has the slots of trials that ended in an error before they were retried. */
  constructor(erred: Iterable<string> = []) {
    this.#erred = new Set(erred);
  }

  get hasErrors(): boolean {
    return this.#erred.size > 0;
  }

  erred(spec: TrialSpec): boolean {
    return this.#erred.has(slotOf(spec));
  }

  add(trial: T, erred = trial.outcome === 'error'): void {
    if (erred) this.#erred.add(slotOf(trial));
    const variants = this.#arms.get(trial.suite) ?? new Map<Variant, T[][]>();
    const cases = variants.get(trial.variant) ?? [];
    this.#arms.set(trial.suite, variants.set(trial.variant, cases));
    const others = cases[trial.case]?.filter(({ number }) => number !== trial.number) ?? [];
    cases[trial.case] = [...others, trial].sort((a, b) => a.number - b.number);
  }

  ofCase(variant: Variant, suite: string, at: number): readonly T[] {
    return this.#arms.get(suite)?.get(variant)?.[at] ?? [];
  }

  find({ variant, suite, case: at, number }: TrialSpec): T | undefined {
    return this.ofCase(variant, suite, at).find((trial) => trial.number === number);
  }

  variants(suite: string): Variant[] {
    return [...(this.#arms.get(suite)?.keys() ?? [])].sort();
  }

  all(variant: Variant, suite: string): T[] {
    return this.#arms.get(suite)?.get(variant)?.flat() ?? [];
  }

  /** The outcomes of the given cases, from trials whose numbers are wanted. */
  arm(variant: Variant, suite: string, cases: readonly number[], wanted?: (number: number) => boolean): Arm {
    return cases.map((at) =>
      this.ofCase(variant, suite, at)
        .filter(({ number }) => wanted?.(number) ?? true)
        .map(({ outcome }) => outcome),
    );
  }
}

/** All that a planner can do. `run` ends when every trial asked for is in `log`, and runs none of them twice. */
export interface Laboratory {
  log: TrialLog;
  run(stage: string, specs: TrialSpec[]): Promise<void>;
}

export function range(count: number, from = 0): number[] {
  return Array.from({ length: count }, (_, at) => from + at);
}

/** Variants alternate within each case, so that a provider's bad minute falls on all of them alike. */
export function grid(
  variants: readonly Variant[],
  suite: string,
  cases: readonly number[],
  numbers: readonly number[],
): TrialSpec[] {
  return numbers.flatMap((number) =>
    cases.flatMap((at) => variants.map((variant) => ({ variant, suite, case: at, number }))),
  );
}

export function isAdaptive({ plan }: Pick<Design, 'plan'>): boolean {
  return plan === 'quick' || plan === 'pairs';
}

export function othersOf(design: Design, suite: string): string[] {
  return design.removals.filter((removed) => removed !== suite);
}

/** How many tests the correction spans: every cross cell, looked at or not, and in `pairs` every pair as well. */
export function familySize(design: Design): number {
  return design.suites.reduce((size, { id }) => {
    const others = othersOf(design, id).length;
    return size + others + (design.plan === 'pairs' ? (others * (others - 1)) / 2 : 0);
  }, 0);
}
