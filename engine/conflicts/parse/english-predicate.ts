import {
  ADDRESSEES,
  COPULAS,
  DETERMINERS,
  HEDGES,
  MODALS,
  NEGATORS,
  UNIVERSALS,
  VERDICTS,
} from '../vocabulary/english.ts';
import { PEOPLE } from '../vocabulary/kinds.ts';
import { actionByForm, choiceOf, wordSet } from '../vocabulary/lexicon.ts';
import { type Force, type Phrase, type Predicate, splitAt, type Word } from './clause.ts';
import {
  actsAsVerb,
  COORDINATORS,
  isBaseVerb,
  isGerund,
  isParticiple,
  isPreverb,
  pivotOf,
  roleOf,
} from './english-verbs.ts';

const PERMISSIVE = wordSet('may can');
const SOME = wordSet('some many most few');
const FORESEEING = wordSet('will may can');
const SUPPOSING = wordSet('could might');
const PASSIVE_AUXILIARIES = wordSet('get gets stay stays remain remains');
/** After these comes a verb, whatever the tagger says. */
const BEFORE_VERB = wordSet('never always do fail-to need-not');
const ORDERING = wordSet('never always need-not');
const NONE = wordSet('no nothing neither');
const NOUNS_FIRST = wordSet('tool question resource reference process service');
const MERELY = wordSet('just only simply merely');
/** "X must appear" is "include X". */
const APPEARING = wordSet('appear appears occur occurs present');

type Core = Omit<Predicate, 'isUniversal' | 'isExclusive' | 'isHedged'>;
type Complements = Pick<Predicate, 'objects' | 'adjuncts'>;

/** "To pet owners" is not "to pet". */
const namesPeople = ([first, second, third]: Phrase) =>
  !actionByForm.has(first?.text ?? '') && PEOPLE.has(second?.concept ?? '') && third === undefined;

/** Objects come first, then phrases that each start with a preposition. */
function complements(words: Phrase): Complements {
  const object: Phrase = [];
  const adjuncts: Predicate['adjuncts'] = [];
  for (const [index, word] of words.entries()) {
    const role = roleOf(word);
    const next = words[index + 1];
    const current = adjuncts.at(-1)?.words ?? object;
    const isInfinitive =
      word.text === 'to' &&
      next?.pos === 'verb' &&
      !next.value &&
      isBaseVerb(next) &&
      !namesPeople(words.slice(index + 1));
    if (!role || (role === 'topic' && (current.length > 0 || word.text === 'of'))) current.push(word);
    else if (role !== 'topic') adjuncts.push({ role: isInfinitive ? 'purpose' : role, words: [word] });
  }
  return { objects: splitAt(object, ({ text }) => COORDINATORS.has(text)), adjuncts };
}

function verdictOf(word: Word | undefined): Force | undefined {
  return (Object.keys(VERDICTS) as Force[]).find((force) => VERDICTS[force].has(word?.text ?? ''));
}

function forceOf(base: Force, negations: number): Force {
  if (base === 'neednt' || negations % 2 === 0) return base;
  return base === 'never' ? 'may' : 'never';
}

const includes = (words: Phrase, set: ReadonlySet<string>) => words.some(({ text }) => set.has(text));
const negationsIn = (words: Phrase) => words.filter(({ text }) => NEGATORS.has(text)).length;
const isWaived = (words: Phrase) => words.some(({ text }) => text === 'need-not');

function mannerOf(preverbs: Phrase): Predicate['adjuncts'] {
  const adverbs = preverbs.filter(({ concept }) => concept);
  return adverbs.length > 0 ? [{ role: 'manner', words: adverbs }] : [];
}

