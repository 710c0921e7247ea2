import * as chinese from '../vocabulary/chinese.ts';
import { EXAMPLE_LABEL, NEGATIVE_LABEL, NEUTRAL_LABEL, OVERRIDE } from '../vocabulary/labels.ts';
import { assemble, type Frame, leadingConditions, wordsOf } from './assemble.ts';
import { chineseSegments } from './chinese-segments.ts';
import type { Clause, Phrase, Segment } from './clause.ts';
import { englishSegments } from './english-segments.ts';
import { Marks } from './marks.ts';
import { type Passage, stripEmphasis } from './passages.ts';

const LABEL = /^([^:："“`,，]{1,48})[:：](?:\s+|(?=\P{ASCII}))(.+)$/su;
const MAX_LABEL_WORDS = 4;

export function isChinese(text: string): boolean {
  const unquoted = text.replace(/`[^`]*`|"[^"]*"|“[^”]*”/g, '');
  return (unquoted.match(/\p{sc=Han}/gu)?.length ?? 0) > (unquoted.match(/[a-z]+/gi)?.length ?? 0);
}

function statementsOf(text: string): Segment[][] {
  const plain = stripEmphasis(text)
    .replace(/\[([^[\]]+)\]\([^()]*\)/g, '$1')
    .replace(/\s+/g, ' ');
  return (isChinese(plain) ? chineseSegments : englishSegments)(plain, new Marks());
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

/** The clauses of one sentence, in either language. */
export function readPassage({ text, scopes, previous, exception, isNegated }: Passage): Clause[] {
  const plain = stripEmphasis(text);
  const [, label = '', rest = ''] = LABEL.exec(plain) ?? [];
  if (label && (EXAMPLE_LABEL.test(label) || chinese.EXAMPLE.test(label))) return [];
  const isRule =
    /^(?:never|always|do|don['’]t|use|keep|be)\s|\b(?:must|should|with|is|are)\b|^\w+ (?:the|an?|in|it|your|\w+ly)\b|必须|不要|不得|请/i.test(
      label,
    );
  const hasLabel = label !== '' && !isRule && label.split(' ').length <= MAX_LABEL_WORDS;
  // "Maximum length: 100 words" is one statement; "Email: be formal" is a rule under a title.
  const statements = statementsOf(
    !hasLabel ? plain : /^\W*\d/.test(rest) && rest.length < 30 ? `${label} is ${rest}` : rest,
  );
  const opensWithCondition = statements.some((segments) => leadingConditions(segments).length > 0);
  const before = previous ? statementsOf(previous) : [];
  const frame: Frame = {
    antecedent: before.flat().findLast((segment) => segment.role === 'main')?.predicate,
    conditions: [
      ...[...scopes, ...(hasLabel && !/^\W*\d/.test(rest) ? [label] : [])].flatMap(scopeOf),
      ...(opensWithCondition ? [] : before.flatMap(leadingConditions)),
    ],
    exceptions: exception ? [allWords(exception)] : [],
    isNegated: isNegated || (hasLabel && NEGATIVE_LABEL.test(label)),
    overrides: OVERRIDE.test(plain.replace(/"[^"]*"|“[^”]*”/g, '')) || chinese.OVERRIDE.test(plain),
  };
  return assemble(statements, frame);
}
