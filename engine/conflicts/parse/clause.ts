/** The values that an amount allows, in the base unit of its dimension. */
export interface Amount {
  min: number;
  max: number;
  /** A key of `UNITS`, the concept that is counted, or empty for a bare number. */
  dimension: string;
  /** No "at most", "over" or range was written. */
  isBare: boolean;
  /** Could pick out cases ("refunds over $50") instead of setting a bound. */
  canSelect: boolean;
  text: string;
}

/** Quoted text, code, or a proper name. Two values of one type can rival each other. */
export type ValueType = 'quotation' | 'code' | 'name' | 'address' | 'time' | 'day';

export interface Word {
  /** In lower case. */
  text: string;
  /** As written, for messages. */
  written: string;
  pos: 'noun' | 'verb' | 'adjective' | 'adverb' | 'function';
  /** The same for synonyms in either language. Empty for a word that says nothing about the topic. */
  concept: string;
  /** Its concept when read as a verb. */
  action: string;
  amount?: Amount;
  value?: ValueType;
}

export type Phrase = Word[];
export type Force = 'must' | 'never' | 'may' | 'neednt';
export type AdjunctRole = 'place' | 'recipient' | 'manner' | 'occasion' | 'per' | 'topic' | 'purpose';

/** Who must do what to what. A passive is folded into the active form. */
export interface Predicate {
  force: Force;
  /** An `order` is an imperative or has a modal. A `statement` is in the plain present. A `fragment` has no verb. */
  mood: 'order' | 'statement' | 'fragment';
  verb: Word | undefined;
  action: string;
  /** What the rule is about, when that is not the addressee: "Summaries must be short". */
  subject: Phrase;
  /** Each is a separate object of the action: "names, addresses or dates". */
  objects: Phrase[];
  adjuncts: { role: AdjunctRole; words: Phrase }[];
  isUniversal: boolean;
  isExclusive: boolean;
  /** "Usually", "by default": it gives way to any narrower rule. */
  isHedged: boolean;
}

export type StepRole = 'before' | 'after' | 'until' | 'without';

export interface Clause extends Predicate {
  conditions: Phrase[];
  /** Those of the conditions that follow "only". */
  onlyIf: Phrase[];
  exceptions: Phrase[];
  /** Other actions that this one is tied to. */
  steps: { role: StepRole; words: Phrase }[];
  /** It declares itself an exception to other rules. */
  overrides: boolean;
}

/** A part of a sentence, as each language's grammar cuts it. */
export type Segment =
  | { role: 'main'; predicate: Predicate; link?: 'and' | 'or' | 'then' }
  | { role: 'contrast'; predicate: Predicate; isReplacement: boolean }
  | { role: 'condition' | 'exception' | StepRole; words: Phrase; isLeading: boolean; isOnly?: boolean }
  | { role: 'examples'; items: Phrase[]; areIncluded: boolean }
  | { role: 'regardless' };

export function negate(force: Force): Force {
  return force === 'never' || force === 'neednt' ? 'must' : 'never';
}

export function functionWord(text: string): Word {
  return { text, written: text, pos: 'function', concept: '', action: '' };
}

export function conceptWord(concept: string): Word {
  return { text: concept, written: concept, pos: 'noun', concept, action: concept };
}

export function splitAt(words: Phrase, isBreak: (word: Word, index: number) => boolean): Phrase[] {
  const parts: Phrase[] = [[]];
  words.forEach((word, index) => (isBreak(word, index) ? parts.push([]) : parts.at(-1)?.push(word)));
  return parts.filter((part) => part.length > 0);
}
