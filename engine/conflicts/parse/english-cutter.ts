import { LIGHT_ACTIONS } from '../vocabulary/action-kinds.ts';
import { MODALS, NEGATORS, OPENERS } from '../vocabulary/english.ts';
import { choiceOf, wordSet } from '../vocabulary/lexicon.ts';
import type { Phrase, Word } from './clause.ts';
import { isGerund, pivotOf, roleOf, startsInstruction } from './english-verbs.ts';

type Role = keyof typeof OPENERS | 'main';
type Link = 'and' | 'or' | 'then';

interface Part {
  role: Role;
  words: Phrase;
  link?: Link;
  opener?: string;
  isOnly?: boolean;
}

const OPENER_ROLES = new Map(
  Object.entries(OPENERS).flatMap(([role, words]) => [...words].map((word) => [word, role as Role])),
);
const LINKS = new Map<string, Link>([
  ['and', 'and'],
  ['but', 'and'],
  ['so', 'and'],
  ['or', 'or'],
  ['nor', 'or'],
  ['then', 'then'],
]);
/** After these, "if", "when" and "where" open what is asked or said, not a condition. */
const TAKES_QUESTION =
  /^(?:ask|check|see|explain|say|confirm|know|state|verify|determine|note|estimate|predict|promise)$/;

const ASIDE_OPENERS = wordSet('which as like whether however each');
const SUBJECT_PRONOUNS = wordSet('it they this that we');
export const LATER = /^(?:afterwards?|later|second|last|follows)$/;

function untilBreak(words: Phrase): Phrase {
  const end = words.findIndex(({ text }) => text === ',' || OPENER_ROLES.has(text));
  return end < 0 ? words : words.slice(0, end);
}

function hasOwnSubject(words: Phrase): boolean {
  const clause = untilBreak(words);
  const pivot = clause[pivotOf(clause)];
  return pivot !== undefined && (pivot.pos === 'function' || pivot.action === 'require');
}

/** "…, keeping it short" goes on with the order, where "…, saving time" only gives its reason. */
const continuesOrder = (word: Word | undefined) =>
  word?.text !== 'using' &&
  (LIGHT_ACTIONS.has(word?.action ?? '') || word?.action === 'start' || word?.action === 'end');

const isAuxiliary = (word: Word | undefined) =>
  MODALS.has(word?.text ?? '') || word?.text === 'is' || word?.text === 'are';
const isComplete = (words: Phrase) => startsInstruction(words, true) || pivotOf(words) > 0 || words[0]?.text === 'no';

/** Cuts one statement at its conjunctions and commas. */
export class Cutter {
  readonly parts: Part[] = [];
  #current: Part;

  constructor(words: Phrase) {
    const first = words[0];
    const isFronted =
      first !== undefined &&
      roleOf(first) !== undefined &&
      !words.every((word) => !isComplete([word]) && word.text !== ',');
    this.#current = this.#open(isFronted ? 'condition' : 'main');
    words.forEach((word, index) => this.#take(word, words.slice(index + 1)));
  }

  #open(role: Role, fields: Partial<Part> = {}): Part {
    this.#current = { role, words: [], ...fields };
    this.parts.push(this.#current);
    return this.#current;
  }

  get #main(): Part | undefined {
    return this.parts.findLast(
      ({ role, words }) =>
        role === 'main' && words.some(({ text }) => !/^(?:only|but|and|however|also|please)$/.test(text)),
    );
  }

