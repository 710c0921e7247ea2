import { ALPHA } from '#shared/evals/harms.ts';
import { sum } from '#shared/numbers.ts';
import { countValues } from './intervals.ts';

/** Differences become whole sixtieths. Any weights that ignore the sign keep the test exact. */
const SCALE = 60;
const NEGLIGIBLE = 1e-20;

/** Chances of the whole numbers from `start` up. */
interface Distribution {
  start: number;
  masses: Float64Array;
}

function trimmed({ start, masses }: Distribution): Distribution {
  const from = masses.findIndex((mass) => mass > NEGLIGIBLE);
  const to = masses.findLastIndex((mass) => mass > NEGLIGIBLE);
  return { start: start + from, masses: masses.subarray(from, to + 1) };
}

function headsIn(tosses: number): Distribution {
  const masses = new Float64Array(tosses + 1);
  for (let heads = 0, log = -tosses * Math.LN2; heads <= tosses; heads++) {
    masses[heads] = Math.exp(log);
    log += Math.log((tosses - heads) / (heads + 1));
  }
  return trimmed({ start: 0, masses });
}

function plusWeighted(base: Distribution, heads: Distribution, weight: number): Distribution {
  const masses = new Float64Array(base.masses.length + (heads.masses.length - 1) * weight);
  heads.masses.forEach((chance, step) => {
    for (let from = 0, to = step * weight; from < base.masses.length; from++, to++) {
      masses[to] = (masses[to] ?? 0) + chance * (base.masses[from] ?? 0);
    }
  });
  return trimmed({ start: base.start + heads.start * weight, masses });
}

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestDivisor(b, a % b);
}

/** The exact chances of a sum as low (`drop`) and as high (`rise`) as this one, were each sign a coin toss. */
export function signFlipTest(differences: readonly number[]): { drop: number; rise: number } {
  const scaled = differences
    .filter((difference) => difference !== 0)
    .map((difference) => Math.sign(difference) * Math.max(1, Math.round(Math.abs(difference) * SCALE)));
  const counts = countValues(scaled.map(Math.abs));
  const unit = counts.reduce((divisor, [weight]) => greatestDivisor(weight, divisor), 0) || 1;
  const { start, masses } = counts.reduce<Distribution>(
    (total, [weight, count]) => plusWeighted(total, headsIn(count), weight / unit),
    { start: 0, masses: Float64Array.of(1) },
  );
  const observed = sum(scaled.filter((weight) => weight > 0)) / unit - start;
  const within = (from: number, to?: number) =>
    Math.min(
      1,
      masses.subarray(from, to).reduce((a, b) => a + b, 0),
    );
  return { drop: within(0, Math.max(0, observed + 1)), rise: within(Math.max(0, observed)) };
}

/**
 * The exact chance of a total as high as that of the `own` counts, were each case's count drawn at random from its
 * `all`, which holds the own one too.
 */
export function permutationTest(cases: readonly { own: number; all: readonly number[] }[]): number {
  const { start, masses } = cases.reduce<Distribution>(
    (total, { all }) => {
      const chances = new Float64Array(Math.max(...all) + 1);
      for (const [value, count] of countValues(all)) chances[value] = count / all.length;
      return plusWeighted(total, trimmed({ start: 0, masses: chances }), 1);
    },
    { start: 0, masses: Float64Array.of(1) },
  );
  const observed = sum(cases.map(({ own }) => own)) - start;
  return Math.min(1, sum([...masses.subarray(Math.max(0, observed))]));
}

/** Holm's step-down: the largest p-value that is significant, or -1. Untested members count through `family`. */
export function holmCutoff(pValues: readonly number[], family = pValues.length): number {
  let cutoff = -1;
  for (const [rank, p] of pValues.toSorted((a, b) => a - b).entries()) {
    if (p > ALPHA / (family - rank)) break;
    cutoff = p;
  }
  return cutoff;
}

/** How many standard errors a drop needs to be found four times in five, after correction. */
function errorsNeeded(family: number): number {
  // Hastings' approximation of the normal quantile, good to 0.003.
  const t = Math.sqrt(-2 * Math.log(ALPHA / family));
  return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t) + 0.84;
}

/**
 * The smallest harm that would show however it fell on the cases: enough whole cases must flip to beat the
 * correction, and the drop must stand out of the noise. `variance` is that of one case's difference.
 */
export function detectableHarm(cases: number, family: number, variance: number, rivals = 2): number | null {
  // Each case that flips divides the chance by the number of variants that it could have flipped on.
  const flips = Math.ceil(Math.log(family / ALPHA) / Math.log(rivals)) + Number(rivals > 2 && variance > 0);
  const harm = Math.max(flips / cases, errorsNeeded(family) * Math.sqrt(variance / cases));
  return harm <= 1 ? harm : null;
}

/** Roughly how many more cases like these would make their drop significant. */
export function moreCasesToSettle(differences: readonly number[], family: number): number {
  const needed = (errorsNeeded(family) ** 2 * sum(differences.map((d) => d * d))) / sum(differences) ** 2;
  return Math.max(1, Math.ceil(differences.length * (needed - 1)));
}
