import { ALPHA, LEAST_BROKEN, MATERIAL_DROP, SUSPECT_DROP } from '#shared/evals/harms.ts';
import type { Cell } from '#shared/evals/measurements.ts';
import { sum } from '#shared/numbers.ts';
import { type Design, isAdaptive, range, TrialLog, type Variant, WHOLE } from '../plans/trials.ts';
import { mean } from './intervals.ts';
import { pairedDifferences } from './paired.ts';
import { LEAST_RIVALS, type Repairs, Rivals } from './rivals.ts';
import { signFlipTest } from './significance.ts';

/** A second test at least this unremarkable means that leaving out other bundles recovers as much. */
const UNREMARKABLE_P = 0.02;

/**
 * The trials that a cell's figure rests on. An adaptive plan screens only the failing cases, which would flatter any
 * variant, so there a trial number counts once both arms have it on every case.
 */
export function evidenceOf(design: Design, log: TrialLog, variant: Variant, suite: string) {
  const cases = range(design.suites.find(({ id }) => id === suite)?.cases ?? 0);
  const isScreened = isAdaptive(design) && variant !== suite;
  const isComplete = (number: number) =>
    cases.every((at) => [WHOLE, variant].every((of) => log.find({ variant: of, suite, case: at, number })));
  const complete = isScreened
    ? log
        .ofCase(variant, suite, 0)
        .map(({ number }) => number)
        .filter(isComplete)
    : [];
  const tested = !isScreened || complete.length > 0;
  const wanted = (number: number) => complete.length === 0 || complete.includes(number);
  const whole = log.arm(WHOLE, suite, cases, wanted);
  const without = log.arm(variant, suite, cases, wanted);
  return { tested, wanted, whole, without, differences: tested ? pairedDifferences(whole, without) : [] };
}

export interface Standing {
  /** Undefined where the design has too few variants for a second test. */
  secondP?: number;
  /** Most removals recover these cases, so the whole config was unlucky or too long, whatever this bundle says. */
  isUnspecific: boolean;
  repairs?: Repairs;
}

/** How a single bundle's drop on another's suite stands among the other variants. */
export function standingAmong(rivals: Rivals, variant: Variant, differences: number[]): Standing {
  const hasSecondTest = rivals.all.length >= LEAST_RIVALS;
  const netCases = -sum(differences);
  if (netCases <= 0) return { secondP: hasSecondTest ? 1 : undefined, isUnspecific: false };
  const p = hasSecondTest ? rivals.p(variant) : undefined;
  // A removal that merely deals the luck anew recovers failing cases too, and breaks about as many.
  const isNetDrop = netCases >= Math.min(LEAST_BROKEN, MATERIAL_DROP * differences.length) - 1e-9;
  const repairs = rivals.repairsBy(variant);
  return {
    secondP: isNetDrop || p === undefined ? p : 1,
    isUnspecific: rivals.fair.length > LEAST_RIVALS && (p ?? 0) > UNREMARKABLE_P,
    ...(repairs.cases.length >= LEAST_BROKEN && { repairs }),
  };
}

/**
 * On which arm errors gather, if on either, counting those that were retried since. Only trials that ran side by side
 * are compared, so that an outage falls on both alike.
 */
export function errorSide(design: Design, log: TrialLog, variant: Variant, suite: string): Cell['errorsGather'] {
  if (!log.hasErrors) return undefined;
  const byCase = Map.groupBy(log.all(variant, suite), (trial) => trial.case);
  const differences = [...byCase.values()].flatMap((trials) => {
    const pairs = trials.filter(
      (trial) => (!isAdaptive(design) || trial.number > design.trials) && log.find({ ...trial, variant: WHOLE }),
    );
    return mean(pairs.map((trial) => Number(log.erred(trial)) - Number(log.erred({ ...trial, variant: WHOLE })))) ?? [];
  });
  const excess = mean(differences) ?? 0;
  const { drop, rise } = signFlipTest(differences);
  if (Math.abs(excess) < SUSPECT_DROP || Math.min(drop, rise) > ALPHA) return undefined;
  return excess < 0 ? 'with' : 'without';
}
