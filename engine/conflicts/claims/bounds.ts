import { oncePerObject } from '../memo.ts';
import { complement } from '../parse/amounts.ts';
import { wordsOf } from '../parse/assemble.ts';
import type { Amount, Clause, Phrase, Word } from '../parse/clause.ts';
import { LIGHT_ACTIONS, PRESENTING_ACTIONS } from '../vocabulary/action-kinds.ts';
import { LAYOUT_PARTS } from '../vocabulary/choices.ts';
import { MEASURES, PEOPLE, TEXT_PARTS } from '../vocabulary/kinds.ts';
import { lineageOf, wordSet } from '../vocabulary/lexicon.ts';
import { NESTED_UNITS, UNITS, WORDS_IN } from '../vocabulary/units.ts';
import type { Claim } from './claim.ts';
import { isChosen } from './senses.ts';
import { selectingAmounts, situationOf } from './situation.ts';
import { adjunctWords, isSetting, isWholeText, namesReplies, specific, type Terms, termsOf } from './terms.ts';

/** A range that some measure must stay in. */
export interface Bound extends Claim {
  amount: Amount;
  /** What is measured. Empty for the reply as a whole. */
  subject: Terms;
  /** Empty where the verb says nothing. */
  action: string;
  /** The period of a rate. */
  per: Terms;
  namesReplies: boolean;
  isVague: boolean;
}

/** What "brief" and "detailed" rule out for certain, in words. */
const VAGUE_LENGTHS = new Map([
  ['short', { min: 0, max: 249 }],
  ['long', { min: 91, max: Infinity }],
]);
const NEUTRAL_ACTIONS = wordSet('accept support back aim target total plan hold');
export const DAYS_IN = new Map(
  Object.entries({
    second: 1 / 86_400,
    minut: 1 / 1440,
    hour: 1 / 24,
    day: 1,
    night: 1,
    week: 7,
    month: 30,
    year: 365,
  }),
);
const LIST_ENTRIES = wordSet('item point step');
const NAMED_UNITS = wordSet('word character sentence paragraph');
/** Counting the first is counting the second. */
const SAME_COUNT = new Map([
  ['clarify', 'question'],
  ['ask', 'question'],
  ['numbered', 'bullets'],
  ['retry', 'times'],
  ['attempt', 'times'],
]);

export const isLength = (dimension: string) => Object.hasOwn(WORDS_IN, dimension) || NESTED_UNITS.includes(dimension);
export const isCount = (dimension: string) => !Object.hasOwn(UNITS, dimension) && dimension !== 'number';

interface Figure {
  word: Word;
  written: Amount;
  phrase: Phrase;
  /** The noun phrase that a number counts: "three clarifying questions". */
  counted: Phrase;
}

function countedBy(phrase: Phrase, index: number): Phrase {
  const rest = phrase.slice(index + 1);
  const end = rest.findIndex(({ pos, amount, text }) => (pos === 'function' && text !== '的') || amount !== undefined);
  const words = (end < 0 ? rest : rest.slice(0, end)).filter(({ concept }) => concept && !MEASURES.has(concept));
  // In "a two-stanza poem" the number counts stanzas.
  return /^an?$/.test(phrase[index - 1]?.text ?? '') ? words.slice(0, 1) : words;
}

/** The number in "invoice 12" names a thing and measures nothing. */
function isLabel({ isBare, dimension, text }: Amount, phrase: Phrase, index: number): boolean {
  const previous = phrase[index - 1];
  const followsNoun = previous?.pos === 'noun' && !MEASURES.has(previous.concept);
  return followsNoun && isBare && !dimension && /^\d+$/.test(text) && countedBy(phrase, index).length === 0;
}

/** What a figure without a unit counts. In "limit the examples to three" that is named earlier. */
function headCounted(
  { counted, written, word, phrase }: Figure,
  clause: Clause,
  later: Figure | undefined,
): Word | string {
  const head = counted.at(-1);
  if (head) return head;
  if (phrase[phrase.indexOf(word) + 1]?.pos === 'noun' && written.isBare && clause.mood !== 'order') return 'number';
  if (later && !written.isBare) return later.written.dimension || (later.counted.at(-1) ?? 'number');
  const unit = wordsOf(clause)
    .map(({ text }) => text.replace(/s$/, ''))
    .find((text) => NAMED_UNITS.has(text));
  const nouns = [
    ...clause.subject,
    ...clause.objects.flat(),
    ...(clause.verb?.concept === 'recommend' ? [clause.verb] : []),
  ];
  const isCountable = ({ concept, text }: Word) =>
    concept && !MEASURES.has(concept) && concept !== 'reply' && /s$|\p{sc=Han}/u.test(text);
  return unit ?? nouns.findLast(isCountable) ?? 'number';
}

