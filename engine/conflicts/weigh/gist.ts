import type { Clause, Phrase, Word } from '../parse/clause.ts';
import { stem } from '../parse/english-words.ts';
import { contentsOf } from '../claims/objects.ts';
import { isCharacter, isSetting } from '../claims/terms.ts';
import { LIGHT_ACTIONS, OPPOSITE_ACTIONS } from '../vocabulary/action-kinds.ts';
import { BACKGROUND, MEASURES } from '../vocabulary/kinds.ts';
import { lineageOf } from '../vocabulary/lexicon.ts';

/** `case` says when a rule applies, and `step` is another action that it is tied to. */
type Role = 'verb' | 'thing' | 'manner' | 'recipient' | 'case' | 'step' | 'exception';

/** A word of a clause that means something, and what the clause wants of it. */
export interface Term {
  word: Word;
  role: Role;
  wish: 'wanted' | 'unwanted' | 'neither';
  /** Two terms are alike if one's `keys` hold one of the other's `names`. */
  names: string[];
  keys: string[];
  /** Its neighbours in a noun phrase. */
  before?: Term;
  after?: Term;
}

const ROLES = {
  place: 'case',
  occasion: 'case',
  purpose: 'case',
  recipient: 'recipient',
  per: 'manner',
  topic: 'thing',
  manner: 'manner',
} as const;

/** "Auditor" is like "audit", and "late-rent" like "rent", though their concepts differ. */
function rootsOf({ text, value }: Word): string[] {
  // "Question mark" is no kind of mark, and a Chinese quotation is not its characters.
  if (value ? /\p{sc=Han}{2}/u.test(text) : text.includes(' ')) return [];
  const parts = text.match(/[a-z]{3,}|\p{sc=Han}/gu) ?? [];
  return parts
    .map((part) => stem(part).replace(/(?<=....)(?:or|er)$/, ''))
    .map((root) => (isCharacter(root) ? root : `~${root}`));
}

function termsIn(words: Phrase, role: Role, wish: Term['wish']): Term[] {
  const terms: Term[] = [];
  let before: Term | undefined;
  for (const word of words) {
    if (!word.concept || word.amount) {
      if (word.text !== '的' && word.text !== "'s") before = undefined;
      continue;
    }
    const roots = word.concept.startsWith('!') ? [] : rootsOf(word);
    // A phrase or a tool's name holds its words, but is not the same as another that shares one.
    const isWhole = word.value === 'code' || (word.value === 'quotation' && word.text.includes(' '));
    const keys = [...lineageOf(word.concept), ...roots, ...(word.value ? contentsOf(word) : [])];
    const term: Term = { word, role, wish, names: [word.concept, ...(isWhole ? [] : roots)], keys, before };
    if (before) before.after = term;
    terms.push((before = term));
  }
  return terms;
}

export function isBan({ force, action }: Clause): boolean {
  return (force === 'never' || force === 'neednt') !== OPPOSITE_ACTIONS.has(action);
}

/** The clause as a bag of terms, which holds up where its grammar was misread. */
export function gistOf(clause: Clause): Term[] {
  const [own, opposite] = isBan(clause) ? (['unwanted', 'wanted'] as const) : (['wanted', 'unwanted'] as const);
  // "Never ship before payment" bans nothing outright, and wants the payment.
  const isGated = isBan(clause) && (clause.steps.some(({ role }) => role !== 'after') || clause.exceptions.length > 0);
  const wish = isGated ? 'neither' : own;
  const { verb, action } = clause;
  const isTelling = verb && !LIGHT_ACTIONS.has(action) && !OPPOSITE_ACTIONS.has(action);
  return [
    ...termsIn(clause.subject, 'thing', wish),
    ...termsIn(isTelling ? [{ ...verb, concept: isSetting(verb) ? verb.concept : action }] : [], 'verb', wish),
    ...clause.objects.flatMap((object) => termsIn(object, 'thing', wish)),
    ...clause.adjuncts.flatMap(({ role, words }) => termsIn(words, ROLES[role], wish)),
    ...clause.conditions.flatMap((words) =>
      termsIn(words, 'case', clause.onlyIf.includes(words) ? 'wanted' : 'neither'),
    ),
    ...clause.steps.flatMap(({ role, words }) =>
      termsIn(words, 'step', role === 'without' ? opposite : isGated || role !== 'before' ? 'wanted' : 'neither'),
    ),
    ...clause.exceptions.flatMap((words) => termsIn(words, 'exception', isGated ? 'wanted' : 'neither')),
  ];
}

/** Whether the term says what a rule is about, rather than how or for whom in general. */
export function isTopical({ word, role }: Term): boolean {
  return role !== 'exception' && !BACKGROUND.has(word.concept) && !MEASURES.has(word.concept) && !isSetting(word);
}

/** Whether `narrow` is the same as `wide`, a kind of it, or a phrase that holds it. */
export function covers(wide: Term, narrow: Term): boolean {
  return wide.names.some((name) => narrow.keys.includes(name));
}

export function areAlike(a: Term, b: Term): boolean {
  return covers(a, b) || covers(b, a);
}

export function isAmong(term: Term, others: Term[]): boolean {
  return others.some((other) => areAlike(term, other));
}

/** In words. One character of an unlisted Chinese word is half of one. */
export function sizeOf(terms: Term[]): number {
  const concepts = new Set(terms.map(({ word }) => word.concept));
  return [...concepts].reduce((size, concept) => size + (isCharacter(concept) ? 0.5 : 1), 0);
}
