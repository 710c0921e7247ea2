import { ADDRESSEES, DETERMINERS, HEDGES, MODALS, NEGATORS, PREPOSITIONS } from '../vocabulary/english.ts';
import { actionByForm, choiceOf, wordSet } from '../vocabulary/lexicon.ts';
import type { AdjunctRole, Phrase, Word } from './clause.ts';
import { isUnknownWord, verbLemma } from './english-words.ts';

const PREVERBS =
  wordSet(`please always only also just simply then first do does so but and now still instead ever even ,
  otherwise however afterwards finally next need-not`);
const RELATIVES = wordSet('that which who whom whose what how why you we they i');
const SPEAKERS = wordSet('we you i');
/** After a word that could be an order, these show it to be a subject: "Request involves a minor". */
const DESCRIBING = wordSet('involves contains includes concerns relates exceeds seems follows uses');
const AUXILIARIES = wordSet('is are am does do need-not');
const FIRM_MODALS = wordSet('must should shall');
/** The tagger often takes these for nouns: "Headings use title case". */
const COMMON_FINITE = wordSet(`use uses need needs require requires go goes belong belongs get gets take takes include
  includes contain contains start starts end ends has have appear appears come comes`);
/** What can follow a noun inside its phrase, and so does not show that the word before is a verb. */
const NOUN_LINKS = wordSet("of for and or 's");
const VERB_PREFIXES = wordSet('take cut double auto re cross force spot fact');
const VERB_ENDING = /^[a-z]{4,}(?:ize|ify|(?:al|ic|ar|or|it|an|th|as|og|im)ise)$/;
const INSTRUCTION_SIGNS = wordSet('never always do avoid please need-not just then');
export const COORDINATORS = wordSet(', and or nor');

export function roleOf({ text }: Word): AdjunctRole | undefined {
  return (Object.keys(PREPOSITIONS) as (keyof typeof PREPOSITIONS)[]).find((role) => PREPOSITIONS[role].has(text));
}

/** A word that can stand between the start of an order and its verb. */
export function isPreverb({ text, pos }: Word): boolean {
  if (text === 'no' || text === 'nothing' || text === 'prefer') return false;
  const isAdverb = text.endsWith('ly') && !actionByForm.has(text) && pos === 'adverb';
  return PREVERBS.has(text) || NEGATORS.has(text) || HEDGES.has(text) || isAdverb;
}

const isPlural = ({ text }: Word) => /[^su]s$/.test(text) || text === 'people';

export function isBaseVerb(word: Word | undefined): boolean {
  if (!word || word.amount || word.value === 'code' || word.value === 'quotation') return false;
  if (word.pos === 'function') return word.text === 'be' || word.text === 'prefer';
  const [first = ''] = word.text.split(/[ -]/);
  if (first !== word.text && (actionByForm.has(word.text.replace('-', ' ')) || VERB_PREFIXES.has(first))) return true;
  if (VERB_ENDING.test(word.text)) return true;
  return verbLemma(word.text) === word.text && !/(?<![su])s$|.{3}ing$/.test(word.text);
}

/** A word that the tagger cannot vouch for is still a verb if it opens the clause and takes an object. */
export function actsAsVerb(word: Word | undefined, next: Word | undefined): boolean {
  if (!word || !next || word.pos === 'function' || !/^[a-z-]+(?<!s|ed|ly)$/.test(word.text)) return false;
  if (word.value === 'code' || word.value === 'quotation') return false;
  if (choiceOf(word.concept)) return next.text === 'the' || next.text === 'every' || next.text === 'all';
  return (DETERMINERS.has(next.text) && next.text !== 'that') || (isUnknownWord(word.text) && next.pos !== 'function');
}

export function isGerund(word: Word | undefined): boolean {
  const [first = ''] = word?.text.split(' ') ?? [];
  return /\w{2}ing$/.test(first) && verbLemma(first) !== null;
}

export function isParticiple(word: Word | undefined): boolean {
  if (!word || isGerund(word) || choiceOf(word.concept) || word.value) return false;
  return (
    word.pos === 'verb' ||
    /^[\w-]+ed\b/.test(word.text) ||
    /\w{2}(?:sold|written|taken|given|held|built)$/.test(word.text)
  );
}

