import { wordsOf } from '../parse/assemble.ts';
import type { Clause, Phrase } from '../parse/clause.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import type { Claim } from './claim.ts';
import { situationOf } from './situation.ts';
import { speaksOfRepeating, specific, type Terms, termsOf } from './terms.ts';

/** One step that must come before another, or that is waived for it. */
export interface Sequence extends Claim {
  first: Terms;
  then: Terms;
  isWaived: boolean;
  words: [first: Phrase, then: Phrase];
}

const INCIDENTAL = wordSet(
  'automatically immediately run start end later last second proce done ready pass beginning ending',
);

function stepTerms(words: Phrase): string[] {
  const terms = specific(termsOf(words)).filter((term) => !INCIDENTAL.has(term));
  const isAnswering = words.some(({ concept, action }) => concept === 'reply' || action === 'answer');
  return terms.length === 0 && isAnswering ? ['reply'] : terms;
}

/** The clause's own action, without the phrases that only say when it applies. */
export function actionWords(clause: Clause): Phrase {
  return wordsOf({ ...clause, adjuncts: clause.adjuncts.filter(({ role }) => role !== 'occasion') });
}

function sequenceOf(clause: Clause, first: Phrase, then: Phrase, isWaived: boolean): Sequence[] {
  const [before, after] = [stepTerms(first), stepTerms(then)];
  if (before.length === 0) return [];
  const situation = situationOf(clause, [...first, ...then]);
  const sequence = { first: before, then: after, isWaived, situation, words: [first, then] satisfies [Phrase, Phrase] };
  if (isWaived) return [{ ...sequence, filedUnder: [], seeks: before.map((term) => `first ${term}`) }];
  const filedUnder = [...before.map((term) => `first ${term}`), ...after.map((term) => `then ${term}`)];
  return [{ ...sequence, filedUnder, seeks: before.map((term) => `then ${term}`) }];
}

export function sequencesOf(clause: Clause): Sequence[] {
  const own = actionWords(clause);
  const isBan = clause.force === 'never';
  if (speaksOfRepeating({ ...clause, conditions: [] })) return [];
  return clause.steps.flatMap(({ role, words }) => {
    if (clause.force === 'neednt' || (clause.action === 'omit' && !isBan))
      return role === 'before'
        ? sequenceOf(
            clause,
            own.filter((word) => word.action !== 'omit'),
            words,
            true,
          )
        : [];
    if (role === 'without') return sequenceOf(clause, words, own, !isBan);
    if (role === 'until') return isBan || clause.action === 'wait' ? sequenceOf(clause, words, own, false) : [];
    return (role === 'before') === isBan
      ? sequenceOf(clause, words, own, false)
      : sequenceOf(clause, own, words, false);
  });
}
