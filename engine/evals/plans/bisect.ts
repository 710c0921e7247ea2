import { ALPHA, LEAST_BROKEN } from '#shared/evals/harms.ts';
import type { Difference } from '#shared/evals/measurements.ts';
import { sum } from '#shared/numbers.ts';
import { mean } from '../statistics/intervals.ts';
import { caseScore, differenceFrom, failsReliably, pairedDifferences, passesReliably } from '../statistics/paired.ts';
import { spread } from '../statistics/random.ts';
import { signFlipTest } from '../statistics/significance.ts';
import { grid, type Laboratory, range, type Variant, WHOLE } from './trials.ts';

const MOST_SURVEYED = 300;
const MOST_FAILING = 30;
const MOST_AFFECTED = 10;
const MOST_LOOKS = 5;
/** The second round is needed only when the first leaves doubt. */
const CONFIRMATIONS = [
  { cases: 30, trials: 3 },
  { cases: 90, trials: 6 },
];
/** Far above the numbers of any eval, so that no trial which found the harm also explains it. */
const SEARCH_NUMBERS = 1000;
const CONFIRM_NUMBERS = 2000;
/** The share of the harm that must go for a score to count as recovered. */
const RECOVERED = 0.7;
/** The square of the gap times the affected cases: 8 cases at 90 points. */
const STARK = 6.4;

export interface BlameDesign {
  /** The harming bundle, which is also the variant without it. */
  bundle: string;
  suite: string;
  cases: number;
  parts: number;
  /** Cases that an eval found to be repaired by leaving out this bundle and no other. */
  broken?: number[];
}

export interface Bisection {
  /** The smallest set of parts found. Empty when leaving the bundle out recovers nothing. */
  parts: number[];
  /** Score with the parts − score without, on fresh trials. */
  difference: Difference | null;
  confirmed: boolean;
}

function variantWithoutParts(parts: readonly number[]): Variant {
  return `#${parts.toSorted((a, b) => a - b).join(',')}`;
}

export function partsIn(variant: Variant): number[] | null {
  return variant.startsWith('#') ? variant.slice(1).split(',').map(Number) : null;
}

/** The cases that gain most when the bundle is left out. An eval's trials are reused for this. */
async function affectedCases({ bundle, suite, cases, broken }: BlameDesign, lab: Laboratory): Promise<number[]> {
  if (broken) return spread(broken, MOST_AFFECTED);
  const stage = 'Finding the affected cases';
  const score = (variant: Variant, at: number) => caseScore(lab.log.arm(variant, suite, [at], (n) => n <= 2).flat());
  const surveyed = spread(range(cases), MOST_SURVEYED);
  await lab.run(stage, grid([WHOLE], suite, surveyed, [1, 2]));
  const failing = spread(
    surveyed.filter((at) => (score(WHOLE, at) ?? 1) < 1),
    MOST_FAILING,
  );
  await lab.run(stage, grid([bundle], suite, failing, [1, 2]));
  const gain = (at: number) => (score(bundle, at) ?? 0) - (score(WHOLE, at) ?? 1);
  return failing
    .filter((at) => gain(at) > 0)
    .sort((a, b) => gain(b) - gain(a))
    .slice(0, MOST_AFFECTED);
}

/** Finds the fewest parts whose removal does what removing the bundle does. */
async function search(
  design: BlameDesign,
  lab: Laboratory,
  affected: number[],
  onNarrow: (remaining: number[]) => void,
): Promise<{ parts: number[]; isStark: boolean }> {
  const measure = async (variants: Variant[], looks: number) => {
    const numbers = range(looks, SEARCH_NUMBERS + 1);
    await lab.run('Narrowing down', grid(variants, design.suite, affected, numbers));
    return variants.map((of) => caseScore(lab.log.arm(of, design.suite, affected, (n) => numbers.includes(n)).flat()));
  };
  const ends = [WHOLE, design.bundle];
  let [harmed, healthy] = await measure(ends, 2);
  // Many cases that fail with the bundle and pass without it, nearly every time, need fewer looks.
  const isStark = ((healthy ?? 0) - (harmed ?? 1)) ** 2 * affected.length >= STARK;
  if (!isStark) [harmed, healthy] = await measure(ends, 3);
  const gap = (healthy ?? 0) - (harmed ?? 1);
  if (gap <= 0) return { parts: [], isStark };

  /** Which of these removals recovers the score, if any. Looks again until the answer is clear. */
  const recovering = async (removals: number[][]): Promise<number> => {
    for (let looks = isStark ? 1 : 2; ; looks++) {
      const scores = await measure(removals.map(variantWithoutParts), looks);
      const shares = scores.map((score) => ((score ?? 0) - (harmed ?? 0)) / gap);
      const best = Math.max(...shares);
      const worst = Math.min(...shares);
      const noise = 0.45 / Math.sqrt(affected.length * looks) / gap;
      const standsOut = removals.length > 1 && best - worst > 0.5 && best > 0.5;
      if (best >= RECOVERED && (removals.length === 1 || best - worst > 2 * noise)) return shares.indexOf(best);
      if (best < RECOVERED - 3 * noise) return -1;
      if (looks === MOST_LOOKS) return standsOut || best >= RECOVERED - noise ? shares.indexOf(best) : -1;
    }
  };

  /** The part of `suspects` that has to go, given that `gone` goes too. */
  const narrow = async (suspects: number[], gone: number[]): Promise<number[]> => {
    onNarrow([...gone, ...suspects]);
    if (suspects.length <= 1) return suspects;
    const middle = Math.ceil(suspects.length / 2);
    const first = suspects.slice(0, middle);
    const second = suspects.slice(middle);
    const half = await recovering([first, second].map((parts) => [...gone, ...parts]));
    if (half >= 0) return narrow(half === 0 ? first : second, gone);
    const fromFirst = await narrow(first, [...gone, ...second]);
    return [...fromFirst, ...(await narrow(second, [...gone, ...fromFirst]))];
  };

  let found = await narrow(range(design.parts), []);
  // An unlucky split drags an innocent part along.
  while (found.length > 1) {
    const smaller = found.map((part) => found.filter((other) => other !== part));
    const enough = smaller[await recovering(smaller)];
    if (!enough) break;
    found = enough;
  }
  onNarrow(found);
  return { parts: found, isStark };
}

