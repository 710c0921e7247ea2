import { wordsOf } from '../parse/assemble.ts';
import { type Clause, conceptWord, type Force, negate, type Phrase, type Word } from '../parse/clause.ts';
import { LIGHT_ACTIONS, PRESENTING_ACTIONS } from '../vocabulary/action-kinds.ts';
import { type Choice, LAYOUT_PARTS, LOOSE_ADJECTIVES } from '../vocabulary/choices.ts';
import { ACTIONS } from '../vocabulary/actions.ts';
import { choiceOf, wordSet } from '../vocabulary/lexicon.ts';
import type { Claim } from './claim.ts';
import { situationOf } from './situation.ts';
import {
  adjunctWords,
  isGeneric,
  isSetting,
  isWholeText,
  namesReplies,
  speaksOfExcess,
  specific,
  type Terms,
  termsOf,
} from './terms.ts';

/** One of several ways that exclude each other: a format, a language, a tone, a level of effort. */
export interface Setting extends Claim {
  choice: Choice;
  word: Word;
  force: Force;
  /** What it is chosen for. Empty for everything that the agent writes. */
  subject: Terms;
  /** It speaks of replies as one kind of text among others. */
  namesReplies: boolean;
  /** Its verb is one of telling or looking into things. */
  isPlain: boolean;
  /** Other values that the same clause accepts. */
  alternatives: Terms;
  /** "Include a table" leaves room for a list beside it. */
  isPartial: boolean;
  isExclusive: boolean;
}

/** Verbs that only say that something is told, looked into or shown, whatever the setting is then applied to. */
const PLAIN_ACTIONS = wordSet('think search read ask convert omit sort');
const ADDING_ACTIONS = wordSet('include use start end');
const AIMING = /^(?:aim|pitch|tailor|target|assume|gear|write|intended|suit|面向|针对)/;
/** What is checked or corrected is there already, in whatever form: "flag messages in all caps". */
const INSPECTING_ACTIONS = wordSet('flag verify read fix refuse ignore define');
const PICKING = wordSet('pick choose select proceed default go');
const QUESTION_WORDS = wordSet('what how why whether when');
const TOPIC_LINKS = wordSet('of about regarding');
/** "A French translation" is in French, which "a French restaurant" is not. */
const LANGUAGE_NOUNS = wordSet('translate version sentence paragraph idiom');
const ARTICLES = wordSet('a an the');
const WHOLLY = wordSet('every all entire whole');
/** Any work takes these in, so naming one does not narrow a rule of that kind. */
const GENERAL_OBJECTS: Record<string, ReadonlySet<string>> = {
  effort: wordSet('cite database result tool think decis conclusion search read question log material'),
  'ask-first': wordSet('question ask reason proceed mean intent like unclear gap fill read'),
  tool: wordSet('tool call search run independ'),
  length: wordSet('explain result point'),
  tone: wordSet('explain result point concept idea sentence'),
  format: wordSet('result point item sentence'),
  language: wordSet('result sentence'),
  value: wordSet('default currenc measur'),
};
const PERSON_BY_PRONOUN = new Map([
  ['"i', 'firstperson'],
  ['"we', 'firstperson'],
  ['"you', 'secondperson'],
]);
const LEVEL_BY_AUDIENCE = new Map([
  ['expert', 'technical'],
  ['novice', 'simple'],
  ['child', 'simple'],
]);

/** The nouns that a setting inside an object describes: "a short summary", "keep the summary short". */
function describedBy(word: Word, phrase: Phrase): Phrase {
  const at = phrase.indexOf(word);
  if (at < 0) return phrase;
  const rest = phrase.slice(at + 1);
  const end = rest.findIndex(
    ({ pos, text }) => (pos === 'function' && text !== 'of' && text !== '的') || text.endsWith('ed'),
  );
  const words = [...phrase.slice(0, Math.max(0, at)), ...(end < 0 ? rest : rest.slice(0, end))].filter(
    (other) => !isSetting(other),
  );
  return words.some(({ pos, concept }) => (pos === 'noun' || pos === 'verb') && concept && concept !== 'reply')
    ? words
    : [];
}

