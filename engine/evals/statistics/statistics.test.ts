import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Outcome } from '#shared/evals/trial.ts';
import { sum } from '#shared/numbers.ts';
import { range } from '../plans/trials.ts';
import { bootstrapInterval, mean, wilsonInterval } from './intervals.ts';
import { pairedDifferences, testFamily } from './paired.ts';
import { seededRandom } from './random.ts';
import { detectableHarm, holmCutoff, moreCasesToSettle, signFlipTest } from './significance.ts';
import { scoreOfArm } from './suites.ts';

const seeded = { seed: 5, numRuns: 100 };
const sixths = (maxLength: number) => fc.array(fc.integer({ min: -6, max: 6 }), { minLength: 1, maxLength });
const asShares = (values: number[]) => values.map((value) => value / 6);
const repeated = <T>(count: number, value: T) => Array<T>(count).fill(value);

describe('the sign-flip test', () => {
  it('gives what trying every sign would', () => {
    const property = fc.property(sixths(10), (values) => {
      const sums = values.reduce((all, value) => all.flatMap((total) => [total + value, total - value]), [0]);
      const { drop, rise } = signFlipTest(asShares(values));
      expect(drop).toBeCloseTo(sums.filter((total) => total <= sum(values)).length / sums.length, 12);
      expect(rise).toBeCloseTo(sums.filter((total) => total >= sum(values)).length / sums.length, 12);
    });
    fc.assert(property, seeded);
  });

  it('ignores order and ties, and mirrors when the arms swap', () => {
    const property = fc.property(sixths(200), (values) => {
      const { drop } = signFlipTest(asShares(values));
      expect(signFlipTest(asShares([0, ...values.toReversed()])).drop).toBe(drop);
      expect(signFlipTest(asShares(values.map((value) => -value))).rise).toBeCloseTo(drop, 10);
    });
    fc.assert(property, seeded);
  });

  it('stays exact on 10,000 cases', () => {
    // The binomial distribution function at 4,900 of 10,000 fair tosses.
    expect(signFlipTest([...repeated(5100, -1), ...repeated(4900, 1)]).drop).toBeCloseTo(0.023293, 5);
  });

  it('counts 3 cases of 10 trials as 3, which is not enough', () => {
    const arm = (outcome: Outcome) => repeated(3, repeated(10, outcome));
    const [tested] = testFamily([{ differences: pairedDifferences(arm('fail'), arm('pass')) }]);
    expect(tested?.difference).toMatchObject({ cases: 3, effect: -1, p: expect.closeTo(0.125), finding: 'unclear' });
  });
});

describe('Holm’s correction', () => {
  it('steps down, and stops at the first that misses', () => {
    expect(holmCutoff([0.04, 0.01, 0.03, 0.015])).toBe(0.015);
    expect(holmCutoff([0.01], 6)).toBe(-1);
  });

  it('finds all that Bonferroni does, nothing over 5%, and no more in a larger family', () => {
    const pValues = fc.array(fc.double({ min: 0, max: 0.1, noNaN: true }), { maxLength: 12 });
    const property = fc.property(pValues, fc.nat(50), (values, untested) => {
      const family = values.length + untested;
      const cutoff = holmCutoff(values, family);
      expect(values.filter((p) => p <= 0.05 / family && p > cutoff)).toEqual([]);
      expect(cutoff).toBeLessThanOrEqual(Math.min(0.05, holmCutoff(values)));
    });
    fc.assert(property, seeded);
  });
});

describe('intervals', () => {
  it('are Wilson’s for a score', () => {
    expect(wilsonInterval(0.92, 25)).toEqual([expect.closeTo(0.7503, 4), expect.closeTo(0.9778, 4)]);
    const property = fc.property(fc.nat(60), fc.integer({ min: 1, max: 10_000 }), (sixtieths, cases) => {
      const [low, high] = wilsonInterval(sixtieths / 60, cases);
      const ordered = [0, low, sixtieths / 60, high, 1];
      expect(ordered).toEqual(ordered.toSorted((a, b) => a - b));
    });
    fc.assert(property, seeded);
  });

  it('hold an effect’s estimate, whatever the order of the cases', () => {
    const property = fc.property(sixths(40).map(asShares), (values) => {
      const [low, high] = bootstrapInterval(values);
      expect(low).toBeLessThanOrEqual(mean(values) ?? NaN);
      expect(high).toBeGreaterThanOrEqual(mean(values) ?? NaN);
      expect(bootstrapInterval(values.toReversed())).toEqual([low, high]);
    });
    fc.assert(property, { ...seeded, numRuns: 40 });
  });

  it('claim no certainty when every case agrees', () => {
    expect(bootstrapInterval(repeated(25, 0))).toEqual([expect.closeTo(-0.113, 3), expect.closeTo(0.113, 3)]);
    expect(bootstrapInterval(repeated(3, -1))).toEqual([-1, expect.closeTo(0.263, 3)]);
  });

  it.each([60, 1000])('cover a true effect about 95 times in 100 on %i cases', (cases) => {
    const random = seededRandom(cases);
    const covering = range(200).filter(() => {
      const [low, high] = bootstrapInterval(range(cases).map(() => Number(random() < 0.6) - Number(random() < 0.9)));
      return low <= -0.3 && -0.3 <= high;
    });
    expect(covering.length / 200).toBeGreaterThan(0.9);
    expect(covering.length / 200).toBeLessThan(0.99);
  });
});

describe('a score', () => {
  it('weighs cases alike, however many trials each has', () => {
    expect(scoreOfArm([repeated(9, 'pass'), ['fail', 'error'], ['unsure']])).toMatchObject({
      score: 0.5,
      bounds: [expect.closeTo(1 / 3), expect.closeTo(5 / 6)],
    });
  });

  it('has bounds that hold however the missing results come out', () => {
    const trial = fc.tuple(fc.constantFrom<Outcome>('pass', 'fail'), fc.boolean());
    const arms = fc.array(fc.array(trial, { minLength: 1, maxLength: 4 }), { minLength: 1 });
    const property = fc.property(arms, (arm) => {
      const { score } = scoreOfArm(arm.map((trials) => trials.map(([outcome]) => outcome)));
      const { bounds } = scoreOfArm(
        arm.map((trials) => trials.map(([outcome, isLost]) => (isLost ? 'error' : outcome))),
      );
      expect(score).toBeGreaterThanOrEqual(bounds[0]);
      expect(score).toBeLessThanOrEqual(bounds[1]);
    });
    fc.assert(property, seeded);
  });
});

describe('the reach of a suite', () => {
  const isFound = (differences: number[], family: number) =>
    testFamily([{ differences }], family)[0]?.difference.finding === 'harms';

  it('is, without noise, the fewest lost cases that the test would find', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 100 }),
      fc.integer({ min: 1, max: 400 }),
      (cases, family) => {
        const harm = detectableHarm(cases, family, 0);
        const lost = harm === null ? cases + 1 : Math.round(harm * cases);
        expect(isFound(repeated(lost - 1, -1), family)).toBe(false);
        if (harm !== null) expect(isFound(repeated(lost, -1), family)).toBe(true);
      },
    );
    fc.assert(property, seeded);
  });

  it('grows enough with the cases that it asks for', () => {
    const seen = [-1, -1, -1, 0, 1, -1, 0, 0];
    const larger = range(seen.length + moreCasesToSettle(seen, 20)).map((at) => seen[at % seen.length] ?? 0);
    expect([isFound(seen, 20), isFound(larger, 20)]).toEqual([false, true]);
  });
});
