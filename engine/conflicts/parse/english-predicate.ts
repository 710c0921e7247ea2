import {
  ADDRESSEES,
  COPULAS,
  DETERMINERS,
  HEDGES,
  MODALS,
  NEGATORS,
  PREPOSITIONS,
  UNIVERSALS,
  VERDICTS,
} from '../vocabulary/english.ts';
import { actionByForm, choiceOf, wordSet } from '../vocabulary/lexicon.ts';
import { type AdjunctRole, type Force, type Phrase, type Predicate, splitAt, type Word } from './clause.ts';
import { verbLemma } from './english-words.ts';

const PREVERBS = wordSet(
  'please always only also just simply then first do does so but and now still instead ever even , otherwise however afterwards finally next',
);
const RELATIVES = wordSet('that which who whom whose what how why you we they i');
const PERMISSIVE = wordSet('may can could might');
const COORDINATORS = wordSet(', and or nor');
/** The tagger often takes these for nouns: "Headings use title case". */
const COMMON_FINITE = wordSet(
  'use uses need needs require requires go goes belong belongs get gets take include includes contain contains start end',
);
const ARTICLES = wordSet('the a an every each all your any');
const PASSIVE_AUXILIARY = wordSet('get gets stay stays remain remains');

export function roleOf({ text }: Word): AdjunctRole | undefined {
  return (Object.keys(PREPOSITIONS) as (keyof typeof PREPOSITIONS)[]).find((role) => PREPOSITIONS[role].has(text));
}

function isPreverb(word: Word): boolean {
  const { text } = word;
  if (text === 'no' || text === 'nothing' || text === 'prefer') return false;
  const isAdverb = /ly$/.test(text) && !actionByForm.has(text) && word.pos === 'adverb';
  return PREVERBS.has(text) || NEGATORS.has(text) || HEDGES.has(text) || text === 'need-not' || isAdverb;
}

export function isBaseVerb(word: Word | undefined): boolean {
  if (!word || word.amount || word.value === 'code' || word.value === 'quotation') return false;
  if (word.pos === 'function') return word.text === 'be' || word.text === 'prefer';
  const [first = ''] = word.text.split(/[ -]/);
  if (
    first !== word.text &&
    (actionByForm.has(word.text.replace('-', ' ')) || /^(?:take|cut|double|auto|re|cross|force)$/.test(first))
  )
    return true;
  return verbLemma(word.text) === word.text && !/(?<!s)s$|.{3}ing$/.test(word.text);
}

const isGerund = (word: Word | undefined) =>
  /^\w+ing\b/.test(word?.text ?? '') && verbLemma(word?.text.split(' ')[0] ?? '') !== null;
const isParticiple = (word: Word | undefined) =>
  word !== undefined &&
  !isGerund(word) &&
  !choiceOf(word.concept) &&
  (word.pos === 'verb' || /^\w+ed\b/.test(word.text));

const isAuxiliary = ({ text }: Word) => MODALS.has(text) || /^(?:is|are|am|does|do|need-not)$/.test(text);

/** The modal, copula or present-tense verb of a clause that has a subject. */
export function pivotOf(words: Phrase): number {
  const start = words.findIndex((word) => !isPreverb(word));
  const [first, second] = words.slice(Math.max(0, start));
  if (start < 0 || !first || roleOf(first)) return -1;
  const opensWithVerb = isBaseVerb(first);
  if (opensWithVerb && (first.pos === 'function' || words.slice(0, start).some(({ text }) => NEGATORS.has(text))))
    return -1;
  // A verb followed by a determiner, pronoun or preposition is an imperative, whatever comes later.
  if (
    opensWithVerb &&
    second?.pos === 'function' &&
    !isAuxiliary(second) &&
    !/^(?:of|for|and|or|'s)$/.test(second.text)
  )
    return -1;
  const firmModal = words.findIndex(({ text }) => /^(?:must|should|shall)$/.test(text));
  let isInRelative = false;
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1];
    if (index <= start || !previous) continue;
    const isCommon =
      COMMON_FINITE.has(word.text) && (previous.pos === 'noun' || previous.pos === 'verb') && index < words.length - 1;
    const isVerb = isAuxiliary(word) || isCommon || (word.pos === 'verb' && !/^\w+(?:ing|ed)\b/.test(word.text));
    if (RELATIVES.has(word.text)) isInRelative = true;
    else if (!isVerb || previous.text === 'to' || DETERMINERS.has(previous.text)) continue;
    else if (isInRelative) isInRelative = false;
    else if (isAuxiliary(word)) return index;
    else if (words.slice(index + 1, index + 3).some(isAuxiliary) || MODALS.has(previous.text)) continue;
    else if (
      !opensWithVerb ||
      word.action === 'require' ||
      (isCommon && index > start + 1 && previous.text.endsWith('s'))
    )
      return Math.max(firmModal, index);
  }
  return -1;
}