function settingOf(clause: Clause, word: Word, phrase: Phrase, force: Force): Setting[] {
  const choice = choiceOf(word.concept);
  if (!choice) return [];
  const isObject = clause.objects.includes(phrase);
  // "The reply must be a YAML file" is about the reply.
  const isOfReply = clause.action === 'be' && termsOf(clause.subject).includes('reply');
  const objects =
    isObject && !isOfReply ? describedBy(word, phrase) : clause.action === 'be' ? [] : clause.objects.flat();
  const about = [...clause.subject, ...objects].filter(
    (other) => !isSetting(other) || (LAYOUT_PARTS.has(other.concept) && choiceOf(other.concept) !== choice),
  );
  const things = specific(termsOf(about));
  const isListedVerb = Object.hasOwn(ACTIONS, clause.action);
  const isPlain =
    [LIGHT_ACTIONS, PRESENTING_ACTIONS, PLAIN_ACTIONS].some((actions) => actions.has(clause.action)) ||
    word === clause.verb ||
    word.written === clause.verb?.written ||
    (!isListedVerb && (things.length > 0 || choice.kind === 'tone')) ||
    choice.kind === 'tool' ||
    (choice.kind === 'effort' && clause.action === 'verify');
  const situation = situationOf(clause, [...about, ...phrase.filter((other) => isSetting(other) || !isObject)]);
  const isInDoubt = choice.kind === 'ask-first' && situation.mentioned.has('unclear');
  const subject = [...things, ...(isPlain ? [] : [clause.action])].filter(
    (term) => !GENERAL_OBJECTS[choice.kind]?.has(term) && !(word.concept === 'codeblock' && term === 'code'),
  );
  return [
    {
      choice,
      word,
      force,
      subject: isInDoubt ? [] : subject,
      namesReplies:
        namesReplies(wordsOf(clause)) ||
        (clause.action === 'answer' && !isWholeText(things) && clause.objects.length > 0),
      isPlain,
      alternatives: termsOf(wordsOf(clause).filter((other) => other !== word && isSetting(other))),
      isPartial:
        LAYOUT_PARTS.has(word.concept) &&
        ADDING_ACTIONS.has(clause.action) &&
        !clause.isExclusive &&
        about.length === 0,
      isExclusive: clause.isExclusive,
      situation: isInDoubt ? { ...situation, terms: ['unclear'] } : situation,
      filedUnder: force === 'must' || force === 'may' ? [choice.name] : [],
      seeks: force === 'may' ? [] : [choice.name],
    },
  ];
}

const standingFor = (concept: string, { written }: Pick<Word, 'written'>): Word => ({
  ...conceptWord(concept),
  written,
});

/** "Search every database" asks for thoroughness without saying so. */
function impliedEffort(clause: Clause): Setting[] {
  const object = clause.objects.find((words) => words.some(({ text }) => WHOLLY.has(text)));
  const isResearch =
    clause.action === 'search' ||
    clause.action === 'read' ||
    (clause.action === 'use' && termsOf(object ?? []).join() === 'tool');
  const isByOthers = adjunctWords(clause, 'manner')[0]?.text === 'by';
  if (!object || !isResearch || isByOthers || clause.force !== 'must' || clause.mood !== 'order') return [];
  const word = standingFor('thorough', { written: object.map(({ written }) => written).join(' ') });
  return settingOf({ ...clause, isUniversal: true }, word, object, 'must');
}

/** In doubt, any asking is asking for clarification, and any picking is a guess. */
function impliedAsking(clause: Clause, force: Force): Setting[] {
  if (clause.verb && PICKING.has(clause.verb.text.split(' ')[0] ?? '') && situationOf(clause).terms.includes('unclear'))
    return settingOf({ ...clause, objects: [], adjuncts: [] }, standingFor('assume', clause.verb), [], force);
  if (clause.verb?.action !== 'ask' || termsOf(wordsOf(clause)).includes('clarify')) return [];
  const isBare = termsOf([...clause.objects.flat(), ...adjunctWords(clause)]).every(
    (term) => term === 'user' || term === 'question',
  );
  if (!isBare && !situationOf(clause).terms.includes('unclear')) return [];
  return settingOf({ ...clause, objects: [], adjuncts: [] }, standingFor('clarify', clause.verb), [], force);
}

