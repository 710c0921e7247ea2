import { LEAST_BROKEN } from '#shared/evals/harms.ts';
import type { Outcome } from '#shared/evals/trial.ts';
import {
  type Design,
  othersOf,
  range,
  type SuiteDesign,
  TrialLog,
  type Variant,
  variantWithout,
  WHOLE,
} from '../plans/trials.ts';
import { mean } from './intervals.ts';
import { caseScore, failsReliably, isScored, passesIn, passesReliably } from './paired.ts';
import { permutationTest } from './significance.ts';

/** With fewer variants to compare, the second test can show nothing that the paired one cannot. */
export const LEAST_RIVALS = 3;

/** Cases that fail with the whole config, and pass without one bundle. */
export interface Repairs {
  /** Places in the suite. */
  cases: number[];
  /** The one other variant that repairs them too, as where two bundles clash. */
  alsoBy?: Variant;
  /** Less the cases that leaving the bundle out breaks, as a share of the suite. */
  net: number;
}

/** A case that few variants recover says more. Any weight that ignores which variant is which keeps the test exact. */
function weightOf(passes: number[]): number {
  const rarity = Math.max(...passes) / (mean(passes) || 1);
  return Math.max(1, Math.round(2 * Math.log2(rarity)));
}

/**
 * One suite's variants, compared with each other. Any removal changes some outcomes by luck, so a bundle is singled
 * out only by recovering more than leaving out the others does.
 */
export class Rivals {
  /** Every variant but the one without the suite's own bundle. */
  readonly all: Variant[];
  /** Without those that the suite depends on: they recover nothing, and would make the rest look good. */
  readonly fair: Variant[];
  readonly #design: Design;
  readonly #outcomes: (variant: Variant, at: number) => Outcome[];
  readonly #cases: number[];
  readonly #failing: number[];

  constructor(design: Design, log: TrialLog, { id, cases }: SuiteDesign) {
    this.#design = design;
    this.#outcomes = (variant, at) =>
      log
        .ofCase(variant, id, at)
        .map(({ outcome }) => outcome)
        .filter(isScored);
    this.#cases = range(cases);
    const first = log.arm(WHOLE, id, this.#cases, (number) => number <= design.trials);
    this.#failing = this.#cases.filter((at) => first[at]?.includes('fail'));
    const passing = this.#cases.filter((at) => caseScore(first[at] ?? []) === 1);
    this.all = othersOf(design, id);
    this.fair = this.all.filter((variant) => {
      const scores = log.arm(variant, id, passing).flatMap((outcomes) => caseScore(outcomes) ?? []);
      return (mean(scores) ?? 1) >= 0.5;
    });
  }

  /** The chance that a variant picked at random in each failing case would recover as much as this one. */
  p(variant: Variant): number {
    const variants = [variant, ...this.fair.filter((other) => other !== variant)];
    return permutationTest(
      this.#failing.flatMap((at) => {
        if (this.#outcomes(variant, at).length === 0) return [];
        const tried = variants.map((each) => this.#outcomes(each, at)).filter(({ length }) => length > 0);
        const trials = Math.min(...tried.map(({ length }) => length));
        const passes = tried.map((outcomes) => passesIn(outcomes.slice(0, trials)));
        const all = passes.map((count) => count * weightOf(passes));
        return { own: all[0] ?? 0, all };
      }),
    );
  }

  repairsBy(variant: Variant): Repairs {
    const others = this.all.filter((other) => other !== variant);
    const isFirm = (at: number) => this.#outcomes(variant, at).length >= Math.min(2, this.#design.trials);
    const repaired = this.#failing.filter(
      (at) =>
        isFirm(at) &&
        failsReliably(this.#outcomes(WHOLE, at)) &&
        passesReliably(this.#outcomes(variant, at)) &&
        others.every((other) => this.#outcomes(other, at).length > 0),
    );
    const byCompany = Map.groupBy(repaired, (at) =>
      variantWithout(others.filter((other) => passesReliably(this.#outcomes(other, at)))),
    );
    const alone = byCompany.get(WHOLE) ?? [];
    const [alsoBy, together = []] =
      others
        .map((other) => [other, byCompany.get(other) ?? []] as const)
        .filter(([, cases]) => cases.length >= LEAST_BROKEN && cases.length > alone.length)
        .sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    const cases = [...alone, ...together].sort((a, b) => a - b);
    const spoiled = this.#cases.filter(
      (at) => isFirm(at) && passesReliably(this.#outcomes(WHOLE, at)) && failsReliably(this.#outcomes(variant, at)),
    );
    return { cases, alsoBy, net: (cases.length - spoiled.length) / this.#cases.length };
  }
}
