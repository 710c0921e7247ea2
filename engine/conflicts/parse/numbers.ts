import { anyOf } from '../vocabulary/lexicon.ts';
import { NUMBER_WORDS } from '../vocabulary/units.ts';

const { small, tens, scales, chinese } = NUMBER_WORDS;
const VALUES = new Map([
  ...small.map((word, value): [string, number] => [word, value]),
  ...tens.map((word, index): [string, number] => [word, (index + 2) * 10]),
  ...[...chinese].map((word, value): [string, number] => [word, value]),
  ['两', 2],
]);
const SCALES = new Map<string, number>([...Object.entries(scales), ['k', 1000]]);

const SCALE_WORD = 'dozen|hundred|thousand|million';
const ENGLISH_WORD = `(?:${anyOf([...small, ...tens])}|(?:a )?(?:${SCALE_WORD}))\\b`;
const DIGITS = String.raw`\d+(?:,\d{3})*(?:\.\d+)?(?:k\b|\s?[万千]|\s(?:${SCALE_WORD})\b)?`;

/** A number in digits, English words or Chinese numerals. */
export const NUMBER = `(?:(?<![\\w.])${DIGITS}|\\b${ENGLISH_WORD}(?:(?:[ -]|(?<=hundred) and )${ENGLISH_WORD}){0,4}|[${chinese}两十][${chinese}两十百千万]{0,8})`;

export function numberValue(text: string): number {
  let total = 0;
  let group = 0;
  let last = 0;
  for (const [part] of text
    .toLowerCase()
    .replaceAll(',', '')
    .matchAll(/[\d.]+|[a-z]+|\p{sc=Han}/gu)) {
    const scale = SCALES.get(part);
    if (scale === undefined) {
      last += VALUES.get(part) ?? (Number(part) || 0);
    } else if (scale >= 1000 && part !== '千') {
      total += (group + last || 1) * scale;
      group = last = 0;
    } else {
      group += (last || 1) * scale;
      last = 0;
    }
  }
  return total + group + last;
}
