import { wordsOf } from '../parse/assemble.ts';
import type { AdjunctRole, Clause, Phrase, Predicate, Word } from '../parse/clause.ts';
import { choiceOf, lineageOf, wordSet } from '../vocabulary/lexicon.ts';
import { BACKGROUND, WHOLE_TEXTS } from '../vocabulary/kinds.ts';

export type Terms = readonly string[];

export function termsOf(words: Phrase): string[] {
  return [...new Set(words.flatMap(({ concept }) => concept || []))];
}

export function specific(terms: Terms): string[] {
  return terms.filter((term) => !BACKGROUND.has(term));
}

/** The words of the clause's prepositional phrases: of these roles, or of all. */
export function adjunctWords({ adjuncts }: Predicate, ...roles: AdjunctRole[]): Phrase {
  return adjuncts.filter(({ role }) => roles.length === 0 || roles.includes(role)).flatMap(({ words }) => words);
}

/** Whether the term is a quotation or code, which is compared as written. */
export function isQuotedTerm(term: string): boolean {
  return term.startsWith('"');
}

const SINGLING_OUT = wordSet('every each first');
const EXCESS = wordSet(
  'unnecessary needless excessive excessively overly too overuse heavy unexplained undefined gratuitous repeatedly',
);

/** A ban on too much of something allows some. */
export function speaksOfExcess(words: Phrase): boolean {
  return words.some(({ text }) => EXCESS.has(text));
}

const REPEATING = wordSet('already again also too 已 已经 再次 重复');

/** A ban on asking again allows asking once, and what is done again afterwards can be done before too. */
export function speaksOfRepeating(clause: Clause): boolean {
  return [...wordsOf(clause), ...clause.conditions.flat()].some(({ text }) => REPEATING.has(text));
}

/** Whether the term is one character of an unlisted Chinese word. */
export function isCharacter(term: string): boolean {
  return /^\p{sc=Han}$/u.test(term);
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

export function share(a: Terms, b: Terms): boolean {
  return a.some((term) => b.includes(term));
}

/** Words as their author wrote them, for a message. */
export function quoted(words: Phrase): string {
  const text = words.map(({ written }) => written).join(' ');
  return `“${text.replace(/ (?='s|,)|(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, '')}”`;
}

/** "Your response" may be the story or the email that another rule speaks of. "Replies" are one kind of text among others. */
export function namesReplies(clause: Predicate): boolean {
  const words = wordsOf(clause).filter((word) => word !== clause.verb);
  return words.some(
    ({ concept, text }, index) =>
      concept === 'reply' && (/s$|chat/.test(text) || SINGLING_OUT.has(words[index - 1]?.text ?? '')),
  );
}

/** Whether a statement is about all things of a kind ("Refunds are logged") and so can be a rule, or only about one. */
export function isGeneric({ subject, objects, isUniversal }: Predicate): boolean {
  const theme = subject.length > 0 ? subject : objects.flat();
  return (
    isUniversal || theme.some(({ text, value, pos }) => value === 'code' || (pos !== 'function' && /[^s]s$/.test(text)))
  );
}

export function isWholeText(subject: Terms): boolean {
  return subject.length > 0 && subject.every((term) => WHOLE_TEXTS.has(term));
}
