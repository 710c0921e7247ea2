import type { Sentence } from '#runtime/formats/sentences.ts';
import * as chinese from '../vocabulary/chinese.ts';
import {
  CONDITION_LABEL,
  EXAMPLE_LABEL,
  EXCEPTION_NOTE,
  MISTAKES_LABEL,
  NEGATIVE_LABEL,
} from '../vocabulary/labels.ts';

/** A sentence with everything around it that changes its meaning. Equal passages read the same. */
export interface Passage {
  text: string;
  /** Headings, lead-ins and earlier sentences that may hold a condition. */
  scopes: string[];
  /** The sentence just before, whose opening condition carries over, or which an "it" points to. */
  previous: string;
  /** The sentence just after, if it declares an exception. */
  exception: string;
  isNegated: boolean;
}

/** Anything longer is data, not a rule. */
const MAX_RULE_LENGTH = 1000;
const FIRM_RULE = /^\W*(?:always|never|do not|don't)\b|\bmust\b|必须|不得|禁止|不要/i;
const CARRIES_CONDITION = /^\W*(?:if|when|whenever|for|in|on|once|during|如果|若|当|遇到|对于)/i;

/** "Card declined? Offer an invoice." */
export const POSED_CASE = /^(?!wh|how)([^,;?？]{1,60})[?？]$/i;
/** "Ask these questions: Where?" is a rule, though it ends as a question. */
const LISTED_QUESTION = /(?<=\bquestions): .*\?$/;
const REFERS_BACK = /^(?:\S+ ){1,4}(?:it|them)\b|^(?:only )?(?:then|afterwards|after that)\b/i;

export function stripEmphasis(text: string): string {
  return text.replace(/\*+|(?<!\w)_+|_+(?!\w)|[\ue000-\uf8ff]/g, '');
}

function labelOf(title: string): string {
  return stripEmphasis(title).replace(/^[^\p{L}❌]+|[\s:：>#]+$/gu, '');
}

const isExample = (label: string) => EXAMPLE_LABEL.test(label) || chinese.EXAMPLE.test(label);

/** Undefined for what is not a rule: code, tables, headings, questions and examples. */
export function passageOf(sentence: Sentence, before?: Sentence, after?: Sentence): Passage | undefined {
  const { kind } = sentence;
  const text = sentence.text.replace(LISTED_QUESTION, '');
  if (kind === 'code' || kind === 'table' || kind === 'heading' || text.length > MAX_RULE_LENGTH) return undefined;
  if (/[?？][*_]*$|^(?:\S+ ){0,2}\S+:[*_]*$/.test(text) && !/\p{sc=Han}.*[^？]$/u.test(text)) return undefined;
  const headings = sentence.headings.map(labelOf);
  const leadIns = sentence.leadIns.map(labelOf);
  const isAside = (label: string) => isExample(label) || MISTAKES_LABEL.test(label);
  if (leadIns.some(isAside) || sentence.headings.some((title) => /^<(?!\/).*example/i.test(title))) return undefined;
  if (headings.slice(-1).some(isAside) && !FIRM_RULE.test(text)) return undefined;
  const nearest = leadIns.at(-1) ?? (kind === 'item' ? headings.at(-1) : undefined) ?? '';
  const neighbour = (other: Sentence | undefined) => (other && other.text.length <= MAX_RULE_LENGTH ? other.text : '');
  return {
    text,
    scopes: [...headings.filter((heading) => CONDITION_LABEL.test(heading)), ...leadIns],
    previous:
      before?.block === sentence.block &&
      (CARRIES_CONDITION.test(before.text) || POSED_CASE.test(before.text) || REFERS_BACK.test(text))
        ? neighbour(before)
        : '',
    exception: after && after.block <= sentence.block + 1 && EXCEPTION_NOTE.test(after.text) ? neighbour(after) : '',
    isNegated: NEGATIVE_LABEL.test(nearest),
  };
}
