import { areDisjoint } from '../parse/amounts.ts';
import { wordsOf } from '../parse/assemble.ts';
import { type Amount, type Clause, functionWord, type Phrase, type StepRole, type Word } from '../parse/clause.ts';
import { GUARDING_ACTIONS, LIGHT_ACTIONS } from '../vocabulary/action-kinds.ts';
import { choiceOf, wordSet } from '../vocabulary/lexicon.ts';
import { ELSEWHERE, PEOPLE } from '../vocabulary/kinds.ts';
import { isSetting, isWholeText, share, specific, type Terms, termsOf, withKinds } from './terms.ts';

/** When a claim applies. */
export interface Situation {
  /** What must hold, from conditions and phrases such as "for invoices". A negated term starts with "!". */
  terms: Terms;
  /** Words of its conditions that have no concept. They cannot show that two cases meet, but can that they may not. */
  nuances: Terms;
  ranges: Amount[];
  /** "The customer" or "the reply" narrow nothing, unless the other rule names someone or somewhere else. */
  recipient: Terms;
  place: Terms;
  /** "The story" is the one text being written, and narrows nothing unless the other rule is about another text. */
  text: Terms;
  exceptions: Terms[];
  /** What it comes before or after. One rule cannot meet another on the far side of the same event. */
  before: Terms;
  after: Terms;
  /** Every concept in the clause, with what each is a kind of. */
  mentioned: ReadonlySet<string>;
  /** Its words such as "unpaid". */
  opposites: Terms;
  isUniversal: boolean;
  isHedged: boolean;
  overrides: boolean;
}

const NEGATIONS = wordSet('not no never nobody without outside 不 没有 没');
/** Verbs that only say that a situation comes up. */
const OCCURRING = wordSet(
  'ask want happen occur come seem look find involv deal encount receiv explain question think',
);

/** "In the style of a brief" says how, not where, and "in this project" is everywhere. */
const MANNER_NOUNS = wordSet('style tone manner voice way fashion register');
const SWITCHED_OFF = wordSet('off false');
const ORDINALS = wordSet('first last final');
const CERTAIN = wordSet('clear sure obvious certain know');

function conditionTerms(words: Phrase): string[] {
  const terms = specific(termsOf(words));
  const named = terms.filter((term) => !OCCURRING.has(term));
  // "If the user asks" or "if it is complete" is a condition all the same.
  const vague = words.filter(({ concept, pos }) => concept === 'ask' || (!concept && pos === 'adjective'));
  const kept = named.length > 0 ? named : vague.map(({ concept, text }) => concept || text);
  // "If verification fails" is the opposite of "if verified".
  if (words.at(-1)?.text === 'fails' && kept.length > 1)
    return [...kept, ...kept.slice(0, -1).map((term) => `!${term}`)];
  if (!words.some(({ text }) => NEGATIONS.has(text)) && !SWITCHED_OFF.has(words.at(-1)?.text ?? '')) return kept;
  return kept.some((term) => CERTAIN.has(term))
    ? kept.map((term) => (CERTAIN.has(term) ? 'unclear' : term))
    : kept.map((term) => `!${term}`);
}

const UNTELLING =
  wordSet(`request requests task tasks query queries information info detail details thing things anything something
  everything purpose style tone topic matter text content situation case time entire whole own very given provided following specific particular`);

function isNuance({ concept, pos, text, amount }: Word, index: number, words: Phrase): boolean {
  // In "if the caller is a patient", it matters which word for the user is chosen.
  if (concept === 'user') return words[index - 2]?.text === 'is';
  if (ORDINALS.has(text)) return true;
  const isEdge = concept === 'beginning' || concept === 'ending';
  return isEdge
    ? text.endsWith('ing') && text !== 'beginning'
    : !concept && !amount && (pos === 'noun' || pos === 'adjective') && !UNTELLING.has(text) && /^[a-z]/.test(text);
}

/** "With surgeons" names an audience, listed or not. */
function isGroup(words: Phrase): boolean {
  const [, group, more] = words.filter(({ text }) => text !== 'the');
  return !more && /(?:er|or|ist|ian|eon|ant|ent)s$/.test(group?.text ?? '');
}

function isSomewhere(words: Phrase): boolean {
  return !words.some(({ text }) => MANNER_NOUNS.has(text) || text === 'this' || text === 'our');
}

