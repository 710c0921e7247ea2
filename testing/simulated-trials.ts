import { partsIn } from '#engine/evals/plans/bisect.ts';
import {
  type Design,
  type Laboratory,
  range,
  removedIn,
  TrialLog,
  type TrialSpec,
  WHOLE,
} from '#engine/evals/plans/trials.ts';
import { seededRandom } from '#engine/evals/statistics/random.ts';
import { DEFAULT_TRIALS, type Plan } from '#shared/evals/measurements.ts';
import type { Outcome } from '#shared/evals/trial.ts';

/** A laboratory whose trials come out as `outcomeOf` says, with no model. */
export function simulatedLab(outcomeOf: (spec: TrialSpec) => Outcome): Laboratory & { trials: number } {
  const lab = {
    log: new TrialLog(),
    trials: 0,
    async run(_stage: string, specs: TrialSpec[]) {
      for (const spec of specs) {
        if (lab.log.find(spec)) continue;
        lab.log.add({ ...spec, outcome: outcomeOf(spec) });
        lab.trials++;
      }
    },
  };
  return lab;
}

/** Bundles b0, b1, … with a suite each, and a system prompt. */
export function simulatedDesign(plan: Plan, bundles: number, cases: number): Design {
  const ids = range(bundles).map((at) => `b${at}`);
  return {
    plan,
    trials: DEFAULT_TRIALS[plan],
    suites: ids.map((id) => ({ id, cases, threshold: 0.8 })),
    removals: ['system', ...ids],
  };
}

export interface World {
  seed: number;
  /** Absent: every trial is a new draw. Given: each variant has fixed luck per case, and this share of trials flip. */
  flips?: number;
  /** With `flips`: a removal deals the luck anew in only a share of cases, which differs from bundle to bundle. */
  isUneven?: boolean;
  /** The trial fails whatever its luck. */
  breaks?: (spec: TrialSpec) => boolean;
  /** The points that a suite loses on a variant. */
  harm?: (spec: TrialSpec) => number;
}

/** Cases pass 90% of the time on average: most nearly always, a few rarely. A harm costs each the same share. */
export function simulatedModel({ seed, flips, harm, breaks, isUneven }: World): (spec: TrialSpec) => Outcome {
  const random = seededRandom(seed);
  const draws = new Map<string, number>();
  const fixed = (key: string) => {
    const draw = draws.get(key) ?? random();
    draws.set(key, draw);
    return draw;
  };
  return (spec) => {
    if (breaks?.(spec)) return 'fail';
    const ease = fixed(`${spec.suite} ${spec.case}`) ** (1 / 9);
    const chance = spec.variant === spec.suite ? 0.1 : ease * (1 - (harm?.(spec) ?? 0) / 0.9);
    if (flips === undefined) return random() < chance ? 'pass' : 'fail';
    const place = `${spec.suite} ${spec.case}`;
    const isDisturbed = !isUneven || fixed(`disturbs ${place} ${spec.variant}`) < fixed(`size ${spec.variant}`);
    const isLucky = fixed(`${place} ${isDisturbed ? spec.variant : WHOLE}`) < chance;
    return isLucky === random() >= flips ? 'pass' : 'fail';
  };
}

/** The suite loses `points` while any of these bundles is on. */
export function plantedHarm(bundles: string[], suite: string, points: number): (spec: TrialSpec) => number {
  return (spec) => (spec.suite === suite && bundles.some((id) => !removedIn(spec.variant).includes(id)) ? points : 0);
}

/** The suite's first cases fail unless one of these bundles is left out, or the given part of it. */
export function plantedBreaks(bundles: string[], suite: string, cases: number, part = 0): (spec: TrialSpec) => boolean {
  return ({ suite: id, case: at, variant }) =>
    id === suite && at < cases && !bundles.includes(variant) && !partsIn(variant)?.includes(part);
}

/** The suite loses `points` while any of these parts of the bundle is there. */
export function plantedParts(bundle: string, parts: number[], points: number): (spec: TrialSpec) => number {
  return ({ variant }) => (variant !== bundle && parts.some((part) => !partsIn(variant)?.includes(part)) ? points : 0);
}
