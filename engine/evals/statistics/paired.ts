import type { Difference } from '#shared/evals/measurements.ts';
import type { Outcome } from '#shared/evals/trial.ts';
import { agreeingInterval, bootstrapInterval, mean } from './intervals.ts';
import { holmCutoff, signFlipTest } from './significance.ts';

/** For each case of a suite, the outcomes of its trials in the order of their numbers. */
export type Arm = readonly (readonly Outcome[])[];

export function isScored(outcome: Outcome): boolean {
  return outcome === 'pass' || outcome === 'fail';
}

export function passesIn(outcomes: readonly Outcome[]): number {
  return outcomes.reduce((passes, outcome) => passes + Number(outcome === 'pass'), 0);
}

export function caseScore(outcomes: readonly Outcome[]): number | null {
  const scored = outcomes.filter(isScored).length;
  return scored === 0 ? null : passesIn(outcomes) / scored;
}

export function isFlaky(outcomes: readonly Outcome[]): boolean {
  return outcomes.includes('pass') && outcomes.includes('fail');
}

/** Every trial passed, or where there were many, nearly every one. */
export function passesReliably(outcomes: readonly Outcome[]): boolean {
  return (caseScore(outcomes) ?? 0) >= 0.75;
}

export function failsReliably(outcomes: readonly Outcome[]): boolean {
  return (caseScore(outcomes) ?? 1) < 0.2;
}

/** The arm, had every missing result come out one way. */
export function assuming(arm: Arm, outcome: 'pass' | 'fail'): Arm {
  return arm.map((outcomes) => outcomes.map((each) => (isScored(each) ? each : outcome)));
}

/** One case's first − second. Both count the same number of trials, or luck would not be symmetric. */
export function caseDifference(first: readonly Outcome[], second: readonly Outcome[]): number | null {
  const a = first.filter(isScored);
  const b = second.filter(isScored);
  const pairs = Math.min(a.length, b.length);
  return pairs === 0 ? null : (passesIn(a.slice(0, pairs)) - passesIn(b.slice(0, pairs))) / pairs;
}

export function pairedDifferences(first: Arm, second: Arm): number[] {
  return first.map((outcomes, at) => caseDifference(outcomes, second[at] ?? [])).filter((value) => value !== null);
}

export interface Comparand {
  differences: number[];
  /** The p-value of a second test for a drop, with which the paired one shares its 5%. */
  secondP?: number;
}

/** Of the 5%. Its p-values come in coarse steps, so with less it would need a whole case more. */
export const PAIRED_SHARE = 2 / 3;

export function eitherTest(pairedP: number, secondP: number | undefined): number {
  return secondP === undefined ? pairedP : Math.min(1, pairedP / PAIRED_SHARE, secondP / (1 - PAIRED_SHARE));
}

export function differenceFrom(differences: number[], finding: Difference['finding'], p: number): Difference {
  const effect = mean(differences);
  if (effect === null) return { effect, interval: null, cases: 0, finding, p: null };
  const interval = agreeingInterval(bootstrapInterval(differences), effect, finding);
  return { effect, interval, cases: differences.length, finding, p };
}

/** Tests each member both ways. The correction spans `family` tests, which may be more than were made. */
export function testFamily<T extends Comparand>(
  members: T[],
  family = members.length,
): (T & { difference: Difference })[] {
  const tested = members.map((member) => {
    const { drop, rise } = signFlipTest(member.differences);
    return { member, drop, rise, harm: eitherTest(drop, member.secondP) };
  });
  const harmCutoff = holmCutoff(
    tested.map(({ harm }) => harm),
    family,
  );
  const helpCutoff = holmCutoff(
    tested.map(({ rise }) => rise),
    family,
  );
  return tested.map(({ member, drop, rise, harm }) => {
    const finding = harm <= harmCutoff ? 'harms' : rise <= helpCutoff ? 'helps' : 'unclear';
    return { ...member, difference: differenceFrom(member.differences, finding, drop) };
  });
}