const isAuxiliary = ({ text }: Word) => MODALS.has(text) || AUXILIARIES.has(text);

function isImperative(words: Phrase, start: number): boolean {
  const [first, second] = words.slice(start);
  if (!first || !isBaseVerb(first)) return false;
  if (first.pos === 'function' || words.slice(0, start).some(({ text }) => NEGATORS.has(text))) return true;
  // A verb followed by a determiner, pronoun or preposition is an imperative, whatever comes later.
  return second?.pos === 'function' && !isAuxiliary(second) && !NOUN_LINKS.has(second.text);
}

/** Where the tagger saw only nouns, agreement shows the verb: "Links clutter the page", "Each report links to it". */
function pivotByAgreement(words: Phrase, start: number): number {
  return words.findIndex((word, index) => {
    const [previous, next] = [words[index - 1], words[index + 1]];
    if (index <= start || !previous || !next || previous.pos === 'function' || word.pos === 'function') return false;
    if (isPlural(previous)) return isBaseVerb(word);
    const isSingularSubject = DETERMINERS.has(words[start]?.text ?? '') && index > start + 1;
    return isSingularSubject && isPlural(word) && next.pos === 'function' && actionByForm.has(word.text.slice(0, -1));
  });
}

/** The modal, copula or present-tense verb of a clause that has a subject; otherwise -1. */
export function pivotOf(words: Phrase): number {
  const start = words.findIndex((word) => !isPreverb(word));
  const first = words[start];
  if (!first || roleOf(first) || isImperative(words, start)) return -1;
  if (SPEAKERS.has(first.text) && words.length > start + 1) return start + 1;
  const opensWithVerb = isBaseVerb(first) || actsAsVerb(first, words[start + 1]);
  const firmModal = words.findIndex(({ text }) => FIRM_MODALS.has(text));
  let isInRelative = false;
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1];
    if (index <= start || !previous) continue;
    const followsNoun = previous.pos === 'noun' || previous.pos === 'verb';
    const isCommon = COMMON_FINITE.has(word.text) && followsNoun && index < words.length - 1;
    const isVerb = isAuxiliary(word) || isCommon || (word.pos === 'verb' && !/^\w+(?:ing|ed)\b/.test(word.text));
    if (RELATIVES.has(word.text)) isInRelative = true;
    else if (!isVerb || previous.text === 'to' || (DETERMINERS.has(previous.text) && !isAuxiliary(word))) continue;
    else if (isInRelative) isInRelative = false;
    else if (isAuxiliary(word)) return index;
    else if (words.slice(index + 1, index + 3).some(isAuxiliary) || MODALS.has(previous.text)) continue;
    else if (
      !opensWithVerb ||
      (index === start + 1 && DESCRIBING.has(word.text)) ||
      word.action === 'require' ||
      (isCommon && index > start + 1 && isPlural(previous))
    )
      return Math.max(firmModal, index);
  }
  return opensWithVerb || isGerund(first) || first.text === 'no' ? -1 : pivotByAgreement(words, start);
}

/** Whether a new instruction starts here, as opposed to one more item of a list. */
export function startsInstruction(words: Phrase, isLikely: boolean): boolean {
  const start = Math.max(
    0,
    words.findIndex((word) => !isPreverb(word) || word.text === ','),
  );
  const [verb, next] = words.slice(start);
  if (words.slice(0, start).some(({ text }) => INSTRUCTION_SIGNS.has(text))) return true;
  if (ADDRESSEES.has(verb?.text ?? '') && verb?.text !== 'staff') return true;
  if (!verb || !isBaseVerb(verb)) return false;
  if (isLikely || verb.pos === 'verb' || verb.text === 'be') return true;
  if (!next || COORDINATORS.has(next.text)) return false;
  const takesObject =
    DETERMINERS.has(next.text) || next.text === 'it' || next.text === 'them' || next.amount || next.value;
  return Boolean(takesObject) || (actionByForm.has(verb.text) && next.pos !== 'function');
}