function dimensionOf(head: Word | string, clause: Clause): string {
  const concept = typeof head === 'string' ? head : head.concept;
  // "Search three times" is three searches.
  if (concept === 'times' && clause.action === 'search') return 'search';
  const isInList =
    LIST_ENTRIES.has(concept) && wordsOf(clause).some((word) => lineageOf(word.concept).includes('list'));
  return isInList ? 'bullets' : (SAME_COUNT.get(concept) ?? concept);
}

/** The values that the clause leaves open, once its force and words such as "limit" are taken in. */
function allowedBy(clause: Clause, written: Amount, dimension: string): Amount | undefined {
  const concepts = [...termsOf(wordsOf(clause)), clause.action];
  const isFloor = concepts.includes('minimum') || clause.action === 'wait';
  const isCap =
    ['maximum', 'limit', 'budget'].some((concept) => concepts.includes(concept)) ||
    (clause.action === 'keep' && isLength(dimension));
  const opened = isFloor ? { max: Infinity } : isCap ? { min: -Infinity } : {};
  const amount = { ...written, dimension, ...(written.isBare && opened) };
  if (clause.force === 'never' || (clause.action === 'refuse' && isLength(dimension))) return complement(amount);
  return clause.force === 'neednt' || (clause.force === 'may' && amount.max === Infinity) ? undefined : amount;
}

function boundOf(clause: Clause, amount: Amount, used: Phrase, about: Phrase, isVague = false): Bound {
  const { dimension } = amount;
  const isNeutral = [LIGHT_ACTIONS, PRESENTING_ACTIONS, NEUTRAL_ACTIONS, MEASURES].some((actions) =>
    actions.has(clause.action),
  );
  const action =
    isNeutral || (clause.action === 'refuse' && isLength(dimension)) || SAME_COUNT.get(clause.action) === dimension
      ? ''
      : clause.action;
  const perWords = adjunctWords(clause, 'per');
  const per = termsOf(perWords).filter((term) => DAYS_IN.has(term));
  // "A formal reply of 100 words" measures the reply, but "a list of 100 words" the list.
  const isDescription = (word: Word) =>
    isSetting(word) && isLength(dimension) && !LAYOUT_PARTS.has(word.concept) && word.concept !== 'verse';
  const words = [...about, ...perWords].filter(
    (word) => !MEASURES.has(word.concept) && !per.includes(word.concept) && !isDescription(word),
  );
  const terms = [...new Set([...termsOf(words), ...(action ? [action] : [])])].filter(
    (term) =>
      term !== dimension &&
      !(
        isCount(dimension) &&
        !NESTED_UNITS.includes(dimension) &&
        !NAMED_UNITS.has(dimension) &&
        lineageOf(term).includes('list')
      ),
  );
  const isReplyTime = dimension === 'duration' && (clause.action === 'answer' || terms.includes('reply'));
  const measure =
    isLength(dimension) || isCount(dimension) || specific(terms).length > 0
      ? []
      : termsOf(about).filter((term) => MEASURES.has(term));
  const subject = [...specific(terms), ...measure, ...(isReplyTime ? ['answer'] : [])];
  const key = isLength(dimension) ? 'length' : dimension;
  const isOfReply = subject.length === 0 || isWholeText(subject) || subject.some((term) => TEXT_PARTS.has(term));
  const isFiledAlone = isCount(dimension) && (!isLength(dimension) || dimension === 'bullets');
  const keys = [...(isFiledAlone ? [dimension] : subject.map((term) => `${key} ${term}`)), ...(isOfReply ? [key] : [])];
  return {
    amount,
    subject,
    // Questions that are asked are not those that are answered.
    action:
      dimension === 'question' && (clause.action === 'ask' || clause.action === 'answer') ? clause.action : action,
    per,
    namesReplies: namesReplies(clause),
    isVague,
    situation: situationOf(clause, [...used, ...about]),
    filedUnder: isLength(dimension) ? [...keys, key] : keys,
    seeks: isVague ? [] : keys,
  };
}