function opensWithVerb(preverbs: Phrase, [first, second]: Phrase): boolean {
  if (!first) return false;
  if (preverbs.at(-1)?.text === 'avoid') return isGerund(first);
  // "Tool registration" and "Question guidelines" are titles.
  if (preverbs.length === 0 && NOUNS_FIRST.has(first.text) && second?.pos !== 'function') return false;
  if (isBaseVerb(first) || isGerund(first) || first.text === 'do' || actsAsVerb(first, second)) return true;
  const isSetting = choiceOf(first.concept) !== undefined && !actionByForm.has(first.text) && first.pos !== 'verb';
  return includes(preverbs, BEFORE_VERB) && first.pos !== 'function' && !first.amount && !first.value && !isSetting;
}

/** "Do the sums" has a verb "do"; "Do not" and "Do mention" have not. */
function isMainDo(word: Word, next: Word | undefined): boolean {
  return word.text === 'do' && next !== undefined && !isPreverb(next) && !isBaseVerb(next);
}

function imperative(words: Phrase): Core {
  // "No shouting" is "never shout".
  if (words[0]?.text === 'no' && isGerund(words[1]) && words[2]?.pos === 'function')
    return { ...imperative(words.slice(1)), force: 'never' };
  const found = words.findIndex((word, index) => !isPreverb(word) || isMainDo(word, words[index + 1]));
  const preverbs = found < 0 ? words : words.slice(0, found);
  const body = words.slice(preverbs.length);
  const verb = opensWithVerb(preverbs, body) ? body[0] : undefined;
  const rest = body.slice(verb ? 1 : 0);
  const negations = negationsIn(preverbs);
  const bansObject = NONE.has(rest[0]?.text ?? '') || rest[0]?.amount?.max === 0;
  // "No sources found" reports something, and "don't just list them" bans nothing.
  const isReport = bansObject && !verb && rest.slice(2).some((word) => word.pos === 'verb' || verdictOf(word));
  const isNotMerely = negations > 0 && includes(preverbs.slice(1), MERELY);
  const isOrder = verb !== undefined || bansObject || preverbs.some(({ text }) => text === 'avoid' || text === 'never');
  const { objects, adjuncts } = complements(rest);
  return {
    force: forceOf(isWaived(preverbs) ? 'neednt' : 'must', negations + Number(bansObject)),
    mood: isOrder && !isReport && !isNotMerely ? 'order' : 'fragment',
    verb,
    action: verb?.action ?? 'use',
    subject: [],
    objects,
    adjuncts: [...adjuncts, ...mannerOf(preverbs)],
  };
}

/** A clause with a subject, cut around its chain of modals, copulas and adverbs. */
interface Declaration {
  subject: Phrase;
  chain: Phrase;
  verb: Word | undefined;
  rest: Phrase;
  negations: number;
  isCopular: boolean;
}

function declarationOf(words: Phrase, pivot: number): Declaration {
  const isInChain = (word: Word, next: Word | undefined) =>
    MODALS.has(word.text) ||
    COPULAS.has(word.text) ||
    isPreverb(word) ||
    (PASSIVE_AUXILIARIES.has(word.text) && isParticiple(next));
  const found = words.findIndex((word, index) => index >= pivot && !isInChain(word, words[index + 1]));
  const end = found < 0 ? words.length : found;
  const subject = words
    .slice(0, pivot)
    .filter(
      (word, index) =>
        !isPreverb(word) || word.concept || (index > 0 && (COORDINATORS.has(word.text) || word.text === 'first')),
    );
  const chain = [...words.slice(0, pivot).filter(isPreverb), ...words.slice(pivot, end)];
  return {
    subject,
    chain,
    verb: words[end],
    rest: words.slice(end + 1),
    negations: negationsIn(chain) + Number(NONE.has(subject[0]?.text ?? '')),
    isCopular: includes(chain, COPULAS) || includes(chain, PASSIVE_AUXILIARIES),
  };
}

