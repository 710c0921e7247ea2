import { complement, overlap } from '../parse/amounts.ts';
import { wordsOf } from '../parse/assemble.ts';
import type { Amount, Clause, Phrase, Word } from '../parse/clause.ts';
import { ACTIONS_COVERED, LIGHT_ACTIONS } from '../vocabulary/actions.ts';
import { wordSet } from '../vocabulary/lexicon.ts';
import { TEXT_PARTS } from '../vocabulary/things.ts';
import { NESTED_UNITS, UNITS, WORDS_IN } from '../vocabulary/units.ts';
import type { Claim, Comparer } from './comparer.ts';
import { canMeet, selectingAmounts, situationOf } from './situation.ts';
import { isSetting, isWholeText, namesReplies, nested, specific, type Terms, termsOf } from './terms.ts';

/** A range that some measure must stay in. */
interface Bound extends Claim {
  amount: Amount;
  /** What is measured. Empty for the reply as a whole. */
  subject: Terms;
  /** Empty where the verb says nothing. */
  action: string;
  per: Terms;
  namesReplies: boolean;
  isVague: boolean;
}

/** What "brief" and "detailed" rule out for certain, in words. */
const VAGUE_LENGTHS: Record<string, Pick<Amount, 'min' | 'max'>> = {
  short: { min: 0, max: 249 },
  long: { min: 91, max: Infinity },
};
const LIMIT_WORDS = wordSet('maximum minimum long short serial');
const NO_ACTION = wordSet('recommend explain start end send');
const isLength = (dimension: string) => dimension in WORDS_IN || NESTED_UNITS.includes(dimension);

/** The noun phrase that a number counts: "three clarifying questions". */
function countedBy(phrase: Phrase, index: number): Phrase {
  const rest = phrase.slice(index + 1);
  const end = rest.findIndex(({ pos, amount }) => pos === 'function' || amount !== undefined);
  return (end < 0 ? rest : rest.slice(0, end)).filter(({ concept }) => concept && !LIMIT_WORDS.has(concept));
}

function amountIn(clause: Clause, written: Amount, dimension: string): Amount | undefined {
  const concepts = [...termsOf(wordsOf(clause)), clause.action];
  const isCap =
    concepts.includes('maximum') || clause.action === 'limit' || (clause.action === 'keep' && isLength(dimension));
  const isOpen = written.isBare && (isCap || concepts.includes('minimum'));
  const amount = {
    ...written,
    dimension,
    ...(isOpen && (concepts.includes('minimum') ? { max: Infinity } : { min: -Infinity })),
  };
  if (clause.force === 'never') return complement(amount);
  return clause.force === 'neednt' || (clause.force === 'may' && amount.max === Infinity) ? undefined : amount;
}

function boundOf(clause: Clause, amount: Amount, used: Phrase, about: Phrase, isVague = false): Bound {
  const verb = clause.action === 'answer' && !isLength(amount.dimension) ? 'answer' : clause.action;
  const isTelling = !LIGHT_ACTIONS.has(verb) && !NO_ACTION.has(verb);
  const per = clause.adjuncts.filter(({ role }) => role === 'per').flatMap(({ words }) => words);
  const words = about.filter(
    (word) =>
      !per.includes(word) &&
      !LIMIT_WORDS.has(word.concept) &&
      !(
        isSetting(word) &&
        isLength(amount.dimension) &&
        word.concept !== 'bullets' &&
        word.concept !== 'heading' &&
        word.concept !== 'list'
      ),
  );
  const terms = [...new Set([...termsOf(words), ...(isTelling ? [verb] : [])])].filter(
    (term) => term !== amount.dimension,
  );
  const isReplyTime = amount.dimension === 'duration' && (verb === 'answer' || terms.includes('reply'));
  const subject = [...specific(terms), ...(isReplyTime ? ['answer'] : [])];
  const key = isLength(amount.dimension) ? 'length' : amount.dimension;
  const isCount = !isLength(amount.dimension) && used.length > 1;
  const isOfReply = subject.length === 0 || isWholeText(subject) || subject.some((term) => TEXT_PARTS.has(term));
  const keys = [...(isCount || isOfReply ? [key] : []), ...(isCount ? [] : subject.map((term) => `${key} ${term}`))];
  return {
    amount,
    subject,
    action: isTelling ? verb : '',
    per: specific(termsOf(per)),
    namesReplies: namesReplies(wordsOf(clause)),
    isVague,
    situation: situationOf(clause, [...used, ...about]),
    filedUnder: keys,
    seeks: isVague ? [] : keys,
  };
}

