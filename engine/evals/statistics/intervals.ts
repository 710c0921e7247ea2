import type { Difference, Interval } from '#shared/evals/measurements.ts';
import { sum } from '#shared/numbers.ts';
import { binomial, seededRandom } from './random.ts';

const Z_95 = 1.959964;
const RESAMPLES = 2000;

/** Rounded just enough that 20 scores of 0.8 meet a threshold of 0.8. */
export function mean(values: readonly number[]): number | null {
  return values.length === 0 ? null : Math.round((sum(values) / values.length) * 1e9) / 1e9 + 0;
}

export function countValues(values: readonly number[]): [value: number, count: number][] {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a], [b]) => a - b);
}

export function wilsonInterval(score: number, cases: number): Interval {
  const pull = Z_95 ** 2 / cases;
  const centre = (score + pull / 2) / (1 + pull);
  const half = (Z_95 * Math.sqrt((score * (1 - score) + pull / 4) / cases)) / (1 + pull);
  return [score === 0 ? 0 : centre - half, score === 1 ? 1 : centre + half];
}

/** When every case agrees, a bootstrap would claim certainty. Some share of unseen cases could still differ, by any amount. */
function unanimousInterval(difference: number, cases: number): Interval {
  const unseen = 1 - 0.05 ** (1 / cases);
  return [difference - unseen * (1 + difference), difference + unseen * (1 - difference)];
}

/** The smallest effect that reads as one: a point. */
const LEAST_EFFECT = 0.01;

/**
 * The tests are exact and corrected, and the bootstrap is neither, so the tests alone say whether zero is ruled out.
 * The bootstrap gives the rest.
 */
export function agreeingInterval([low, high]: Interval, effect: number, finding: Difference['finding']): Interval {
  if (finding === 'harms') return [low, Math.min(high, Math.max(effect, -LEAST_EFFECT))];
  if (finding === 'helps') return [Math.max(low, Math.min(effect, LEAST_EFFECT)), high];
  return [Math.min(low, 0), Math.max(high, 0)];
}

/**
 * The 95% percentile bootstrap of a mean difference. Cases take few distinct values, so a resample draws how often each value
 * comes up: neither the number of cases nor their order matters.
 */
export function bootstrapInterval(values: readonly number[]): Interval {
  const counts = countValues(values);
  if (counts.length === 1) return unanimousInterval(mean(values) ?? 0, values.length);
  const random = seededRandom(values.length);
  const means = new Float64Array(RESAMPLES).map(() => {
    let draws = values.length;
    let pool = values.length;
    let total = 0;
    for (const [value, count] of counts) {
      const drawn = count === pool ? draws : binomial(random, draws, count / pool);
      total += drawn * value;
      draws -= drawn;
      pool -= count;
    }
    return total / values.length;
  });
  means.sort();
  const at = (share: number) => mean([means[Math.round(share * (means.length - 1))] ?? 0]) ?? 0;
  return [at(0.025), at(0.975)];
}
