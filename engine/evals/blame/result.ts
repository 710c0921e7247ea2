import type { BlameResult, Part } from '#shared/evals/blame.ts';
import { plural } from '#shared/format.ts';
import type { Bisection } from '../plans/bisect.ts';
import { pointsOf } from '../reasons.ts';

export function blameResult(
  found: Bisection,
  parts: Part[],
  bundle: string,
  suite: string,
  missing: number,
): BlameResult {
  const suspects = found.parts.flatMap((at) => parts[at] ?? []);
  const { effect = null, interval = null, cases = 0 } = found.difference ?? {};
  const gaps = missing > 0 ? ` ${plural(missing, 'trial')} had no result.` : '';
  const none = { culprits: [], suspects };
  if (suspects.length === 0 && missing === 0) {
    return {
      ...none,
      outcome: 'no-harm',
      sentence: `Leaving out ${bundle} recovers no case of ${suite}, so there is nothing to blame.`,
    };
  }
  if (!found.confirmed || effect === null || interval === null) {
    return {
      ...none,
      outcome: 'unconfirmed',
      sentence: `Fresh trials confirmed no part of ${bundle} as the cause. More cases in ${suite} would help.${gaps}`,
    };
  }
  const cost = `${suite} ${pointsOf(effect)} over ${plural(cases, 'case')}`;
  return {
    outcome: suspects.length === 1 ? 'single' : 'set',
    sentence:
      suspects.length === 1
        ? `One ${suspects[0]?.kind} of ${bundle} costs ${cost}.`
        : `No single part of ${bundle} explains the harm. Together, these ${suspects.length} cost ${cost}.`,
    culprits: suspects.map((part) => ({ ...part, effect, interval, cases })),
    suspects: [],
  };
}
