import { fold, PAUSE, withPlainFigures } from './fold.ts';
import { withoutInlineMarks, withoutLayout, withoutMarkdown } from './markdown.ts';

/** Korean has spaces, but its particles join the word before them. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan'];
const IN_WORD = String.raw`[[\p{L}\p{M}\p{N}_]--[${UNSPACED.map((script) => `\\p{scx=${script}}`).join('')}]]`;
const TENS = '(?:twen|thir|for|fif|six|seven|eigh|nine)ty';
const ONES = '(?:one|two|three|four|five|six|seven|eight|nine)';
const SCALE = '(?:hundred|thousand|[mb]illion|trillion)';

type Place = (text: string, index: number) => boolean;

/** Holds at a place in a text where any of these matches. It is compiled on first use, to keep start-up quick. */
function place(...patterns: string[]): Place {
  let pattern: RegExp | undefined;
  return (text, index) => {
    pattern ??= new RegExp(patterns.join('|'), 'vy');
    pattern.lastIndex = index;
    return pattern.test(text);
  };
}

/** Places inside one word or number. */
const INSIDE = place(
  `(?<=${IN_WORD})(?=${IN_WORD})`,
  String.raw`(?=\p{M})`,
  String.raw`(?<=n)(?='t\b)|(?<=\p{L}')(?=(?:t|s|d|m|re|ve|ll)\b)`,
  String.raw`(?<=\b[a-z])(?=(?:\+\+|#)(?![a-z]))|(?<=\b[a-z])(?=&[a-z]\b)|(?<=\b[a-z]&)(?=[a-z]\b)`,
  String.raw`(?<=\d)(?=[.,'^]\d)|(?<=\d[.,'^])(?=\d)`,
  String.raw`(?<=\d)(?= 0\d\d\b)|(?<=(?<![\w+.,])\d)(?= \d{3}\b)|(?<=(?<![\w+.,])\d )(?=\d{3}\b)`,
  String.raw`(?<=\d)(?= ${SCALE}\b|[百千万亿])|(?<=\b${ONES})(?= ${SCALE}\b)`,
  String.raw`(?<=${TENS})(?=[ \-]${ONES}\b)|(?<=${TENS}[ \-])(?=${ONES}\b)`,
  '(?<=[十百千万亿])(?=[零一二两三四五六七八九十百千万亿])|(?<=[零一二两三四五六七八九])(?=[十百千万亿])',
);

const LETTER = String.raw`[${IN_WORD}--[\p{N}_]]`;
const INSIDE_NAME = place(`(?<=${LETTER})(?=${LETTER})`, String.raw`(?<=\d)(?=\d)`);

/** Places that look so, and are not: a list without spaces, a time after a date, an Arabic or Hebrew prefix. */
const BETWEEN = place(
  String.raw`(?<=\d)(?=,\d{1,2},\d{1,2}\b)|(?<=\d,\d{1,2},?)(?=,\d{1,2}\b|(?<=,)\d{1,2}\b)`,
  String.raw`(?<=\d,)(?=\d{1,2},\d{1,2}\b)|(?<=[\[\{]\d{1,2},?)(?=,?\d{1,2}[\]\}])(?:(?<=,)|(?=,))`,
  String.raw`(?<=-\d\d-\d\d)(?=t\d\d:)|(?<=-\d\d-\d\dt)(?=\d\d:)|(?<=\b\d\d?\.\d\d?\.)(?=\d{4}\b)`,
  String.raw`(?<=(?<!\p{L})(?:[وف]?[بلك]?(?:ال)?|[ובלמכשה]{1,2}))(?<=\p{L})(?=\p{L}{3})`,
);

/** What changes the meaning of a sought text that fits `when`, by standing at its start or its end. */
const JOINS: { when: RegExp; start?: Place; end?: Place }[] = [
  { when: /^\p{L}/u, start: place(String.raw`(?<=\b(?:non|un|anti|ex|pre|post|re|de|semi)-)`) },
  { when: /^\p{sc=Han}{1,2}$/u, start: place('(?<=[不非])') },
  { when: /^\p{Sc}?\d/u, start: place(String.raw`(?<=(?<![a-z\d%\)\-])-\p{Sc}?|\bminus |(?<![\p{L}\d.])\.)`) },
  { when: /^-/, start: place(String.raw`(?<=[a-z\d])(?=-\d)|(?=${PAUSE})`) },
  // A short number is not found in a range, a date, a time or a fraction.
  { when: /^\d{1,3}(?![-/:]?\d)/, start: place(String.raw`(?<=\d[\-\/:])`) },
  { when: /(?<!\d[-/:]?)\d{1,3}$|[a-z]-\d+$/, end: place(String.raw`(?=[\-\/:]\d)`) },
  // Nor is an address or a file name found in a longer one.
  { when: /^[\w.+-]+@/, start: place(String.raw`(?<=\w[.+])`) },
  { when: /^[\w+-]+[@.][a-z]/, start: place(String.raw`(?<=\w-)`) },
  { when: /\w\.[a-z]{2,}$/, end: place(String.raw`(?=[.\-][a-z\d])`) },
  { when: /:\/\/\S+\w$/, end: place(String.raw`(?=-\w)`) },
];