/** A pronoun stands for its person, an audience for its level, and a single paragraph for prose. */
function impliedStyle(clause: Clause, force: Force): Setting[] {
  const bare = { ...clause, action: 'write', objects: [], adjuncts: [] };
  const isAimed =
    wordsOf(clause).some(({ text }) => AIMING.test(text)) &&
    !wordsOf(clause).some((word) => choiceOf(word.concept)?.kind === 'tone');
  return [...clause.objects.flat(), ...adjunctWords(clause)].flatMap((word) => {
    const isOneParagraph =
      word.amount?.dimension === 'paragraph' &&
      word.amount.max === 1 &&
      force === 'must' &&
      !wordsOf(clause).some(isSetting);
    const concept = isOneParagraph
      ? 'prose'
      : (PERSON_BY_PRONOUN.get(word.concept) ?? (isAimed ? LEVEL_BY_AUDIENCE.get(word.concept) : undefined));
    if (!concept) return [];
    const about = isOneParagraph ? clause.objects.map((object) => object.filter((other) => other !== word)) : [];
    return settingOf({ ...bare, objects: about }, standingFor(concept, word), [], force);
  });
}

function canChoose(clause: Clause): boolean {
  if (clause.force === 'never' && clause.steps.some(({ role }) => role !== 'after')) return false;
  if (clause.action === 'omit')
    return clause.objects.every((object) => termsOf(object).length === 1 && object.some(isSetting));
  if (clause.mood === 'statement' && termsOf(clause.subject).at(-1) === 'user') return false;
  if (clause.mood === 'statement')
    return clause.subject.length === 0
      ? isGeneric(clause) || adjunctWords(clause).some(isSetting)
      : clause.isUniversal || clause.action === 'be' || clause.action === 'use' || clause.action === 'write';
  if (clause.mood === 'order') return true;
  // A fragment is a rule if it holds nothing else ("Plain text only") or ends in its setting ("Dates in UTC").
  const last = clause.adjuncts.at(-1)?.words.filter(({ concept }) => concept) ?? [];
  const holdsOnlySettings = specific(termsOf(wordsOf(clause).filter((word) => !isSetting(word)))).length === 0;
  return holdsOnlySettings || (clause.adjuncts.length === 1 && last.length === 1 && last.every(isSetting));
}

const isOfWriting = ({ concept }: Word) => ['format', 'tone', 'language'].includes(choiceOf(concept)?.kind ?? '');

/** "A research brief" is not short, and "technical debt" is no tone. */
function hasOtherSense(word: Word, phrase: Phrase, clause: Clause): boolean {
  const rest = phrase.slice(phrase.indexOf(word) + 1);
  if (word.text.startsWith('brief') && word.text !== 'briefly')
    return (
      word.text !== 'brief' ||
      (rest[0]?.pos !== 'noun' &&
        rest[0]?.pos !== 'adjective' &&
        phrase.some(({ text }) => ARTICLES.has(text)) &&
        clause.action !== 'keep' &&
        clause.action !== 'make')
    );
  const before = phrase.slice(0, Math.max(0, phrase.indexOf(word)));
  if (
    before.some(({ text }) => QUESTION_WORDS.has(text)) &&
    clause.action === 'explain' &&
    word.pos !== 'adverb' &&
    choiceOf(word.concept)?.kind === 'format'
  )
    return true;
  // "The list" is one that exists, and "the history of formal logic" is a topic.
  if (
    LAYOUT_PARTS.has(word.concept) &&
    before.findLast(({ text }) => ARTICLES.has(text))?.text === 'the' &&
    !word.text.endsWith('s') &&
    rest.length === 0
  )
    return true;
  if (
    before.some(
      ({ text }, index) =>
        TOPIC_LINKS.has(text) &&
        specific(termsOf(before.slice(0, index))).length > 0 &&
        rest.some(({ concept }) => concept && concept !== 'reply'),
    )
  )
    return true;
  if (!LOOSE_ADJECTIVES.has(word.text) && choiceOf(word.concept)?.kind !== 'language') return false;
  const next = rest[0] && !isSetting(rest[0]) ? specific(termsOf(rest.slice(0, 1))) : [];
  return word === clause.verb || (next.length > 0 && !isWholeText(next) && !LANGUAGE_NOUNS.has(next[0] ?? ''));
}