function claimsOf(clause: Clause): Bound[] {
  const selecting = clause.force === 'never' && clause.steps.length === 0 ? clause.subject : selectingAmounts(clause);
  if (clause.force === 'never' && clause.steps.some(({ role }) => role !== 'after')) return [];
  const phrases = [...clause.objects, ...clause.adjuncts.map(({ words }) => words), clause.subject];
  const amounts = phrases.flatMap((phrase) =>
    phrase.flatMap((word, index) =>
      word.amount && !selecting.includes(word)
        ? [{ word, written: word.amount, phrase, counted: word.amount.dimension ? [] : countedBy(phrase, index) }]
        : [],
    ),
  );
  const objectsBeside = (phrase: Phrase) =>
    clause.objects.includes(phrase) ? phrase : [...(clause.objects[0] ?? []), ...phrase];
  const about = (phrase: Phrase, counted: Phrase) =>
    [...clause.subject, ...objectsBeside(phrase)].filter((word: Word) => word !== counted.at(-1));
  const bounds = amounts.flatMap(({ word, written, phrase, counted }, index) => {
    const later = amounts[index + 1];
    const dimension =
      written.dimension ||
      counted.at(-1)?.concept ||
      (later && !written.isBare ? later.written.dimension || later.counted.at(-1)?.concept : '') ||
      'number';
    const amount = amountIn(clause, written, dimension === 'clarify' ? 'question' : dimension);
    const isPartOfEarlier =
      index > 0 &&
      amounts[0]?.written.dimension !== dimension &&
      isLength(dimension) &&
      (amounts[0]?.counted.length || isLength(amounts[0]?.written.dimension ?? ''));
    return amount &&
      !isPartOfEarlier &&
      !(clause.mood === 'fragment' && amount.isBare && amount.min === amount.max && !isLength(dimension))
      ? [boundOf(clause, amount, [word, ...counted], about(phrase, counted))]
      : [];
  });
  if (amounts.length > 0 || clause.force !== 'must' || clause.mood !== 'order') return bounds;
  return phrases.flatMap((phrase) =>
    phrase.flatMap((word) => {
      const range = Object.hasOwn(VAGUE_LENGTHS, word.concept) ? VAGUE_LENGTHS[word.concept] : undefined;
      const amount = range && { ...range, dimension: 'word', isBare: false, canSelect: false, text: word.written };
      return amount ? [boundOf(clause, amount, [word], about(phrase, []), true)] : [];
    }),
  );
}

function cannotBothHold(a: Amount, b: Amount): boolean {
  if (a.dimension === b.dimension) return !overlap(a, b);
  const exceeds = (outer: Amount, inner: Amount) => {
    const [outerRank, innerRank] = [NESTED_UNITS.indexOf(outer.dimension), NESTED_UNITS.indexOf(inner.dimension)];
    const fewest = outer.min * (WORDS_IN[outer.dimension]?.[0] ?? 0);
    const most = inner.max * (WORDS_IN[inner.dimension]?.[1] ?? Infinity);
    // A cap on bullets says nothing about the text around them.
    return (
      (innerRank >= 0 && outerRank > innerRank && outer.min > inner.max) ||
      (inner.dimension !== 'bullets' && fewest > most)
    );
  };
  return exceeds(a, b) || exceeds(b, a);
}

function sameRate(a: Bound, b: Bound): boolean {
  return a.per.length === 0 || b.per.length === 0
    ? !isLength(a.amount.dimension) || a.per.length === b.per.length
    : nested(a.per, b.per);
}

function sameAction(a: Bound, b: Bound): boolean {
  const covers = (one: Bound, other: Bound) => ACTIONS_COVERED[one.action]?.split(' ').includes(other.action) === true;
  const isRetention = [a, b].every(
    ({ action, amount }) => amount.dimension === 'duration' && /^(?:delete|store)$/.test(action),
  );
  return !a.action || !b.action || a.action === b.action || covers(a, b) || covers(b, a) || isRetention;
}

function sameSubject(a: Bound, b: Bound): boolean {
  const { dimension } = a.amount;
  const isCount = !(dimension in UNITS) && dimension !== 'number';
  if (a.subject.length > 0 && b.subject.length > 0) {
    const thing = ({ subject, action }: Bound) => subject.filter((term) => term !== action);
    const kind = ({ subject }: Bound) => subject.filter((term) => term !== 'file' && term !== 'code');
    return nested(a.subject, b.subject) || nested(kind(a), kind(b)) || nested(thing(a), thing(b));
  }
  const [whole, part] = a.subject.length === 0 ? [a, b] : [b, a];
  if (part.subject.length === 0) return isCount || isLength(dimension);
  if (isWholeText(part.subject) && !whole.namesReplies) return isCount || isLength(dimension);
  // A part cannot be larger than the whole, though it can be smaller.
  const isPart = isCount || (isLength(dimension) && part.subject.some((term) => TEXT_PARTS.has(term)));
  return isPart && cannotBothHold({ ...whole.amount, min: -Infinity }, { ...part.amount, max: Infinity });
}

export const quantity: Comparer<Bound> = {
  claimsOf,
  compare(a, b) {
    if (
      !cannotBothHold(a.amount, b.amount) ||
      !sameRate(a, b) ||
      !sameAction(a, b) ||
      !sameSubject(a, b) ||
      !canMeet(a.situation, b.situation)
    )
      return undefined;
    return {
      kind: a.isVague || b.isVague ? 'length' : 'quantity',
      message: `One sentence says “${a.amount.text}” and the other “${b.amount.text}”; nothing meets both.`,
    };
  },
};
