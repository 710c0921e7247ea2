import { withoutCitations } from './text.ts';

const ENGLISH_SCALES = { hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 };
const SHORT_SCALES = { k: 1e3, m: 1e6, mn: 1e6, bn: 1e9 };
const CHINESE_SCALES = {
  十: 10,
  百: 100,
  千: 1e3,
  万: 1e4,
  萬: 1e4,
  十万: 1e5,
  百万: 1e6,
  千万: 1e7,
  亿: 1e8,
  億: 1e8,
  万亿: 1e12,
};
const PERCENT = { '%': 0.01, percent: 0.01, 'per cent': 0.01 };
const SCALES: Record<string, number> = { ...ENGLISH_SCALES, ...SHORT_SCALES, ...CHINESE_SCALES, ...PERCENT };

/** A hyphen is a minus only where it joins nothing: not in INV-2049 or 10-20. */
const DIGITS = new RegExp(
  String.raw`(?<minus>(?<![a-z\d)%])[-−–](?:[$€£¥]\s?)?)?` +
    String.raw`(?<digits>\d{1,3}(?: \d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,'’]\d+)*|(?<![\w.])\.\d+)(?<exponent>e[-+]?\d{1,3})?` +
    String.raw`(?<scale>(?:k|mn?|bn)\b|\s?(?:(?:thousand|[mb]illion|trillion|per ?cent)\b|%|[十百千]?万亿?|[千萬亿億]))?`,
  'g',
);
const LIST_MARKER = /^[ \t]*\d{1,2}[.)] (?=\S)/gm;

/** Several where the separators fit no way of writing one number, as in a date or a list. */
function readDigits(digits: string): number[] {
  const bare = digits.replace(/[ '’]/g, '');
  if (/^\d*\.?\d+$/.test(bare)) return [Number(bare)];
  if (/^[1-9]\d{0,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$/.test(bare)) return [Number(bare.replaceAll(',', ''))];
  if (/^(?:\d{1,3}(?:\.\d{3})+|\d+)(?:,\d+)?$/.test(bare)) return [Number(bare.replaceAll('.', '').replace(',', '.'))];
  return bare.split(/[.,]/).map(Number);
}

function* inDigits(text: string): Generator<number> {
  for (const { groups = {} } of text.matchAll(DIGITS)) {
    const { minus, digits = '', exponent = 'e0', scale = '' } = groups;
    for (const size of readDigits(digits)) {
      const value = size * Number(`1${exponent}`) * (minus ? -1 : 1);
      // "3.5 million" answers both "how many?" and "how many millions?".
      yield value;
      const factor = SCALES[scale.trim()];
      if (factor) yield value * factor;
    }
  }
}

const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
  'eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const BELOW_HUNDRED = `(?:(?:${TENS.join('|')})(?:[ -](?:${SMALL.slice(1, 10).join('|')}))?|${SMALL.join('|')})\\b`;
const LARGE = '(?:hundred|thousand|million|billion)\\b';
const WORDS = new RegExp(
  `\\b(?:a(?= ${LARGE})|${BELOW_HUNDRED})(?:(?: ${LARGE})+(?: (?:and )?${BELOW_HUNDRED})?)*`,
  'g',
);
const PRONOUN_ONE = /\b(?:no|any|which|this|that|the|each) one\b|\bone (?:of|another)\b/g;

/** Adds up digits and scales in spoken order, which English and Chinese share. */
function fromSpoken(words: { digit?: number; scale?: number }[]): number {
  let total = 0;
  let group = 0;
  let digit = 0;
  let largest = 0;
  for (const word of words) {
    if (word.scale === undefined) digit += word.digit ?? 0;
    else if (word.scale < 1000) [group, digit] = [group + (digit || 1) * word.scale, 0];
    else {
      total = word.scale > largest ? (total + group + digit || 1) * word.scale : total + (group + digit) * word.scale;
      [group, digit, largest] = [0, 0, Math.max(largest, word.scale)];
    }
  }
  return total + group + digit;
}

function* inEnglish(text: string): Generator<number> {
  for (const [phrase] of text.replace(PRONOUN_ONE, ' ').matchAll(WORDS)) {
    const digitOf = (word: string) => (TENS.includes(word) ? (TENS.indexOf(word) + 2) * 10 : SMALL.indexOf(word));
    yield fromSpoken(phrase.split(/[ -]/).map((word) => ({ digit: Math.max(0, digitOf(word)), scale: SCALES[word] })));
  }
}

const CHINESE_DIGITS = '零一二三四五六七八九';
const CHINESE =
  /(?<![\d.] ?)(百分之)?([负負])?([零一二三四五六七八九十][零一二三四五六七八九十百千万亿]*)(?:点([零一二三四五六七八九]+))?(.?)/gu;
/** A lone digit is a number only before one of these or at the end of a clause: 一般 and 十分 are words. */
const COUNTED = /^[个個年月日天周次份条项名位人家件元块倍岁页笔张种小公吨米\p{P}\s]?$/u;

function* inChinese(text: string): Generator<number> {
  const plain = text
    .replaceAll('〇', '零')
    .replace(/[两兩]/g, '二')
    .replaceAll('萬', '万')
    .replaceAll('億', '亿');
  for (const { 1: percent, 2: minus, 3: whole = '', 4: decimals, 5: next = '', index } of plain.matchAll(CHINESE)) {
    const isWord = whole.length === 1 && !percent && !decimals;
    if (isWord && (!COUNTED.test(next) || /[之唯统同万]/.test(plain[index - 1] ?? ''))) continue;
    const digitsOf = (run: string) => [...run].map((digit) => CHINESE_DIGITS.indexOf(digit)).join('');
    const words = [...whole].map((word) => ({ digit: CHINESE_DIGITS.indexOf(word), scale: SCALES[word] }));
    const size = words.some(({ scale }) => scale) ? fromSpoken(words) : Number(digitsOf(whole));
    const value = (size + Number(`0.${digitsOf(decimals ?? '')}`)) * (minus ? -1 : 1);
    yield value;
    const factor = percent ? 0.01 : SCALES[next];
    if (factor) yield value * factor;
  }
}

/** Every number that a reader would find in the text, in digits or in English or Chinese words. */
export function numbersIn(text: string): number[] {
  const plain = withoutCitations(text)
    .replace(/(?<=\d)，(?!\d{3}(?!\d))/g, '、')
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('**', '')
    .replace(LIST_MARKER, '');
  return [...inDigits(plain), ...inEnglish(plain), ...inChinese(plain)];
}

export function isWithin(actual: number, expected: number, tolerance: number): boolean {
  return Math.abs(actual - expected) <= tolerance + Math.abs(expected) * 1e-13;
}
