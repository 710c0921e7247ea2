import * as chinese from '../vocabulary/chinese.ts';
import {
  BARE_NO,
  BARE_YES,
  EXAMPLE_LABEL,
  NEGATIVE_LABEL,
  NEUTRAL_LABEL,
  OPENS_WITH_FIGURE,
  OVERRIDE,
  RULE_BEFORE_COLON,
} from '../vocabulary/labels.ts';
import { assemble, type Frame, leadingConditions, wordsOf } from './assemble.ts';
import { chineseSegments } from './chinese-segments.ts';
import type { Clause, Phrase, Segment } from './clause.ts';
import { englishSegments } from './english-segments.ts';
import { quoteKeywords } from './keywords.ts';
import { Marks } from './marks.ts';
import { type Passage, POSED_CASE, stripEmphasis } from './passages.ts';

const LABEL = /^([^:："“`,，]{1,48})[:：](?:\s+|(?=\P{ASCII}))(.+)$/su;
const MAX_LABEL_WORDS = 4;
const MAX_FIGURE_LENGTH = 40;

function isChinese(text: string): boolean {
  const unquoted = text.replace(/`[^`]*`|"[^"]*"|“[^”]*”/g, '');
  return (unquoted.match(/\p{sc=Han}/gu)?.length ?? 0) > (unquoted.match(/[a-z]+/gi)?.length ?? 0);
}

function statementsOf(text: string, isInChinese = isChinese(text)): Segment[][] {
  const plain = stripEmphasis(text)
    .replace(/\[([^[\]]+)\]\([^()]*\)/g, '$1')
    .replace(/\s+/g, ' ');
  return (isInChinese ? chineseSegments : englishSegments)(plain, new Marks());
}

function allWords(text: string): Phrase {
  return statementsOf(text)
    .flat()
    .flatMap((segment) =>
      'predicate' in segment ? wordsOf(segment.predicate) : 'words' in segment ? segment.words : [],
    );
}

/** A title's opening condition, or else its topic: "Email replies" narrows what is under it as "When emailing" does. */
function scopeOf(title: string): Phrase[] {
  if (NEUTRAL_LABEL.test(title)) return [];
  const conditions = statementsOf(title).flatMap(leadingConditions);
  if (conditions.length > 0) return conditions;
  return NEGATIVE_LABEL.test(title) ? [] : [allWords(title)];
}

interface Labelled {
  label: string;
  rule: string;
}

/** "Email: be formal" is a rule under a title. "Maximum length: 100 words" and "Spoilers: never" are one statement. */
function splitLabel(text: string): Labelled {
  const [, label = '', rest = ''] = LABEL.exec(text) ?? [];
  const isLong = label.split(' ').length > MAX_LABEL_WORDS && rest.includes(' ');
  if (!label || RULE_BEFORE_COLON.test(label) || isLong) return { label: '', rule: text };
  if (BARE_NO.test(rest)) return { label: '', rule: `no ${label}` };
  if (BARE_YES.test(rest)) return { label: '', rule: `always include ${label}` };
  const isFigure = OPENS_WITH_FIGURE.test(rest) && rest.length <= MAX_FIGURE_LENGTH;
  return isFigure ? { label: '', rule: `${label} is ${rest}` } : { label, rule: rest };
}

/** The clauses of one sentence, in either language. */
export function readPassage({ text, scopes, previous, exception, isNegated }: Passage): Clause[] {
  const plain = quoteKeywords(stripEmphasis(text));
  const [, opening = ''] = LABEL.exec(plain) ?? [];
  if (opening && (EXAMPLE_LABEL.test(opening) || chinese.EXAMPLE.test(opening))) return [];
  const { label, rule } = splitLabel(plain);
  const statements = statementsOf(rule, isChinese(plain));
  const opensWithCondition = statements.some((segments) => leadingConditions(segments).length > 0);
  const before = previous
    ? statementsOf(
        previous
          .replace(POSED_CASE, isChinese(previous) ? '如果$1，就' : 'if $1, act')
          .replace(/^if no /i, 'if unclear '),
      )
    : [];
  const frame: Frame = {
    antecedent: before.flat().findLast((segment) => segment.role === 'main')?.predicate,
    conditions: [
      ...[...scopes, ...(label ? [label] : [])].flatMap(scopeOf),
      ...(opensWithCondition ? [] : before.flatMap(leadingConditions)),
    ],
    exceptions: exception ? [allWords(exception)] : [],
    isNegated: isNegated || NEGATIVE_LABEL.test(label),
    overrides: OVERRIDE.test(plain.replace(/"[^"]*"|“[^”]*”/g, '')) || chinese.OVERRIDE.test(plain),
  };
  return assemble(statements, frame);
}
