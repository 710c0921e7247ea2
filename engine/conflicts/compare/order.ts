import { type Sequence, sequencesOf } from '../claims/sequences.ts';
import { canMeet } from '../claims/situation.ts';
import { nested, quoted, type Terms } from '../claims/terms.ts';
import type { Comparer } from './comparer.ts';

/** A word that both steps share ("the order") does not tell them apart. */
function distinct({ first, then }: Sequence): [Terms, Terms] {
  return [first.filter((term) => !then.includes(term)), then.filter((term) => !first.includes(term))];
}

export const order: Comparer<Sequence> = {
  claimsOf: sequencesOf,
  compare(a, b) {
    if (!canMeet(a.situation, b.situation)) return undefined;
    const [[aFirst, aThen], [bFirst, bThen]] = [distinct(a), distinct(b)];
    const [first, then] = b.words.map(quoted);
    if (a.isWaived) {
      const isSame = nested(a.first, b.first) && (nested(a.then, b.then) || a.then.length + b.then.length === 0);
      return isSame && !b.first.includes('approval')
        ? { kind: 'order', message: `One sentence requires ${first} first, and the other goes without it.` }
        : undefined;
    }

    if (!nested(aFirst, bThen) || !nested(aThen, bFirst) || nested(aFirst, bFirst)) return undefined;
    return { kind: 'order', message: `One sentence puts ${first} before ${then}, and the other after it.` };
  },
};