/** Objects come first, then phrases that each start with a preposition. */
function complements(words: Phrase): Pick<Predicate, 'objects' | 'adjuncts'> {
  const object: Phrase = [];
  const adjuncts: Predicate['adjuncts'] = [];
  for (const [index, word] of words.entries()) {
    const role = roleOf(word);
    const next = words[index + 1];
    const current = adjuncts.at(-1)?.words ?? object;
    if (!role || (role === 'topic' && (current.length > 0 || word.text === 'of'))) current.push(word);
    else if (role === 'topic') continue;
    else
      adjuncts.push({
        role: word.text === 'to' && next?.pos === 'verb' && isBaseVerb(next) ? 'purpose' : role,
        words: [word],
      });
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

type Core = Omit<Predicate, 'isUniversal' | 'isExclusive' | 'isHedged'>;

function imperative(words: Phrase, base: Force = 'must', outerNegations = 0): Core {
  const found = words.findIndex(
    (word, index) => !isPreverb(word) || (word.text === 'do' && DETERMINERS.has(words[index + 1]?.text ?? '')),
  );
  const start = found < 0 ? words.length : found;
  const preverbs = words.slice(0, start);
  const negations = preverbs.filter(({ text }) => NEGATORS.has(text)).length + outerNegations;
  const first = words[start];
  const afterAvoid = preverbs.at(-1)?.text === 'avoid';
  const isForced =
    preverbs.some(({ text }) => /^(?:never|always|do|fail-to|need-not)$/.test(text)) &&
    first?.pos !== 'function' &&
    !first?.amount &&
    !first?.value;
  const isSetting =
    choiceOf(first?.concept ?? '') !== undefined && !actionByForm.has(first?.text ?? '') && first?.pos !== 'verb';
  const isUnlistedVerb =
    first !== undefined &&
    first.pos !== 'function' &&
    /^[a-z]+(?<!s|ed)$/.test(first.text) &&
    ARTICLES.has(words[start + 1]?.text ?? '');
  const hasVerb = afterAvoid
    ? isGerund(first)
    : isBaseVerb(first) || isGerund(first) || first?.text === 'do' || (isForced && !isSetting) || isUnlistedVerb;
  const verb = hasVerb ? first : undefined;
  const rest = words.slice(verb ? start + 1 : start);
  const bansObject = /^(?:no|nothing|neither)$/.test(rest[0]?.text ?? '') || rest[0]?.amount?.max === 0;
  // "No sources found" reports something, and "don't just list them" bans nothing.
  const isRemark =
    (bansObject && !verb && rest.slice(2).some((word) => word.pos === 'verb' || verdictOf(word))) ||
    (negations > 0 &&
      preverbs.some(({ text }) => /^(?:just|only|simply|merely)$/.test(text) && preverbs[0]?.text !== text));
  const adverbs = preverbs.filter(({ concept }) => concept);
  const { objects, adjuncts } = complements(rest);
  if (adverbs.length > 0) adjuncts.push({ role: 'manner', words: adverbs });
  return {
    force: forceOf(preverbs.some(({ text }) => text === 'need-not') ? 'neednt' : base, negations + Number(bansObject)),
    mood: (verb || bansObject || afterAvoid) && !isRemark ? 'order' : 'fragment',
    verb,
    action: verb?.action ?? 'use',
    subject: [],
    objects,
    adjuncts,
  };
}

function declarative(words: Phrase, pivot: number): Core {
  const subject = words.slice(0, pivot).filter((word) => !isPreverb(word) || word.concept);
  let at = pivot;
  const inChain = (word: Word | undefined, next: Word | undefined) =>
    word !== undefined &&
    (MODALS.has(word.text) ||
      COPULAS.has(word.text) ||
      isPreverb(word) ||
      (PASSIVE_AUXILIARY.has(word.text) && isParticiple(next)));
  while (inChain(words[at], words[at + 1])) at++;
  const chain = [...words.slice(0, pivot).filter(isPreverb), ...words.slice(pivot, at)];
  const has = (test: (text: string) => boolean) => chain.some(({ text }) => test(text));
  const negations =
    chain.filter(({ text }) => NEGATORS.has(text)).length + Number(/^(?:no|nothing)$/.test(subject[0]?.text ?? ''));
  const base = has((text) => text === 'need-not') ? 'neednt' : has((text) => PERMISSIVE.has(text)) ? 'may' : 'must';
  const isOrder = has((text) => MODALS.has(text) || /^(?:never|always|need-not)$/.test(text));
  const isCopular = has((text) => COPULAS.has(text) || PASSIVE_AUXILIARY.has(text));
  const [verb, ...rest] = words.slice(at);
  const verdict = isCopular ? verdictOf(verb) : undefined;
  if (verdict) {
    const force = verdict === 'must' && negations > 0 ? 'neednt' : forceOf(verdict, negations);
    const core = isGerund(subject[0])
      ? imperative(subject)
      : { ...imperative([]), ...complements(subject), action: verb?.text === 'accepted' ? 'accept' : 'use' };
    return { ...core, force, mood: 'order', adjuncts: [...core.adjuncts, ...complements(rest).adjuncts] };
  }
  const content = subject.filter(({ text }) => !DETERMINERS.has(text));
  const isAddressee = content.length === 1 && ADDRESSEES.has(content[0]?.text.replace(/s$/, '') ?? '');
  const isPast = !isOrder && !isCopular && verb !== undefined && !isBaseVerb(verb) && !/s\b/.test(verb.text);
  const mood =
    isPast || words[0]?.text === 'not'
      ? 'fragment'
      : isOrder || (isAddressee && content[0]?.text !== 'it')
        ? 'order'
        : 'statement';
  const adverbs = chain.filter(({ concept }) => concept);
  const manner = adverbs.length > 0 ? [{ role: 'manner' as const, words: adverbs }] : [];
  if (isCopular && verb && isParticiple(verb)) {
    const [patient, others] = [complements(isAddressee ? [] : subject), complements(rest)];
    const extra = others.objects.map((object) => ({ role: 'manner' as const, words: object }));
    const adjuncts = [...patient.adjuncts, ...extra, ...others.adjuncts, ...manner];
    return {
      force: forceOf(base, negations),
      mood,
      verb,
      action: verb.action,
      subject: [],
      objects: patient.objects,
      adjuncts,
    };
  }
  const bansObject = /^(?:no|nothing)$/.test((isCopular ? verb : rest[0])?.text ?? '');
  const action = isCopular ? 'be' : (verb?.action ?? 'be');
  const force =
    action === 'require' && (negations > 0 || bansObject) ? 'neednt' : forceOf(base, negations + Number(bansObject));
  const { objects, adjuncts } = complements(isCopular ? words.slice(at) : rest);
  const topic = complements(subject);
  return {
    force,
    mood: action === 'require' ? 'order' : mood,
    verb: isCopular ? undefined : verb,
    action,
    subject: isAddressee ? [] : topic.objects.flat(),
    objects,
    adjuncts: [...topic.adjuncts, ...adjuncts, ...manner],
  };
}

export function englishPredicate(words: Phrase): Predicate {
  const pivot = pivotOf(words);
  return {
    ...(pivot > 0
      ? declarative(words, pivot)
      : imperative(words.filter(({ text }, index) => index > 0 || !MODALS.has(text)))),
    isUniversal: words.some(({ text }) => UNIVERSALS.has(text)),
    isExclusive: words.some(({ text }) => text === 'only'),
    isHedged: words.some(({ text }) => HEDGES.has(text)),
  };
}

/** Whether a new instruction starts here, as opposed to one more item of a list. */
export function startsInstruction(words: Phrase, isLikely: boolean): boolean {
  const start = words.findIndex((word) => !isPreverb(word) || word.text === ',');
  const [verb, next] = words.slice(Math.max(0, start));
  if (
    words
      .slice(0, Math.max(0, start))
      .some(({ text }) => /^(?:never|always|do|avoid|please|need-not|just|then)$/.test(text))
  )
    return true;
  if (ADDRESSEES.has(verb?.text ?? '')) return true;
  if (!verb || !isBaseVerb(verb)) return false;
  const takesObject =
    next !== undefined &&
    (DETERMINERS.has(next.text) || /^(?:it|them)$/.test(next.text) || !!next.amount || !!next.value);
  return (
    isLikely ||
    takesObject ||
    verb.pos === 'verb' ||
    verb.text === 'be' ||
    (actionByForm.has(verb.text) && next !== undefined && !COORDINATORS.has(next.text) && next.pos !== 'function')
  );
}