/** Of the same length, with the kinds of dash and of space that only tell where words end made alike. */
function level(folded: string): string {
  return folded.replaceAll(PAUSE, '-').replaceAll('\n', ' ');
}

/** Where `sought` stands in `text` as whole words and numbers. Both are folded. */
function* wholeMatches(text: string, sought: string): Generator<number> {
  const [within, wanted] = [level(text), level(sought)];
  let at = within.indexOf(wanted);
  const joins = at < 0 ? [] : JOINS.filter(({ when }) => when.test(wanted));
  const isBreak = (index: number) => !INSIDE(text, index) || BETWEEN(text, index);
  for (; at >= 0; at = within.indexOf(wanted, at + 1)) {
    const [from, to] = [at, at + wanted.length];
    const isJoined = joins.some(({ start, end }) => [start?.(text, from), end?.(text, to)].includes(true));
    if (!isJoined && isBreak(from) && isBreak(to)) yield from;
  }
}

export function withoutClosingPunctuation(text: string): string {
  let end = text.length;
  while (end > 0 && /[.!?。।؟\s]/.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** A check for “**”, “—” or “?” is about the marks themselves. */
function isOnlyMarks(text: string): boolean {
  return !/[\p{L}\p{N}]/u.test(text);
}

/** The text and what is sought, in each form in which they are compared. A heading mark that is sought must be there. */
function* readings(text: string, part: string): Generator<[text: string, sought: string]> {
  const sought = withoutClosingPunctuation(fold(withoutInlineMarks(part)));
  const laidOut = withoutInlineMarks(text);
  for (const reading of new Set([laidOut, withoutLayout(laidOut)])) {
    const folded = fold(reading);
    yield [folded, sought];
    if (/\d/.test(sought)) yield [withPlainFigures(folded), withPlainFigures(sought)];
  }
}

export function containsText(text: string, part: string): boolean {
  if (isOnlyMarks(part)) return text.normalize('NFKC').includes(part.normalize('NFKC').trim());
  return readings(text, part).some(([folded, sought]) => !wholeMatches(folded, sought).next().done);
}

export function startsWithText(text: string, part: string): boolean {
  if (isOnlyMarks(part)) return text.normalize('NFKC').trim().startsWith(part.normalize('NFKC').trim());
  return readings(text, part).some(([folded, sought]) => {
    const [at] = wholeMatches(folded, sought);
    if (at === undefined || !/^["'(¿¡\p{Extended_Pictographic}\s]*$/u.test(folded.slice(0, at))) return false;
    // “No-one” and “A-levels” open with another word than “No” and “A”.
    return !/^\p{L}-\p{L}/u.test(folded.slice(at + sought.length - 1));
  });
}

/** The form in which two texts are equal if a reader would call them the same. */
export function gistOf(text: string): string {
  if (isOnlyMarks(text)) return text.trim();
  const sentence = withoutClosingPunctuation(level(withPlainFigures(fold(withoutMarkdown(text)))));
  return withoutClosingPunctuation(sentence.replace(/^(["'])([^"]*)\1$/, '$2'));
}

export function equalsText(text: string, expected: string): boolean {
  return gistOf(text) === gistOf(expected);
}

/** The longer word or number that holds `part`, to explain why it was not found. */
export function wordAround(text: string, part: string): string | undefined {
  const [[folded, sought] = ['', '']] = readings(text, part);
  const at = sought ? level(folded).indexOf(level(sought)) : -1;
  if (at < 0) return undefined;
  const before = /\S*$/.exec(folded.slice(Math.max(0, at - 15), at))?.[0] ?? '';
  const after = /^\S*/.exec(folded.slice(at + sought.length, at + sought.length + 15))?.[0] ?? '';
  const word = withoutClosingPunctuation(`${before}${sought}${after}`).replace(/[,;:]$/, '');
  return word === sought ? undefined : word;
}

/** In a path every mark parts words, and so does a change from letters to digits. */
export function pathHolds(path: string, part: string): boolean {
  const [within, wanted] = [fold(path), fold(part.replaceAll('\\', '/'))];
  for (let at = within.indexOf(wanted); at >= 0; at = within.indexOf(wanted, at + 1)) {
    if (![at, at + wanted.length].some((edge) => INSIDE_NAME(within, edge))) return true;
    if (!wanted) break;
  }
  return false;
}