function theTextIn(words: Phrase): string[] {
  const isDefinite = words.some(({ text }) => text === 'the' || text === 'your' || text === 'this');
  const terms = termsOf(words);
  return isDefinite && isWholeText(terms) && !words.at(-1)?.text.endsWith('s') ? terms : [];
}

function isOtherText(a: Situation, b: Situation): boolean {
  const texts = [...b.text, ...b.terms.filter((term) => isWholeText([term]))];
  return differ(a.text, texts);
}

function phraseTerms(words: Phrase): string[] {
  return words.some(({ text }) => NEGATIONS.has(text)) ? conditionTerms(words) : specific(termsOf(words));
}

/** "Refunds over $50" picks out some refunds, where "keep it under 50 words" sets a bound. */
export function selectingAmounts(clause: Clause): Word[] {
  const bounds = /^(?:keep|limit|set|be|write|answer|wait|retry|summarize|explain)$/.test(clause.action);
  const phrases = [
    clause.subject,
    ...(bounds ? [] : [...clause.objects, ...clause.adjuncts.map(({ words }) => words)]),
  ];
  return phrases.flatMap((phrase) =>
    phrase.filter(({ amount }, index) => {
      if (!amount?.canSelect || /^(?:word|sentence|paragraph|character|times)$/.test(amount.dimension)) return false;
      const isBeforeNoun = phrase[index + 1]?.text === '的' && amount.dimension !== '';
      return (
        isBeforeNoun ||
        (phrase.slice(0, index).some(({ concept }) => concept && concept !== 'reply') &&
          /^[\p{ASCII}€£¥]+$/u.test(amount.text))
      );
    }),
  );
}

/** `used` are the words that the claim itself is about, and so are no part of its situation. */
export function situationOf(clause: Clause, used: Phrase = []): Situation {
  const unused = (words: Phrase) => words.filter((word) => !used.includes(word));
  const adjuncts = (...roles: string[]) =>
    clause.adjuncts.filter(({ role }) => roles.includes(role)).map(({ words }) => unused(words));
  const occasions = adjuncts('occasion', 'purpose');
  const isAudience = (words: Phrase) =>
    PEOPLE.has(termsOf(words).at(-1) ?? '') || words.some(({ text }) => text === 'who');
  const steps = clause.steps
    .filter(({ role, words }) => role !== 'without' && unused(words).length > 0)
    .map(({ words }) => unused(words));
  const eventsOf = (...roles: StepRole[]) =>
    specific(termsOf(clause.steps.filter(({ role }) => roles.includes(role)).flatMap(({ words }) => unused(words))));
  // "Reject claims without a receipt" picks out some claims.
  const lacking = clause.steps
    .filter(
      ({ role, words }) =>
        role === 'without' &&
        GUARDING_ACTIONS.has(clause.action) &&
        words[0]?.pos === 'function' &&
        unused(words).length > 0,
    )
    .map(({ words }) => [functionWord('without'), ...words]);
  const conditions = [...clause.conditions, ...occasions, ...steps, ...lacking];
  const text = [unused(clause.subject), ...adjuncts('place')].flatMap(theTextIn);
  const audience = clause.adjuncts
    .filter(({ words }) => words[0]?.text === 'with' && (isAudience(words) || isGroup(words)))
    .flatMap(({ words }) => words);
  const places = adjuncts('place').filter(isSomewhere);
  const isRestricted = clause.force !== 'never' && clause.onlyIf.length > 0;
  const amounts = [...conditions.flat(), ...selectingAmounts(clause)].filter((word) => !used.includes(word));
  const terms = [
    ...conditions.flatMap(conditionTerms),
    ...specific(termsOf(audience)),
    ...adjuncts('place', 'recipient').filter(isSomewhere).flatMap(phraseTerms),
  ].filter((term) => term !== 'beginning' && term !== 'ending' && !text.includes(term));
  return {
    terms: [...new Set(terms)],
    text,
    nuances: [
      ...[...conditions, ...places]
        .flat()
        .filter(isNuance)
        .map(({ text: word }) => word),
      ...(audience.length > 0 &&
      specific(termsOf(clause.objects.flat().filter((word) => !isSetting(word)))).length === 0
        ? audience.slice(-1).map(({ text: word }) => word)
        : []),
    ],
    ranges: amounts.flatMap(({ amount }) => amount ?? []),
    recipient: termsOf([...adjuncts('recipient'), ...[...occasions, ...adjuncts('manner')].filter(isAudience)].flat()),
    place: termsOf([
      ...adjuncts('place').flat(),
      ...unused(clause.subject).filter(({ concept }) => concept === 'reply'),
    ]),
    before: eventsOf('before', 'until'),
    after: eventsOf('after'),
    exceptions: clause.exceptions.map((words) => [
      ...specific(termsOf(words)),
      ...(words.some(({ text }) => text === 'another' || text === 'different') ? ['otherwise'] : []),
    ]),
    mentioned: withKinds([
      ...termsOf([...wordsOf(clause), ...steps.flat()]).filter((term) => !choiceOf(term)),
      clause.action,
      ...terms,
    ]),
    opposites: termsOf([...wordsOf(clause), ...conditions.flat()]).filter((term) => term.startsWith('!')),
    isUniversal: (clause.isUniversal || steps.some(([first]) => first?.text === 'every')) && !isRestricted,
    isHedged: clause.isHedged,
    overrides: clause.overrides,
  };
}