/**
 * Too few cases for the paired test can still show the cause: they fail with these parts, pass without them, and go on
 * failing when the bundle's other parts are taken out instead, which disturbs the prompt at least as much.
 */
async function repairsAlone(
  { suite, parts: all }: BlameDesign,
  lab: Laboratory,
  parts: number[],
  affected: number[],
  numbers: number[],
): Promise<boolean> {
  const outcomes = (of: Variant, at: number) => lab.log.arm(of, suite, [at], (n) => numbers.includes(n)).flat();
  const repaired = affected.filter(
    (at) => failsReliably(outcomes(WHOLE, at)) && passesReliably(outcomes(variantWithoutParts(parts), at)),
  );
  if (repaired.length < LEAST_BROKEN) return false;
  const rest = range(all).filter((part) => !parts.includes(part));
  if (rest.length === 0) return true;
  await lab.run('Confirming on fresh trials', grid([variantWithoutParts(rest)], suite, repaired, numbers));
  return repaired.filter((at) => !passesReliably(outcomes(variantWithoutParts(rest), at))).length >= LEAST_BROKEN;
}

/** Given the same outcomes it asks for the same trials, so running it again resumes it. */
export async function bisect(
  design: BlameDesign,
  lab: Laboratory,
  onNarrow: (remaining: number[]) => void,
): Promise<Bisection> {
  const affected = await affectedCases(design, lab);
  const { parts, isStark } = await search(design, lab, affected, onNarrow);
  if (parts.length === 0) return { parts, difference: null, confirmed: false };

  const variant = variantWithoutParts(parts);
  const { suite, bundle } = design;
  let difference: Difference | null = null;
  for (const round of CONFIRMATIONS) {
    const cases = spread(range(design.cases), round.cases);
    const numbers = range(isStark && round === CONFIRMATIONS[0] ? 2 : round.trials, CONFIRM_NUMBERS + 1);
    const arm = (of: Variant, among: number[]) => lab.log.arm(of, suite, among, (n) => numbers.includes(n));
    await lab.run('Confirming on fresh trials', [
      ...grid([WHOLE, variant], suite, cases, numbers),
      ...grid([WHOLE, variant, bundle], suite, affected, numbers),
    ]);
    const differences = pairedDifferences(arm(WHOLE, cases), arm(variant, cases));
    const { drop } = signFlipTest(differences);
    const gain = (of: Variant) => mean(pairedDifferences(arm(of, affected), arm(WHOLE, affected))) ?? 0;
    const explainsHarm = sum(differences) < 0 && gain(variant) > gain(bundle) / 2;
    const confirmed = explainsHarm && (drop <= ALPHA || (await repairsAlone(design, lab, parts, affected, numbers)));
    difference = differenceFrom(differences, confirmed ? 'harms' : 'unclear', drop);
    if (confirmed) return { parts, difference, confirmed };
  }
  return { parts, difference, confirmed: false };
}

/** `expected` supposes one guilty part, and `most` that every part, look and round is needed. */
export function forecastBisection({ cases, parts, broken }: BlameDesign): {
  least: number;
  expected: number;
  most: number;
} {
  const affected = Math.min(MOST_AFFECTED, broken?.length ?? cases);
  const survey = broken ? 0 : 2 * Math.min(cases, MOST_SURVEYED);
  const ends = (broken ? 0 : 2 * Math.min(cases, MOST_FAILING)) + 6 * affected;
  const [first = 0, last = 0] = CONFIRMATIONS.map(
    (round) => round.trials * (2 * Math.min(cases, round.cases) + 2 * affected),
  );
  const halvings = Math.ceil(Math.log2(Math.max(1, parts)));
  const stark = (6 + 2 * halvings) * affected + 4 * Math.min(cases, CONFIRMATIONS[0]?.cases ?? 0);
  return {
    least: survey || 4 * affected,
    expected: broken && affected >= STARK ? stark : survey + ends + halvings * 4 * affected + first,
    most: survey + ends + 2 * parts * MOST_LOOKS * affected + last + 6 * affected,
  };
}
