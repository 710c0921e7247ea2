import type { Phrase, Word } from '../parse/clause.ts';
import { valueConcept } from '../parse/marks.ts';
import { BACKGROUND, PEOPLE, WRAPPER_NOUNS } from '../vocabulary/kinds.ts';
import { conceptByForm, wordSet } from '../vocabulary/lexicon.ts';
import { isCharacter, termsOf } from './terms.ts';

const AFTER_HEAD = wordSet('that which who you we they of about');
export const ADVERBS = wordSet('automatically immediately');
const TOOL_NAME = /^"[a-z][\w.-]*_[\w.-]*$/;
/** What a tool's name says it does. */
const TOOL_PARTS = new Map(Object.entries({ web: 'web', browse: 'web', internet: 'web', search: 'search' }));
const MAX_QUOTED_WORDS = 12;

/** What a quotation shows by its characters. */
const SIGNS = Object.entries({
  comma: /[,，]./,
  exclamation: /[!！]/,
  question: /[?？]/,
  questionmark: /[?？]/,
  emoji: /\p{Extended_Pictographic}/u,
  apologize: /sorry|apolog|抱歉|对不起/,
  thank: /thank|谢谢|感谢/,
  greet: /^(?:hello|hi|hey|dear|good morning)\b|您好|你好/,
  contraction: /\w['’](?:t|re|ll|ve|m)\b/,
});

export function headOf(phrase: Phrase): string | undefined {
  const end = phrase.findIndex(
    (word, index) => AFTER_HEAD.has(word.text) && termsOf(phrase.slice(0, index)).length > 0,
  );
  const words = (end < 0 ? phrase : phrase.slice(0, end)).filter(({ concept }) => concept && !BACKGROUND.has(concept));
  const quoted = words.find(({ value }) => value === 'code' || value === 'quotation');
  // The tagger takes some nouns for verbs, and an unlisted Chinese word is only characters.
  const nouns = words.filter(
    ({ pos, text, concept }) =>
      (pos === 'noun' || (pos === 'verb' && !/(?:ed|ing)$|\p{sc=Han}/u.test(text))) && !WRAPPER_NOUNS.has(concept),
  );
  const noun = nouns.findLast(({ concept }) => !isCharacter(concept)) ?? nouns.at(-1);
  return (quoted ?? noun ?? words.at(-1))?.concept;
}

/** A demanded quotation brings its words, letters and punctuation with it. */
export function contentsOf({ value, text, concept }: Word): string[] {
  if (value === 'code' && TOOL_NAME.test(concept))
    return ['tool', ...text.split(/[_.]/).flatMap((part) => TOOL_PARTS.get(part) ?? [])];
  if (value === 'address') return text.startsWith('#') ? ['hashtag'] : text.includes('@') ? [] : ['link'];
  if (value === 'name') return [valueConcept(text)];
  if (value !== 'quotation' || text.startsWith('letter ')) return [];
  const isChinese = /\p{sc=Han}/u.test(text);
  const words = text.match(/\p{sc=Han}|[\p{L}']+/gu)?.slice(0, MAX_QUOTED_WORDS) ?? [];
  const runs = words.flatMap((_word, start) =>
    [1, 2, 3, 4].map((length) => valueConcept(words.slice(start, start + length).join(isChinese ? '' : ' '))),
  );
  const letters = [...new Set(text.match(/[a-z]/g))].map((letter) => valueConcept(`letter ${letter}`));
  const signs = SIGNS.filter(([, pattern]) => pattern.test(text)).map(([sign]) => sign);
  return [...runs, ...letters, ...signs, ...(words.length === 1 ? [conceptByForm.get(text) ?? text] : [])];
}

/** Leaves out adverbs, whose thing it is, and the "name" of "the name Zephyr". */
export function withoutIncidentals(object: Phrase): Phrase {
  return object.filter(({ concept }, index) => {
    const next = object[index + 1];
    const isOwner = PEOPLE.has(concept) && next?.text === "'s";
    return !ADVERBS.has(concept) && !isOwner && !(WRAPPER_NOUNS.has(concept) && next?.value);
  });
}
