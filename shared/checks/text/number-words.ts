import { MINUS_WORD, PERCENT, SCALES } from './digits.ts';

const SMALL = (
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen ' +
  'eighteen nineteen'
).split(' ');
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');
const DIGIT = `(?:${SMALL.slice(0, 10).join('|')})`;
export const BELOW_HUNDRED = String.raw`(?:(?:${TENS.join('|')})(?:[ -]${DIGIT})?|${SMALL.join('|')})\b`;
const LARGE = String.raw`(?:dozen|hundred|thousand|[mb]illion|trillion)\b`;
const ENGLISH = new RegExp(
  String.raw`(?<minus>${MINUS_WORD})?\b(?<halved>half )?` +
    String.raw`(?<whole>(?:a(?= ${LARGE})|${BELOW_HUNDRED})(?:(?: ${LARGE}){1,3}(?:,? (?:and )?${BELOW_HUNDRED})?){0,8})` +
    String.raw`(?:(?: point(?<decimals>(?: ${DIGIT}\b){1,9})|(?<half> and a half))(?: (?<scale>${LARGE}))?)?(?<percent>${PERCENT})?`,
  'g',
);
const NO_COUNT = new RegExp(
  String.raw`\b(?:no|any|which|this|that|the|each|every|another|new)[ -]one\b|\bone(?: of| another| moment| (?:can|could|should|must|might)\b|'s)|` +
    String.raw`${BELOW_HUNDRED}[ -](?:half|thirds?|quarters?|fifths?|tenths?) of\b`,
  'g',
);

/** Adds up digits and scales in spoken order, which English and Chinese share. */
function fromSpoken(words: { digit?: number; scale?: number }[]): number {
  let total = 0;
  let group = 0;
  let digit = 0;
  let largest = 0;
  for (const word of words) {
    if (word.scale === undefined) digit += word.digit ?? 0;
    else if (word.scale < 1000) [group, digit] = [group + (digit || 1) * word.scale, 0];
    else if (word.scale === 1000 && largest > 1000) [group, digit] = [(group + digit) * word.scale, 0];
    else {
      total = word.scale > largest ? (total + group + digit || 1) * word.scale : total + (group + digit) * word.scale;
      [group, digit, largest] = [0, 0, Math.max(largest, word.scale)];
    }
  }
  return total + group + digit;
}

export function* numbersInEnglish(folded: string): Generator<number> {
  const digitOf = (word: string) => (TENS.includes(word) ? (TENS.indexOf(word) + 2) * 10 : SMALL.indexOf(word));
  for (const { groups = {} } of folded.replace(NO_COUNT, '…').matchAll(ENGLISH)) {
    const { minus, halved, whole = '', decimals = '', half, scale = '', percent } = groups;
    const words = whole.split(/,? |-/).map((word) => ({ digit: Math.max(0, digitOf(word)), scale: SCALES[word] }));
    const fraction = half ? 0.5 : Number(`0.${decimals.split(' ').slice(1).map(digitOf).join('')}`);
    const value = (fromSpoken(words) + fraction) * (SCALES[scale] ?? 1) * (halved ? 0.5 : 1) * (minus ? -1 : 1);
    yield value;
    if (percent) yield value / 100;
  }
}

const CHINESE_DIGITS = '零一二三四五六七八九';
const CHINESE =
  /(?<![\d.] ?)(百分之)?([负負]|零下)?([零一二两三四五六七八九十][零一二两三四五六七八九十百千万亿]*)(?:点([零一二三四五六七八九]+)([万亿])?)?(?=(.?))/gu;
/** A lone digit is a number only before one of these or at the end of a clause: 一般 and 十分 are words. */
const COUNTED = /^[个個年月日天周次份条项名位人家件元块倍岁页笔张种小公吨米本台辆只间双套箱瓶层\p{P}\s]?$/u;

export function* numbersInChinese(folded: string): Generator<number> {
  const plain = folded.replaceAll('〇', '零').replaceAll('兩', '两');
  for (const match of plain.matchAll(CHINESE)) {
    const [, percent, minus, whole = '', decimals = '', scale = '', next = ''] = match;
    const isLone = whole.length === 1 && !percent && !decimals && !minus;
    const isCount = COUNTED.test(next) || plain.startsWith('分钟', match.index + 1);
    if (isLone && (!isCount || /[之唯统同万周期]/.test(plain[match.index - 1] ?? ''))) continue;
    const digitOf = (digit: string) => CHINESE_DIGITS.indexOf(digit.replace('两', '二'));
    const words = [...whole].map((word) => ({ digit: digitOf(word), scale: SCALES[word] }));
    // 两万五 leaves out its last scale.
    const [before, last] = words.slice(-2);
    if (before?.scale && before.scale >= 100 && last && !last.scale) last.digit *= before.scale / 10;
    const size = words.some((word) => word.scale) ? fromSpoken(words) : Number([...whole].map(digitOf).join(''));
    const value = (size + Number(`0.${[...decimals].map(digitOf).join('')}`)) * (SCALES[scale] ?? 1) * (minus ? -1 : 1);
    yield value;
    if (percent) yield value / 100;
  }
}
