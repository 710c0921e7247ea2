import { type Bound, boundsOf, DAYS_IN, isCount, isLength } from '../claims/bounds.ts';
import { canMeet, narrowing } from '../claims/situation.ts';
import { isWholeText, nested, within } from '../claims/terms.ts';
import { overlap } from '../parse/amounts.ts';
import type { Amount } from '../parse/clause.ts';
import { coveredBy } from '../vocabulary/action-kinds.ts';
import { ELSEWHERE, TEXT_PARTS } from '../vocabulary/kinds.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import { NESTED_UNITS, WORDS_IN } from '../vocabulary/units.ts';
import type { Clash, Comparer } from './comparer.ts';

/** "Delete after 30 days" and "keep for a year" both say how long a thing is kept. */
const RETENTION = wordSet('delete store');
/** "Test files" and "test code" are the same thing. */
const CONTAINERS = wordSet('file code');
const PIECES = wordSet(
  'title summarize heading subjectline caption preamble conclusion section abstract bullets paragraph sentence item point',
);

/** Whether the least of one unit is more than the most of another can hold: five paragraphs in two sentences. */
function outgrows(outer: Amount, inner: Amount): boolean {
  const [outerRank, innerRank] = [NESTED_UNITS.indexOf(outer.dimension), NESTED_UNITS.indexOf(inner.dimension)];
  if (innerRank >= 0 && outerRank > innerRank && outer.min > inner.max) return true;
  const fewest = outer.min * (WORDS_IN[outer.dimension]?.[0] ?? 0);
  const most = inner.max * (WORDS_IN[inner.dimension]?.[1] ?? Infinity);
  // A cap on bullets says nothing about the text around them.
  return inner.dimension !== 'bullets' && fewest > most;
}

export function cannotBothHold(a: Amount, b: Amount): boolean {
  return a.dimension === b.dimension ? !overlap(a, b) : outgrows(a, b) || outgrows(b, a);
}

/** The bound's amount over the other's period: once a day is seven times a week. */
export function atRateOf(other: Bound, { amount, per }: Bound): Amount {
  const [own, wanted] = [per, other.per].map(([period = '']) => DAYS_IN.get(period));
  if (!own || !wanted || own === wanted) return amount;
  // A weekly amount may all fall on one day, or none of it.
  if (own > wanted) return { ...amount, min: -Infinity };
  return { ...amount, min: (amount.min * wanted) / own, max: (amount.max * wanted) / own };
}

/** Five sources can be read and three cited. */
function isReadAgainstShown(a: Bound, b: Bound): boolean {
  return (
    (a.action === 'read' || a.action === 'search') &&
    !b.action &&
    isCount(a.amount.dimension) &&
    a.amount.dimension !== a.action &&
    a.amount.min > b.amount.max
  );
}

function sameAction(a: Bound, b: Bound): boolean {
  if (isReadAgainstShown(a, b) || isReadAgainstShown(b, a)) return false;
  if (!a.action || !b.action || a.action === b.action) return true;
  const isRetention = a.amount.dimension === 'duration' && RETENTION.has(a.action) && RETENTION.has(b.action);
  return isRetention || coveredBy(a.action).has(b.action) || coveredBy(b.action).has(a.action);
}

function isTooLarge(part: Bound, whole: Bound): boolean {
  return cannotBothHold({ ...whole.amount, min: -Infinity }, { ...part.amount, max: Infinity });
}

/** A report's summary can be shorter than the report. */
export function fitsInside(part: Bound, whole: Bound): boolean {
  const isPiece = part.subject.some((term) => PIECES.has(term) && !whole.subject.includes(term));
  return isLength(part.amount.dimension) && isPiece && !isTooLarge(part, whole);
}

function sameSubject(a: Bound, b: Bound): boolean {
  const { dimension } = a.amount;
  if (a.subject.length > 0 && b.subject.length > 0) {
    if (fitsInside(a, b) || fitsInside(b, a)) return false;
    const thing = ({ subject, action }: Bound) => subject.filter((term) => term !== action);
    const kind = ({ subject }: Bound) => subject.filter((term) => !CONTAINERS.has(term));
    return nested(a.subject, b.subject) || nested(kind(a), kind(b)) || nested(thing(a), thing(b));
  }
  const [whole, part] = a.subject.length === 0 ? [a, b] : [b, a];
  const isNamedInCondition = part.subject.length > 0 && within(part.subject, whole.situation.terms);
  if (isNamedInCondition && narrowing(whole.situation, part.situation).length === 0) return true;
  if (!isCount(dimension) && !isLength(dimension)) return false;
  if (part.subject.length === 0) return true;
  if (narrowing(whole.situation, part.situation).length > 0) return false;
  if (isWholeText(part.subject) && !whole.namesReplies) return true;
  // A part cannot be larger than the whole, though it can be smaller.
  const isInReply =
    isLength(dimension) &&
    !whole.namesReplies &&
    !whole.isVague &&
    !part.isVague &&
    !part.subject.some((term) => ELSEWHERE.has(term));
  const isPart =
    (isCount(dimension) && dimension === b.amount.dimension) ||
    part.subject.some((term) => TEXT_PARTS.has(term)) ||
    isInReply;
  return isPart && isTooLarge(part, whole);
}

export function clashOf(a: Bound, b: Bound): Clash {
  return {
    kind: a.isVague || b.isVague ? 'length' : 'quantity',
    message: `One sentence says “${a.amount.text}” and the other “${b.amount.text}”; nothing meets both.`,
  };
}

export const quantity: Comparer<Bound> = {
  claimsOf: boundsOf,
  compare(a, b) {
    if (!cannotBothHold(atRateOf(b, a), b.amount) || !sameAction(a, b) || !sameSubject(a, b)) return undefined;

    if (!canMeet(a.situation, b.situation)) return undefined;
    return clashOf(a, b);
  },
};
