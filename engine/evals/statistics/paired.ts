import type { Difference } from '#shared/evals/measurements.ts';
import type { Outcome } from '#shared/evals/trial.ts';
import { bootstrapInterval, mean } from './intervals.ts';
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

/** Tests each member both ways. The correction spans `family` tests, which may be more than were made. */
export function testFamily<T extends { differences: number[] }>(
  members: T[],
  family = members.length,
): (T & { difference: Difference })[] {
  const tested = members.map((member) => ({ member, ...signFlipTest(member.differences) }));
  const harms = tested.map(({ drop }) => drop);
  const helps = tested.map(({ rise }) => rise);
  const harmCutoff = holmCutoff(harms, family);
  const helpCutoff = holmCutoff(helps, family);
  return tested.map(({ member, drop, rise }) => {
    const cases = member.differences.length;
    const difference: Difference = {
      effect: mean(member.differences),
      interval: cases === 0 ? null : bootstrapInterval(member.differences),
      cases,
      finding: drop <= harmCutoff ? 'harms' : rise <= helpCutoff ? 'helps' : 'unclear',
      p: cases === 0 ? null : drop,
    };
    return { ...member, difference };
  });
}
