import { quoted } from '../../claims/terms.ts';
import { isAmong, sizeOf, type Term } from '../gist.ts';
import type { Stance } from '../stances.ts';
import { type Opposition, said } from './opposition.ts';

export function orders(a: Stance, b: Stance): Opposition[] {
  const own = (terms: Term[], others: Term[]) => terms.filter((term) => !isAmong(term, others));
  const common = (terms: Term[], others: Term[]) => sizeOf(terms.filter((term) => isAmong(term, others)));
  return a.sequences.flatMap(([aFirst, aThen]) =>
    b.sequences.flatMap(([bFirst, bThen]): Opposition[] => {
      const [first, then, otherFirst, otherThen] = [
        own(aFirst, aThen),
        own(aThen, aFirst),
        own(bFirst, bThen),
        own(bThen, bFirst),
      ];
      const crossed = [common(first, otherThen), common(then, otherFirst)];
      const straight = common(first, otherFirst) + common(then, otherThen);
      if (Math.max(...crossed) <= straight || aFirst.length * aThen.length === 0) return [];
      return [
        {
          family: 'order',
          kind: 'order',
          message: () => `One sentence puts ${said(aFirst)} before ${said(aThen)}, and the other after it.`,
          cues: [],
          signs: { 'both crossed': Math.min(...crossed) > 0, 'partly straight': straight > 0 },
        },
      ];
    }),
  );
}

/** What one clause puts first, the other puts later, or displaces. */
export function edges(a: Stance, b: Stance): Opposition[] {
  const at = ({ assignments }: Stance, slot: string) => assignments.find((assignment) => assignment.slot === slot);
  const [first, last, alsoFirst] = [at(a, 'beginning'), at(b, 'ending'), at(b, 'beginning')];
  if (!first) return [];
  const placed = a.topic.filter(({ word }) => first.value.includes(word));
  const isLater = b.sequences.some(([earlier, then]) =>
    placed.some((term) => isAmong(term, then) && !isAmong(term, earlier)),
  );
  const isIn = (value: typeof first.value) =>
    b.topic.some((term) => value.includes(term.word) && isAmong(term, placed));
  if (isLater || (last && isIn(last.value)))
    return [
      {
        family: 'order',
        kind: 'order',
        message: () => `One sentence puts ${quoted(first.value)} first, and the other later.`,
        cues: a.terms.concat(b.terms).filter(({ word }) => /^(?:start|end|beginning|ending)$/.test(word.concept)),
        signs: { 'first and later': true },
      },
    ];
  if (!alsoFirst || isIn(alsoFirst.value)) return [];
  const cues = a.terms
    .concat(b.terms)
    .filter(({ word }) => first.value.includes(word) || alsoFirst.value.includes(word));
  return [
    {
      family: 'order',
      kind: 'order',
      message: () =>
        `They give different values for the beginning: ${quoted(first.value)} and ${quoted(alsoFirst.value)}.`,
      cues,
      signs: { 'two firsts': true },
    },
  ];
}