/** "Links are forbidden", "Quoting prices is fine". */
function judged({ subject, verb, rest, negations }: Declaration, verdict: Force): Core {
  const force = verdict === 'must' && negations > 0 ? 'neednt' : forceOf(verdict, negations);
  const core = isGerund(subject[0])
    ? imperative(subject)
    : { ...imperative([]), ...complements(subject), action: verb?.text === 'accepted' ? 'accept' : 'use' };
  return { ...core, force, mood: 'order', adjuncts: [...core.adjuncts, ...complements(rest).adjuncts] };
}

/** "You", "the assistant", "support agents". */
function addresseeIn(subject: Phrase): string | undefined {
  const content = subject.filter(({ text }) => !DETERMINERS.has(text));
  const head = content.at(-1)?.text.replace(/s$/, '') ?? '';
  const isPlain = content.length === 1 || (head.length > 2 && content.every(({ pos }) => pos !== 'function'));
  return isPlain && ADDRESSEES.has(head) ? head : undefined;
}

function declarative(words: Phrase, pivot: number): Core {
  const declaration = declarationOf(words, pivot);
  const { chain, verb, rest, negations, isCopular } = declaration;
  // In "no account shall be banned", banning is the act.
  const isDone = verb?.text === 'banned' && includes(chain, MODALS);
  const verdict = isCopular && !rest[0]?.amount && !isDone ? verdictOf(verb) : undefined;
  if (verdict) return judged(declaration, verdict);

  const addressee = addresseeIn(declaration.subject);
  const topic = complements(addressee ? [] : declaration.subject);
  const base = isWaived(chain) ? 'neednt' : includes(chain, PERMISSIVE) ? 'may' : 'must';
  const isOrder = includes(chain, MODALS) || includes(chain, ORDERING);
  const isPast = !isOrder && !isCopular && verb !== undefined && !isBaseVerb(verb) && !/s\b/.test(verb.text);
  const ownMood = isOrder || (addressee && addressee !== 'it') ? 'order' : 'statement';
  const isAboutSome = (!isOrder || includes(chain, FORESEEING)) && SOME.has(words[0]?.text ?? '');
  const mood = isPast || isAboutSome || includes(chain, SUPPOSING) || words[0]?.text === 'not' ? 'fragment' : ownMood;

  const isAppearing =
    APPEARING.has(verb?.text ?? '') && (isCopular ? verb?.text === 'present' : verb?.text !== 'present');
  if (verb && (isAppearing || (isCopular && isParticiple(verb)))) {
    const others = complements(rest);
    const extra = others.objects.map((object) => ({ role: 'manner' as const, words: object }));
    return {
      force: forceOf(base, negations),
      mood,
      verb,
      action: isAppearing ? 'include' : verb.action,
      subject: [],
      objects: topic.objects,
      adjuncts: [...topic.adjuncts, ...extra, ...others.adjuncts, ...mannerOf(chain)],
    };
  }
  const complement = isCopular && verb ? [verb, ...rest] : rest;
  const denials = negations + Number(NONE.has(complement[0]?.text ?? ''));
  const action = isCopular ? 'be' : (verb?.action ?? 'be');
  const { objects, adjuncts } = complements(complement);
  return {
    force: action === 'require' && denials > 0 ? 'neednt' : forceOf(base, denials),
    mood: action === 'require' ? 'order' : mood,
    verb: isCopular ? undefined : verb,
    action,
    subject: topic.objects.flat(),
    objects,
    adjuncts: [...topic.adjuncts, ...adjuncts, ...mannerOf(chain)],
  };
}

export function englishPredicate(words: Phrase): Predicate {
  const pivot = pivotOf(words);
  const withoutModal = words.filter(({ text }, index) => index > 0 || !MODALS.has(text));
  return {
    ...(pivot > 0 ? declarative(words, pivot) : imperative(withoutModal)),
    isUniversal: includes(words, UNIVERSALS),
    isExclusive: words.some(({ text }) => text === 'only'),
    isHedged: includes(words, HEDGES),
  };
}