  #take(word: Word, rest: Phrase): void {
    const { text } = word;
    const { role, words } = this.#current;
    const previous = words.at(-1);
    const opened = OPENER_ROLES.get(text);
    const isQuestion =
      opened === 'condition' &&
      TAKES_QUESTION.test(previous?.text ?? '') &&
      !/^(?:unclear)$/.test(rest[0]?.concept ?? '') &&
      rest.length > 3 &&
      (text !== 'when' || rest.some((later) => later.text === 'will'));
    const isTimeSpan = role === 'main' && (opened === 'after' || opened === 'before') && rest[0]?.amount !== undefined;
    // In "except when…" and "except before…", the second word belongs to the exception.
    const isInException = role === 'exception' && words.length === 0;
    if (opened && !isInException && !isQuestion && !isTimeSpan && !(role === 'aside' && opened !== 'exception')) {
      const isOnly =
        previous?.text === 'only' || (role === 'main' && words.slice(0, 3).some((early) => early.text === 'only'));
      this.#open(opened, { opener: text, isOnly });
    } else if (role === 'examples' && isAuxiliary(word) && this.#main && pivotOf(this.#main.words) < 0) {
      // "Words such as these are banned" goes back to its subject.
      this.#current = this.#main;
      this.#current.words.push(word);
    } else if (text === ',') {
      this.#takeComma(word, rest);
    } else if (role === 'main' && LINKS.has(text) && isAuxiliary(rest[0]) && pivotOf(words) > 0) {
      this.#open('main', { link: 'and', words: words.slice(0, pivotOf(words)) });
    } else if (LINKS.has(text) && this.#opensClause(text, rest)) {
      this.#open('main', { link: this.#current.link === 'then' && words.length === 0 ? 'then' : LINKS.get(text) });
    } else if (text === 'so' || (text === 'as' && !rest[0]?.value && SUBJECT_PRONOUNS.has(rest[0]?.text ?? ''))) {
      this.#open('aside');
    } else if (
      role === 'main' &&
      /^(?:and|but|with)$/.test(text) &&
      /^(?:not|no)$/.test(rest[0]?.text ?? '') &&
      words.length > 0
    ) {
      this.#open('contrast');
    } else if (role !== 'main' && !this.#main && words.length > 0 && this.#opensMainWithoutComma(word, rest)) {
      this.#open('main').words.push(word);
    } else {
      words.push(word);
    }
  }

  #opensMainWithoutComma(word: Word, rest: Phrase): boolean {
    if (rest.some(({ text }) => text === ',')) return false;
    if (/^(?:always|never|please)$/.test(word.text)) return true;
    if (word.text === 'do')
      return rest[0]?.text === 'not' && !/^(?:you|they|we)$/.test(this.#current.words.at(-1)?.text ?? '');
    if (word.text === 'you') return MODALS.has(rest[0]?.text ?? '');
    return (
      this.#current.words.some(({ concept }) => concept) &&
      /^(?:use|ask|be|keep|reply|respond|answer|give|include|write)$/.test(word.text) &&
      !/^(?:to|they|you|not|users|customers)$/.test(this.#current.words.at(-1)?.text ?? '')
    );
  }

  #opensClause(conjunction: string, rest: Phrase): boolean {
    const { role, words } = this.#current;
    if (conjunction === 'then' || (role === 'main' && words.length === 0)) return true;
    if (
      conjunction === 'so' &&
      role !== 'condition' &&
      (rest[0]?.text === 'no' || words.every(({ concept }) => !concept))
    )
      return true;
    if (role !== 'main' && !this.#main) return false;
    if (rest[0]?.value === 'quotation' && !hasOwnSubject(rest)) return false;
    if (role === 'main' && conjunction !== 'so' && !isComplete(words)) return false;
    if ((role === 'without' || role === 'examples') && conjunction === 'or') return false;
    if (words.findLast(({ text }) => text !== ',')?.text === 'first' && LATER.test(rest.at(-1)?.text ?? ''))
      return true;
    return (
      startsInstruction(rest, conjunction === 'so' || conjunction === 'but') ||
      (conjunction !== 'or' &&
        hasOwnSubject(rest) &&
        (conjunction !== 'so' || rest.some(({ text }) => text === 'must' || text === 'should')))
    );
  }

  #takeComma(comma: Word, rest: Phrase): void {
    const { role, words } = this.#current;
    const next = rest[0]?.text ?? '';
    const main = this.#main;
    if (words.length === 0 || LINKS.has(next) || (OPENER_ROLES.has(next) && main)) return;
    if (role !== 'main' && !main) {
      if (
        startsInstruction(rest, true) ||
        hasOwnSubject(rest) ||
        !rest.some(({ text }) => text === ',') ||
        OPENER_ROLES.has(next)
      )
        this.#open('main');
      else words.push(comma);
    } else if (role !== 'main' && main && !isComplete(main.words)) {
      if (isAuxiliary(rest[0]) || rest[0]?.pos === 'verb') this.#current = main;
    } else if (/^(?:not|no)$/.test(next) || (next === 'never' && !startsInstruction(rest.slice(1), true))) {
      this.#open('contrast');
    } else if (startsInstruction(rest, false) || (isComplete(main?.words ?? []) && hasOwnSubject(rest))) {
      this.#open('main', { link: rest.some(({ text }) => text === 'or') ? 'or' : 'and' });
    } else if (isGerund(rest[0]) && continuesOrder(rest[0]) && !main?.words.some(({ text }) => NEGATORS.has(text))) {
      this.#open('main', { link: 'and' });
    } else if (
      (ASIDE_OPENERS.has(next) && !choiceOf(rest[1]?.concept ?? '')) ||
      (/ing$/.test(next) && next !== 'using' && rest[0]?.pos === 'verb')
    ) {
      this.#open('aside');
    } else {
      words.push(comma);
    }
  }
}
