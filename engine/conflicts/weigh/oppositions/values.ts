import { areAlike, sizeOf } from '../gist.ts';
import type { Stance } from '../stances.ts';
import { type Opposition, said } from './opposition.ts';

export function values(a: Stance, b: Stance): Opposition[] {
  const own = (stance: Stance, other: Stance) =>
    stance.topic.filter(
      (term) =>
        term.word.value &&
        term.wish === 'wanted' &&
        !other.context.some((each) => each.word.concept === term.word.concept),
    );
  const [left, right] = [own(a, b), own(b, a)];
  const one = left.findLast(({ word }) => right.some((other) => other.word.value === word.value));
  const other = right.findLast(({ word }) => word.value === one?.word.value);
  if (!one || !other || (areAlike(one, other) && one.word.value === 'name')) return [];
  // An agent can use two tools for one job, unless it is told to use only one.
  if (one.keys.includes('tool') && !a.clause.isExclusive && !b.clause.isExclusive) return [];
  if (a.clause.mood === 'fragment' || b.clause.mood === 'fragment') return [];
  return [
    {
      family: 'value',
      kind: 'value',
      message: () => `They give different values for the same thing: ${said([one])} and ${said([other])}.`,
      cues: [...left, ...right].filter((term) =>
        [one, other].some((chosen) => term === chosen || term === chosen.before),
      ),
      signs: {
        [`of ${one.word.value}`]: true,
        'same role': one.role === other.role,
        'more values': sizeOf(left) > 1 && sizeOf(right) > 1,
        'describes a noun': one.after !== undefined || other.after !== undefined,
      },
    },
  ];
}