/** What narrows `a` and is not in `b` at all. */
export function narrowing(a: Situation, b: Situation): string[] {
  const ranges = a.ranges.filter(({ dimension }) => !b.ranges.some((other) => other.dimension === dimension));
  return [...a.terms.filter((term) => !b.mentioned.has(term)), ...ranges.map(({ text }) => text)];
}

/** What goes to the user is one thing, and what goes into a log another. */
function isElsewhere(a: Situation, b: Situation): boolean {
  const isToUser = ({ place, recipient }: Situation) => place.includes('reply') || recipient.includes('user');
  if (a.mentioned.has('user') && !a.mentioned.has('internal') && b.mentioned.has('internal') && !isToUser(b))
    return true;
  return isToUser(a) && !isToUser(b) && b.place.some((term) => ELSEWHERE.has(term));
}

function hasOwnCase(a: Situation, b: Situation): boolean {
  return narrowing(a, b).length > 0 || a.nuances.some((word) => !b.nuances.includes(word));
}

function differ(a: Terms, b: Terms): boolean {
  return a.length > 0 && b.length > 0 && !share(a, b);
}

/** Whether `a` is for the opposite of something in `b`: unpaid against paid, or before against after. */
function excludes(a: Situation, b: Situation): boolean {
  const isOpposed = (term: string) =>
    term.startsWith('!') && b.mentioned.has(term.slice(1)) && !b.mentioned.has(term) && !a.mentioned.has(term.slice(1));
  const isNegatedIn = (term: string) => term.startsWith('!') && b.terms.includes(term.slice(1));
  return a.terms.some(isNegatedIn) || a.opposites.some(isOpposed) || a.before.some((term) => b.after.includes(term));
}

/** Whether `rule` leaves room for `other`, by an exception or by calling itself a default. */
function givesWay(rule: Situation, other: Situation): boolean {
  if (rule.exceptions.length === 0 && !rule.isHedged) return false;
  if (narrowing(other, rule).length > 0) return true;
  const extras = specific([...other.mentioned]).filter((term) => !rule.mentioned.has(term));
  if (rule.exceptions.some((terms) => terms.some((term) => extras.includes(term)))) return true;
  if (rule.exceptions.some((terms) => terms.some((term) => /^(?:otherwis|told|instruct|specifi)/.test(term))))
    return !other.isUniversal;
  return !other.isUniversal && extras.some((concept) => !choiceOf(concept) && !LIGHT_ACTIONS.has(concept));
}

/** Whether their own words keep the two from ever applying together. */
export function areApart(a: Situation, b: Situation): boolean {
  return a.overrides || b.overrides || areDisjoint(a.ranges, b.ranges) || excludes(a, b) || excludes(b, a);
}

/**
 * Whether some ordinary case falls under both. Where each has a condition that the other lacks, they might be
 * disjoint, and the answer is no.
 */
export function canMeet(a: Situation, b: Situation): boolean {
  if (areApart(a, b) || givesWay(a, b) || givesWay(b, a) || isOtherText(a, b) || isOtherText(b, a)) return false;
  if (differ(a.recipient, b.recipient) || isElsewhere(a, b) || isElsewhere(b, a)) return false;
  return !hasOwnCase(a, b) || !hasOwnCase(b, a);
}
