import type { Phrase, Word } from '../parse/clause.ts';
import { choiceOf, lineageOf } from '../vocabulary/lexicon.ts';
import { BACKGROUND, WHOLE_TEXTS } from '../vocabulary/things.ts';

export type Terms = readonly string[];

export function termsOf(words: Phrase): string[] {
  return [...new Set(words.flatMap(({ concept }) => concept || []))];
}

export function specific(terms: Terms): string[] {
  return terms.filter((term) => !BACKGROUND.has(term));
}

export function isSetting(word: Word): boolean {
  return choiceOf(word.concept) !== undefined;
}

export function withKinds(terms: Terms): Set<string> {
  return new Set(terms.flatMap(lineageOf));
}

/** Whether each of `wider` is among `terms`, or is what one of them is a kind of. */
export function within(wider: Terms, terms: Terms): boolean {
  return wider.every((term) => terms.some((other) => lineageOf(other).includes(term)));
}

/** Whether one names the same thing as the other, or a part of it. */
export function nested(a: Terms, b: Terms): boolean {
  return a.length > 0 && b.length > 0 && (within(a, b) || within(b, a));
}

/** Words as their author wrote them, for a message. */
export function quoted(words: Phrase): string {
  const text = words.map(({ written }) => written).join(' ');
  return `“${text.replace(/ (?='s|,)|(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, '')}”`;
}

/** "Your response" may be the story or the email that another rule speaks of. "Replies" are one kind of text among others. */
export function namesReplies(words: Phrase): boolean {
  return words.some(
    ({ concept, text }, index) =>
      concept === 'reply' && (/s$|chat/.test(text) || /^(?:every|each)$/.test(words[index - 1]?.text ?? '')),
  );
}

export function isWholeText(subject: Terms): boolean {
  return subject.length > 0 && subject.every((term) => WHOLE_TEXTS.has(term));
}
