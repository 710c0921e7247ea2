import { wordsOf } from '../parse/assemble.ts';
import type { Clause, Phrase } from '../parse/clause.ts';
import { coveredBy } from '../vocabulary/action-kinds.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import { PEOPLE } from '../vocabulary/kinds.ts';
import type { Claim } from './claim.ts';
import { actionWords } from './sequences.ts';
import { situationOf } from './situation.ts';
import { adjunctWords, specific, type Terms, termsOf } from './terms.ts';

/** Whether an act needs someone's consent. */
export interface Gate extends Claim {
  act: Terms;
  isNeeded: boolean;
  /** Reading or drafting a thing is not yet doing anything with it. */
  isPreparation: boolean;
  words: Phrase;
}

const APPROVING = wordSet('approval approve confirm');
const APPROVER_LINKS = wordSet('by from');
const REVIEWING = wordSet('read sign agre');
const PREPARING = wordSet('write read search calculate');
const INCIDENTAL = wordSet(
  'approval approve confirm automatically immediately wait ask explicit prior written proce run receive think read sign agre',
);

function isApproval(words: Phrase): boolean {
  const terms = termsOf(words);
  const isReview =
    terms.some((term) => PEOPLE.has(term) && term !== 'user') && terms.some((term) => REVIEWING.has(term));
  return isReview || terms.some((term) => APPROVING.has(term));
}

const isWhoseApproval = (words: Phrase, index: number) =>
  words[index + 1]?.text === "'s" && isApproval(words.slice(index + 2, index + 4));

function gateOf(clause: Clause, words: Phrase, consent: Phrase, isNeeded: boolean): Gate[] {
  const approver =
    clause.adjuncts.find(
      ({ words: phrase }) =>
        APPROVER_LINKS.has(phrase[0]?.text ?? '') || (phrase[0]?.text === 'with' && isApproval(phrase)),
    )?.words ?? [];
  const kept = words
    .filter((word, index) => !approver.includes(word) && !isWhoseApproval(words, index))
    .filter(({ concept }) => !INCIDENTAL.has(concept) && !PEOPLE.has(concept));
  const act = specific(termsOf(kept));
  if (act.length === 0) return [];
  const situation = situationOf(
    clause,
    [...words, ...consent].filter(({ amount }) => !amount),
  );
  const ranges = [...situation.ranges, ...words.flatMap(({ amount }) => (amount?.canSelect ? [amount] : []))];
  const exceptions = clause.exceptions.some((exception) => exception === consent) ? [] : situation.exceptions;
  const keys = act.flatMap((term) => [term, ...coveredBy(term)]);
  return [
    {
      act,
      isNeeded,
      isPreparation: words.some((word) => word.pos === 'verb' && PREPARING.has(word.action)),
      words: kept,
      situation: { ...situation, ranges, exceptions },
      filedUnder: isNeeded ? keys : [],
      seeks: isNeeded ? [] : act,
    },
  ];
}

export function gatesOf(clause: Clause): Gate[] {
  if (clause.mood === 'fragment' && clause.steps.length === 0) return [];
  const own = actionWords(clause);
  const isBan = clause.force === 'never';
  const step = clause.steps.find(
    ({ role, words }) => isApproval(words) || (role === 'without' && !isBan && words[0]?.action === 'contact'),
  );
  if (step) return gateOf(clause, own, step.words, step.role === 'without' ? isBan : step.role !== 'before' || isBan);
  const proviso = [...(isBan ? clause.exceptions : []), ...clause.onlyIf].find(isApproval);
  if (proviso) return gateOf(clause, own, proviso, true);
  if (clause.conditions.some(isApproval)) return [];
  const all = wordsOf(clause);
  const concepts = termsOf(all);
  if (concepts.includes('automatically')) return gateOf(clause, own, [], isBan);
  const byOther =
    concepts.includes('approval') ||
    (clause.action === 'approve' && (clause.subject.length > 0 || adjunctWords(clause, 'manner')[0]?.text === 'by')) ||
    termsOf([...clause.subject, ...clause.adjuncts.flatMap(({ words }) => words)]).some((term) => PEOPLE.has(term));
  const later = clause.steps.find(({ role }) => role === 'before');
  if (
    isApproval(all) &&
    (byOther || later) &&
    (concepts.includes('approval') || !concepts.includes('confirm') || concepts.includes('user'))
  ) {
    // Whoever must approve is no part of what is approved.
    const approved =
      clause.action === 'approve' || clause.action === 'read'
        ? all.filter((word) => !clause.subject.includes(word))
        : all;
    const isNamed = later && specific(termsOf(later.words)).length > 0;
    return gateOf(clause, isNamed ? later.words : approved, all, clause.force === 'must' && clause.action !== 'omit');
  }
  return concepts.includes('immediately') && !isBan && clause.steps.length === 0 ? gateOf(clause, own, [], false) : [];
}
