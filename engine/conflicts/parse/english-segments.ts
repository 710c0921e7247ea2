import { IDIOMS } from '../idioms/idioms.ts';
import { NOTATIONS } from '../idioms/notations.ts';
import type { Rewrite } from '../idioms/patterns.ts';
import { type Phrase, type Segment, splitAt, type Word } from './clause.ts';
import { Cutter, LATER } from './english-cutter.ts';
import { englishPredicate } from './english-predicate.ts';
import { COORDINATORS } from './english-verbs.ts';
import { englishWords } from './english-words.ts';
import type { Marks } from './marks.ts';

function rewriter(table: Rewrite[]): (text: string) => string {
  const rules = table.map(
    ([pattern, replacement]) =>
      [new RegExp(`(?:(?<!\\w|fail-)|(?=,))(?:${pattern})(?!\\w)`, 'gi'), replacement] as const,
  );
  return (text) =>
    rules.reduce((before, [pattern, replacement]) => {
      const after = before.replace(pattern, replacement);
      // Later patterns expect single spaces.
      return after === before ? before : after.replace(/ {2,}/g, ' ').trim();
    }, text);
}

const rewriteNotations = rewriter(NOTATIONS);
const rewriteIdioms = rewriter(IDIOMS);
/** A colon after one of these leads to the value itself: `End with this phrase: "Bye"`. */
const INTRODUCES_VALUE =
  /^(?:phrases?|words?|keywords?|question|with|as|say|following|sentence|line|text|exactly|terms?|disclaimer|is|be)$/;

function segmentsOf(statement: Phrase): Segment[] {
  const parts = new Cutter(statement).parts.filter(
    ({ words, role }) => role === 'aside' || words.some(({ text }) => !/^(?:only|,)$/.test(text)),
  );
  const firstMain = parts.findIndex(({ role }) => role === 'main');
  return parts.flatMap(({ role, words, link, opener, isOnly }, index): Segment[] => {
    if (role === 'aside') return opener === 'regardless' ? [{ role: 'regardless' }] : [];
    if (role === 'examples')
      return [
        { role, items: splitAt(words, ({ text }) => COORDINATORS.has(text)), areIncluded: opener === 'including' },
      ];
    if (role === 'contrast')
      return [
        {
          role,
          isReplacement: opener !== undefined,
          predicate: englishPredicate(words.filter(({ text }, at) => at > 0 || !/^(?:not|no|never)$/.test(text))),
        },
      ];
    if (role !== 'main') return [{ role, words, isOnly, isLeading: firstMain < 0 || index < firstMain }];
    const isLater = LATER.test(words.at(-1)?.text ?? '') || words[0]?.text === 'afterwards';
    const predicate = englishPredicate(words.filter(({ text }) => !/^afterwards?$/.test(text)));
    return [{ role, predicate, link: isLater ? 'then' : link }];
  });
}

/** A remark in brackets is kept if it limits the rule or gives its figure. */
function openBrackets(text: string): string {
  return text.replace(/\(([^()]*)\)/g, (_whole, remark: string) => {
    if (/^\s*(?:e\.g\.,?|like|such as)?\s*[\ue000-\uf8ff]/.test(remark))
      return ` such-as ${remark.replace(/e\.g\.,?|like|such as/, '')},`;
    if (/\b(?:exempt|excepted|excluded|not apply)\b/i.test(remark)) return `, except ${remark},`;
    if (/^\s*(?:except|unless|only|if|when|but|not|never|no)\b/i.test(remark)) return `, ${remark},`;
    return /^\s*(?:max|min|under|at |up to|\d|day first|month first|iso date)/i.test(remark) ? ` ${remark} ` : ' ';
  });
}

/** "Tests fail → stop" is "if tests fail, stop". */
const CASE_AND_ARROW = /^([^→]+)→(?=[^→]+$)/;

/** Each statement of a sentence, as segments. */
export function englishSegments(sentence: string, marks: Marks): Segment[][] {
  const plain = marks
    .markValues(
      rewriteNotations(
        sentence.replace(CASE_AND_ARROW, (_whole, given: string) => `if ${given.replace(/[,;:]/g, '')},`),
      ).replace(/["“`](iso date|day first|month first)["”`]/g, '$1'),
    )
    .replaceAll('’', "'");
  const text = rewriteIdioms(
    marks
      .markAmounts(openBrackets(plain))
      .replace(/\s+[-–]{1,2}\s+|→/g, ' — ')
      .replace(/\s+/g, ' ')
      .trim(),
  );
  const words = englishWords(text.replace(/(?<=\w)\/(?=\w)/g, ' or ').replaceAll('&', ' and '), marks);
  const isBreak = ({ text }: Word, index: number) =>
    /^[;—]$/.test(text) ||
    (text === ':' && !(words[index + 1]?.value && INTRODUCES_VALUE.test(words[index - 1]?.text ?? '')));
  return splitAt(words, isBreak).map((statement) => segmentsOf(statement.filter(({ text }) => text !== ':')));
}
