import { wordsOf } from '../parse/assemble.ts';
import type { Clause, Phrase, Word } from '../parse/clause.ts';
import { LIGHT_ACTIONS, PRESENTING_ACTIONS } from '../vocabulary/action-kinds.ts';
import { ACTIONS } from '../vocabulary/actions.ts';
import { LAYOUT_PARTS, LOOSE_ADJECTIVES } from '../vocabulary/choices.ts';
import { choiceOf, wordSet } from '../vocabulary/lexicon.ts';
import { adjunctWords, isSetting, isWholeText, speaksOfExcess, specific, termsOf } from './terms.ts';

/** What is checked or corrected is there already, in whatever form. */
const INSPECTING_ACTIONS = wordSet('flag verify read fix refuse ignore define detect monitor');
const QUESTION_WORDS = wordSet('what how why whether when');
const TOPIC_LINKS = wordSet('of about regarding');
/** "A French translation" is in French, which "a French restaurant" is not. */
const LANGUAGE_NOUNS = wordSet('translate version sentence paragraph idiom');
const ARTICLES = wordSet('a an the');
const isOfWriting = ({ concept }: Word) => ['format', 'tone', 'language'].includes(choiceOf(concept)?.kind ?? '');

/** Where a word that could be a setting stands. */
interface Use {
  word: Word;
  before: Phrase;
  after: Phrase;
  isObject: boolean;
  clause: Clause;
}

const describesNoun = ({ after: [next] }: Use) => next?.pos === 'noun' || next?.pos === 'adjective';

/** Reasons why such a word chooses nothing, each with a case of it. */
const OTHER_SENSES: Record<string, (use: Use) => boolean> = {
  'a research brief': (use) => {
    const { word, before, clause } = use;
    const isNoun =
      !describesNoun(use) &&
      before.some(({ text }) => ARTICLES.has(text)) &&
      clause.action !== 'keep' &&
      clause.action !== 'make';
    return word.text === 'briefs' || (word.text === 'brief' && (isNoun || word === clause.verb));
  },
  'prices are listed': ({ word, clause }) =>
    word === clause.verb && (word.concept === 'list' || word.concept === 'table'),
  'technical debt, a French restaurant': ({ word, after: [next], clause }) => {
    if (!LOOSE_ADJECTIVES.has(word.text) && choiceOf(word.concept)?.kind !== 'language') return false;
    const noun = next && !isSetting(next) ? specific(termsOf([next])) : [];
    return word === clause.verb || noun.some((term) => !isWholeText([term]) && !LANGUAGE_NOUNS.has(term));
  },
  'explain what YAML is': ({ word, before, clause }) =>
    clause.action === 'explain' &&
    choiceOf(word.concept)?.kind === 'format' &&
    before.some(({ text }) => QUESTION_WORDS.has(text)),
  'the history of formal logic': ({ before, after }) => {
    const link = before.findLastIndex(({ text }) => TOPIC_LINKS.has(text));
    return link > 0 && specific(termsOf(before.slice(0, link))).length > 0 && specific(termsOf(after)).length > 0;
  },
  'check the approved list': ({ word, before, after }) => {
    const isDefinite = before.findLast(({ text }) => ARTICLES.has(text))?.text === 'the';
    return LAYOUT_PARTS.has(word.concept) && isDefinite && !word.text.endsWith('s') && after.length === 0;
  },
  'the title of the poem': ({ word, before }) => word.concept === 'verse' && before.at(-1)?.text === 'the',
  'include a French version': ({ word, after: [next], clause }) =>
    choiceOf(word.concept)?.kind === 'language' &&
    next?.concept === 'version' &&
    clause.action === 'include' &&
    clause.force === 'must',
  'explain any jargon': ({ word, before, clause }) =>
    clause.action === 'explain' && isOfWriting(word) && before.at(-1)?.text === 'any',
  'flag messages in all caps': ({ word, clause }) => INSPECTING_ACTIONS.has(clause.action) && isOfWriting(word),
  'break up long replies, book a table': (use) => {
    const { word, clause } = use;
    const isProducing =
      LIGHT_ACTIONS.has(clause.action) || PRESENTING_ACTIONS.has(clause.action) || clause.action === 'omit';
    const isAttribute = word.pos === 'adjective' && use.after[0]?.pos === 'noun';
    const isHandled = Object.hasOwn(ACTIONS, clause.action) && isOfWriting(word) && word.pos !== 'adverb';
    return use.isObject && !isProducing && (isAttribute || isHandled);
  },
  'at most five bullets': ({ before, clause }) =>
    before.some(({ amount }) => amount && (clause.force === 'never' || amount.min <= 0)),
  'a page long': ({ word, clause }) =>
    choiceOf(word.concept)?.kind === 'length' && wordsOf(clause).some(({ amount }) => amount),
  'never put the JSON in a code block': ({ isObject, clause }) =>
    clause.force === 'never' && isObject && adjunctWords(clause).some(isSetting),
  'never put the whole answer in bold': ({ clause, isObject }) =>
    clause.force === 'never' &&
    !isObject &&
    clause.objects.flat().some(({ text }) => text === 'whole' || text === 'entire'),
  'never use tables with more than five columns': ({ clause, isObject, after }) =>
    clause.force === 'never' &&
    isObject &&
    [...after, ...adjunctWords(clause, 'manner')].some(
      ({ amount, text }) => amount ?? /^(?:that|which|than)$/.test(text),
    ),
  'avoid needless jargon': ({ clause }) => clause.force === 'never' && speaksOfExcess(wordsOf(clause)),
};

/** Whether this word of the phrase chooses a setting here. */
export function isChosen(word: Word, phrase: Phrase, clause: Clause): boolean {
  if (!isSetting(word)) return false;
  const at = phrase.findIndex(({ written }) => written === word.written);
  const use = {
    word,
    before: phrase.slice(0, at),
    after: phrase.slice(at + 1),
    isObject: clause.objects.includes(phrase),
    clause,
  };
  return !Object.values(OTHER_SENSES).some((applies) => applies(use));
}
