import { isCount, isLength } from '../../claims/bounds.ts';
import { atRateOf, cannotBothHold, clashOf, fitsInside } from '../../compare/quantity.ts';
import type { Stance } from '../stances.ts';
import type { Opposition } from './opposition.ts';

/** Two counts may be of one thing under two names: twenty tracks, a dozen songs. */
const isTally = (dimension: string) =>
  (isCount(dimension) && !isLength(dimension)) || /^(?:number|times|people)$/.test(dimension);

/** "Three dishes for each wine" counts something other than wines. */
const names = ({ context }: Stance, counted: string) => context.some(({ word }) => word.concept === counted);

export function amounts(a: Stance, b: Stance): Opposition[] {
  return a.bounds.flatMap((one) =>
    b.bounds.flatMap((other): Opposition[] => {
      const [own, others] = [atRateOf(other, one), other.amount];
      const isOtherCount = own.dimension !== others.dimension && isTally(own.dimension) && isTally(others.dimension);
      if (!cannotBothHold(isOtherCount ? { ...own, dimension: others.dimension } : own, others)) return [];
      const areNamed = isOtherCount && isCount(own.dimension) && isCount(others.dimension);
      if (areNamed && (names(a, others.dimension) || names(b, own.dimension))) return [];
      if (own.dimension === 'question' && one.action && other.action && one.action !== other.action) return [];
      if ((one.isVague && other.isVague) || fitsInside(one, other) || fitsInside(other, one)) return [];
      const isSmaller = own.dimension === others.dimension && own.max < others.min;
      const smaller = isSmaller || (own.max !== Infinity && others.min > 0) ? one : other;
      const { kind, message } = clashOf(one, other);
      return [
        {
          family: 'amount',
          kind,
          message: () => message,
          cues: [],
          signs: {
            'other count': isOtherCount,
            'named counts': areNamed,
            length: isLength(own.dimension),
            'both bare': own.isBare && others.isBare,
            'neither bare': !own.isBare && !others.isBare,
            'other rate': one.per.join() !== other.per.join(),
            'cap on the whole': smaller.subject.length === 0,
            'could select': own.canSelect && others.canSelect,
          },
        },
      ];
    }),
  );
}
