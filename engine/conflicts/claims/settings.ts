import { wordsOf } from '../parse/assemble.ts';
import { type Clause, conceptWord, type Force, negate, type Phrase, type Word } from '../parse/clause.ts';
import { LIGHT_ACTIONS, PRESENTING_ACTIONS } from '../vocabulary/action-kinds.ts';
import { ACTIONS } from '../vocabulary/actions.ts';
import { type Choice, LAYOUT_PARTS } from '../vocabulary/choices.ts';
import { choiceOf, wordSet } from '../vocabulary/lexicon.ts';
import type { Claim } from './claim.ts';
import { isChosen } from './senses.ts';
import { situationOf } from './situation.ts';
import {
  adjunctWords,
  isGeneric,
  isSetting,
  isWholeText,
  namesReplies,
  speaksOfRepeating,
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
  /** "Both Welsh and English" is not met by one of them. */
  needsAll: boolean;
  /** "Include a table" leaves room for a list beside it. */
  isPartial: boolean;
  isExclusive: boolean;
}

/** Verbs that only say that something is told, looked into or shown, whatever the setting is then applied to. */
const PLAIN_ACTIONS = wordSet('ask convert omit sort');
/** Nobody sees these, so their language and format are not the reply's. */
const UNSEEN_ACTIONS = wordSet('think search read');
const ADDING_ACTIONS = wordSet('include use start end');
const AIMING = /^(?:aim|pitch|tailor|target|assume|gear|write|intended|suit|面向|针对)/;
const PICKING = wordSet('pick choose select proceed default go');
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
    (other) =>
      !isSetting(other) ||
      (clause.subject.includes(other) && choiceOf(other.concept)?.kind === 'format') ||
      (LAYOUT_PARTS.has(other.concept) && choiceOf(other.concept) !== choice),
  );
  const things = specific(termsOf(about));
  const isListedVerb = Object.hasOwn(ACTIONS, clause.action);
  const isPlain =
    [LIGHT_ACTIONS, PRESENTING_ACTIONS, PLAIN_ACTIONS].some((actions) => actions.has(clause.action)) ||
    word === clause.verb ||
    word.written === clause.verb?.written ||
    (!isListedVerb && (things.length > 0 || choice.kind === 'tone')) ||
    choice.kind === 'tool' ||
    (choice.kind === 'effort' && clause.action === 'verify') ||
    (UNSEEN_ACTIONS.has(clause.action) && choice.kind !== 'language' && choice.kind !== 'format');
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
        namesReplies(clause) || (clause.action === 'answer' && !isWholeText(things) && clause.objects.length > 0),
      isPlain,
      alternatives: termsOf(wordsOf(clause).filter((other) => other !== word && isSetting(other))),
      needsAll: wordsOf(clause).some(({ text }) => text === 'both'),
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
  if (clause.verb?.action !== 'ask' || speaksOfRepeating(clause) || termsOf(wordsOf(clause)).includes('clarify'))
    return [];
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
    const adjuncts = clause.adjuncts.filter(({ words }) => !words.includes(word) && !isOneParagraph);
    return settingOf({ ...bare, objects: about, adjuncts }, standingFor(concept, word), [], force);
  });
}

function canChoose(clause: Clause): boolean {
  if (clause.force === 'never' && clause.steps.some(({ role }) => role !== 'after')) return false;
  if (clause.action === 'omit')
    return clause.objects.every((object) => termsOf(object).length === 1 && object.some(isSetting));
  const isAboutUser =
    (clause.subject.findLast(({ pos }) => pos !== 'verb') ?? clause.subject.at(-1))?.concept === 'user';
  if (isAboutUser && (clause.mood === 'statement' || clause.force === 'may')) return false;
  if (clause.mood === 'statement' && clause.isHedged) return false;
  if (clause.mood === 'statement')
    return clause.subject.length === 0
      ? isGeneric(clause) || adjunctWords(clause).some(isSetting)
      : clause.isUniversal || clause.action === 'be' || clause.action === 'use' || clause.action === 'write';
  if (clause.mood === 'order') return true;
  if (clause.subject.length > 0) return false;
  // A fragment is a rule if it holds nothing else ("Plain text only") or ends in its setting ("Dates in UTC").
  const last = clause.adjuncts.at(-1)?.words.filter(({ concept }) => concept) ?? [];
  const holdsOnlySettings = specific(termsOf(wordsOf(clause).filter((word) => !isSetting(word)))).length === 0;
  return holdsOnlySettings || (clause.adjuncts.length === 1 && last.length === 1 && last.every(isSetting));
}

/** "Four spaces" chooses spaces, and to read "in depth" is effort, not length. */
function inContext(word: Word, { action, force }: Clause): Word {
  if (word.amount?.dimension === 'space' && force === 'must') return standingFor('spaces', word);
  return /^(?:in detail|at length)$/.test(word.text) && UNSEEN_ACTIONS.has(action)
    ? standingFor('thorough', word)
    : word;
}

export function settingsOf(clause: Clause): Setting[] {
  if (!canChoose(clause)) return [];
  const force = clause.action === 'omit' ? negate(clause.force) : clause.force;
  const adjuncts = clause.adjuncts
    .filter(({ role }) => role !== 'occasion' && role !== 'purpose')
    .map(({ words }) => words);
  const verb = clause.verb && !LIGHT_ACTIONS.has(clause.verb.action) ? [[clause.verb]] : [];
  const chosen = [...verb, ...clause.objects, ...adjuncts].flatMap((phrase) =>
    phrase
      .map((word) => inContext(word, clause))
      .filter((word) => isChosen(word, phrase, clause))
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