/** Whether the word chooses something, rather than being counted ("five bullets at most") or measured ("a page long"). */
function isChosen(word: Word, phrase: Phrase, clause: Clause, force: Force): boolean {
  const isLimited = phrase
    .slice(0, phrase.indexOf(word))
    .some(({ amount }) => amount && (force === 'never' || amount.min <= 0));
  const isMeasure = choiceOf(word.concept)?.kind === 'length' && wordsOf(clause).some(({ amount }) => amount);
  // "Don't put the JSON in a code block" bans the code block.
  const isBystander = force === 'never' && clause.objects.includes(phrase) && adjunctWords(clause).some(isSetting);
  // "Break up long replies" picks out some replies.
  const isAttribute = phrase[phrase.indexOf(word) + 1]?.pos === 'noun' && word.pos === 'adjective';
  const describes =
    clause.objects.includes(phrase) &&
    (isAttribute || (Object.hasOwn(ACTIONS, clause.action) && isOfWriting(word) && word.pos !== 'adverb'));
  const isQualified = force === 'never' && speaksOfExcess(wordsOf(clause));
  const isSelecting =
    describes &&
    !LIGHT_ACTIONS.has(clause.action) &&
    !PRESENTING_ACTIONS.has(clause.action) &&
    clause.action !== 'omit';
  return (
    isSetting(word) &&
    !hasOtherSense(word, phrase, clause) &&
    !(INSPECTING_ACTIONS.has(clause.action) && isOfWriting(word)) &&
    !isQualified &&
    !isSelecting &&
    !isLimited &&
    !isMeasure &&
    !isBystander
  );
}

/** "Four spaces" chooses spaces, and to read "in depth" is effort, not length. */
function inContext(word: Word, { action, force }: Clause): Word {
  if (word.amount?.dimension === 'space' && force === 'must') return standingFor('spaces', word);
  return word.text === 'in detail' && (action === 'search' || action === 'read') ? standingFor('thorough', word) : word;
}

export function settingsOf(clause: Clause): Setting[] {
  if (!canChoose(clause)) return [];
  const force = clause.action === 'omit' ? negate(clause.force) : clause.force;
  const adjuncts = clause.adjuncts
    .filter(({ role }) => role !== 'occasion' && role !== 'purpose')
    .map(({ words }) => words);
  const verb =
    clause.verb && !LIGHT_ACTIONS.has(clause.verb.action) && clause.verb.text !== 'table' ? [[clause.verb]] : [];
  const spaced = (word: Word) =>
    word.amount?.dimension === 'space' && force === 'must' ? standingFor('spaces', word) : word;
  const chosen = [...verb, ...clause.objects, ...adjuncts].flatMap((phrase) =>
    phrase
      .map((word) => inContext(word, clause))
      .filter((word) =>
        word.concept === 'spaces'
          ? force === 'must' || !phrase.some(({ amount }) => amount)
          : isChosen(word, phrase, clause, force),
      )
      .flatMap((word) => settingOf(clause, word, phrase, force)),
  );
  const lacking = clause.steps.filter(({ role }) => role === 'without' && force === 'must');
  const banned = lacking.flatMap(({ words }) =>
    words.filter(isSetting).flatMap((word) => settingOf(clause, word, words, 'never')),
  );
  return [
    ...chosen,
    ...banned,
    ...impliedAsking(clause, force),
    ...impliedEffort(clause),
    ...impliedStyle(clause, force),
  ];
}