/** "Wait three days before replying" is "reply after three days or more". */
function withWaitFolded(clause: Clause): Clause {
  const delay = clause.steps.find(
    ({ role, words }) => role === 'after' && words.at(-1)?.amount?.dimension === 'duration',
  );
  if (delay) return { ...clause, adjuncts: [...clause.adjuncts, { role: 'manner', words: delay.words }], steps: [] };
  const awaited = clause.action === 'wait' ? clause.steps.find(({ role }) => role === 'before') : undefined;
  const [verb, ...object] = awaited?.words ?? [];
  if (!verb) return clause;
  const atLeast = (word: Word): Word =>
    word.amount?.isBare ? { ...word, amount: { ...word.amount, max: Infinity, isBare: false } } : word;
  const time = { role: 'manner' as const, words: [...clause.objects.flat(), ...adjunctWords(clause)].map(atLeast) };
  return { ...clause, verb, action: verb.action, objects: [object], adjuncts: [time], steps: [] };
}

function readBounds(original: Clause): Bound[] {
  const clause = withWaitFolded(original);
  if (clause.force === 'never' && clause.steps.some(({ role }) => role !== 'after')) return [];
  // "Our competitor promises a day" reports what others do.
  if (
    clause.mood === 'statement' &&
    PEOPLE.has(termsOf(clause.subject).at(-1) ?? '') &&
    !LIGHT_ACTIONS.has(clause.action)
  )
    return [];
  const selecting = clause.force === 'never' && clause.steps.length === 0 ? clause.subject : selectingAmounts(clause);
  const phrases = [...clause.objects, ...clause.adjuncts.map(({ words }) => words), clause.subject];
  const about = (phrase: Phrase, head?: Word | string) => {
    const beside = clause.objects.includes(phrase) ? [] : (clause.objects[0] ?? []);
    // "The reply must be an essay of 500 words" measures the reply.
    if (clause.action === 'be' && termsOf(clause.subject).join() === 'reply' && typeof head === 'string')
      return clause.subject;
    const words = [...clause.subject, ...beside, ...phrase].filter((word) => word !== head);
    // In "allow an hour for boarding", only the occasion says what is measured.
    const isUnnamed =
      specific(termsOf(words)).every((term) => MEASURES.has(term)) && typeof head === 'string' && !isLength(head);
    const occasion = adjunctWords(clause, 'occasion');
    return isUnnamed && occasion[0]?.text === 'for' ? [...words, ...occasion] : words;
  };
  const figures = phrases.flatMap((phrase) =>
    phrase.flatMap((word, index): Figure[] => {
      if (!word.amount || selecting.includes(word) || isLabel(word.amount, phrase, index)) return [];
      return [{ word, written: word.amount, phrase, counted: word.amount.dimension ? [] : countedBy(phrase, index) }];
    }),
  );
  const bounds = figures.flatMap((figure, index) => {
    const head = figure.written.dimension || headCounted(figure, clause, figures[index + 1]);
    const dimension = dimensionOf(head, clause);
    const amount = allowedBy(clause, figure.written, dimension);
    const first = figures[0];
    // In "three bullets of ten words each", the words are not those of the whole reply.
    const isOfEarlier =
      first &&
      index > 0 &&
      isLength(dimension) &&
      first.written.dimension !== dimension &&
      (first.counted.length > 0 || isLength(first.written.dimension));
    const isPassingFigure =
      clause.mood === 'fragment' && amount?.isBare && amount.min === amount.max && !isLength(dimension);
    if (!amount || isOfEarlier || isPassingFigure) return [];
    return [boundOf(clause, amount, [figure.word, ...figure.counted], about(figure.phrase, head))];
  });
  if (figures.length > 0 || clause.force !== 'must' || clause.mood !== 'order') return bounds;
  return phrases.flatMap((phrase) =>
    phrase.flatMap((word) => {
      const range = isChosen(word, phrase, clause) ? VAGUE_LENGTHS.get(word.concept) : undefined;
      const amount = range && { ...range, dimension: 'word', isBare: false, canSelect: false, text: word.written };
      return amount ? [boundOf(clause, amount, [word], about(phrase), true)] : [];
    }),
  );
}

/** The comparer and the weigher both ask. */
export const boundsOf = oncePerObject(readBounds);
