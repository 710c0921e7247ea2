import { clamp } from '#shared/numbers.ts';

/** Uniform in [0, 1). */
type Random = () => number;

/** A Weyl sequence through an integer mixer: the same seed gives the same numbers on every machine. */
export function seededRandom(seed: number): Random {
  let state = mix(seed);
  return () => mix((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

function mix(value: number): number {
  const a = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const b = Math.imul(a ^ (a >>> 13), 0xc2b2ae35);
  return (b ^ (b >>> 16)) >>> 0;
}

/** Successes in `count` draws. Past a variance of 50 the normal curve stands in, which keeps large suites fast. */
export function binomial(random: Random, count: number, chance: number): number {
  if (chance > 0.5) return count - binomial(random, count, Math.max(0, 1 - chance));
  const variance = count * chance * (1 - chance);
  if (variance > 50) {
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    return clamp(Math.round(count * chance + normal * Math.sqrt(variance)), 0, count);
  }
  let mass = (1 - chance) ** count;
  let successes = 0;
  for (let left = random() - mass; left > 0 && successes < count; left -= mass) {
    mass *= ((count - successes) / (successes + 1)) * (chance / (1 - chance));
    successes++;
  }
  return successes;
}

/** Up to `count` items, evenly spaced, so that a sample does not lean to the start of a suite. */
export function spread<T>(items: readonly T[], count: number): T[] {
  if (items.length <= count) return [...items];
  return items.filter(
    (_, at) => Math.floor(((at + 1) * count) / items.length) > Math.floor((at * count) / items.length),
  );
}
