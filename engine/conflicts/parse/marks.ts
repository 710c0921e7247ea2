import { choiceOf, conceptByForm } from '../vocabulary/lexicon.ts';
import { markAmounts } from './amounts.ts';
import type { ValueType, Word } from './clause.ts';

const FIRST_MARK = 0xe000;
export const MARK = /[\ue000-\uf8ff]/;

const VALUE_PATTERNS: [ValueType, RegExp][] = [
  ['code', /`([^`]+)`/g],
  [
    'quotation',
    /"([^"]+)"|“([^”]+)”|「([^」]+)」|《([^》]+)》|(?<![\p{L}\p{N}])['‘](\S(?:.{0,80}?\S)??)['’](?![\p{L}\p{N}])/gu,
  ],
  [
    'address',
    /(https?:\/\/[^\s,，。)]*[\w/]|[\w.+-]{1,64}@[\w.-]+\w|(?<![\w#])[#@][a-z][\w-]+|\b[\w-]{1,63}\.(?:com|org|net|io|gov)\b)/gi,
  ],
  ['code', /(\b[a-z][a-z\d]*(?:_[a-z\d]+)+\b|(?<![\w/])\.?\/[\w./-]*\w|\{\{[^{}]+\}\}|<<[^<>]+>>|\[[^[\]]+\])/gi],
  ['address', /(\+?\b\d{2,4}(?:[ -]\d{3,4}){2,3}\b)/g],
  ['time', /\b(\d{1,2}(?::\d\d)?\s?[ap]\.?m\b|\d{1,2}:\d\d\b)/gi],
  [
    'name',
    /\b((?:tier|level|priority|version|python|node|java|sev|grade|phase|step|option|plan|class|zone|gate|room|net|port)[ -]\d[\d.]*\b|[a-z]+(?:-[a-z]+)+-\d+\b|[a-z]+\d+[a-z\d]*\b)/gi,
  ],
];

/** The concept of a value is its text, set apart from the concepts of ordinary words. */
export function valueConcept(text: string): string {
  return `"${text.toLowerCase().replace(/^[\s#]+|[\s.,!?:。，！？：]+$|\(\)$/g, '') || text}`;
}

/** Stands quotations, code and amounts in for single characters, so that the grammar does not look inside them. */
export class Marks {
  readonly #words: Word[] = [];

  #mark(word: Omit<Word, 'text' | 'pos' | 'action'>): string {
    this.#words.push({ ...word, text: word.written.toLowerCase(), pos: 'noun', action: '' });
    return ` ${String.fromCharCode(FIRST_MARK + this.#words.length - 1)} `;
  }

  markValues(text: string): string {
    return VALUE_PATTERNS.reduce(
      (marked, [value, pattern]) =>
        marked.replace(pattern, (whole: string, ...groups: unknown[]) => {
          const inner = groups.find((group) => typeof group === 'string') ?? whole;
          const written = inner.replace(new RegExp(MARK, 'g'), (mark) => this.wordFor(mark)?.written ?? '');
          const known = conceptByForm.get(written.toLowerCase());
          if (known && value === 'code' && choiceOf(known)) return this.#mark({ written, concept: known });
          return this.#mark({ written, concept: valueConcept(written), value });
        }),
      text,
    );
  }

  markAmounts(text: string): string {
    return markAmounts(text, (amount) => this.#mark({ written: amount.text, concept: '', amount }));
  }

  wordFor(token: string): Word | undefined {
    return this.#words[token.charCodeAt(0) - FIRST_MARK];
  }
}
