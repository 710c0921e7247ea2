import { MEASURE_WORDS } from '../vocabulary/chinese.ts';
import { anyOf, formsOf } from '../vocabulary/lexicon.ts';
import { type Comparison, COMPARISONS_AFTER, COMPARISONS_BEFORE, UNITS } from '../vocabulary/units.ts';
import type { Amount } from './clause.ts';
import { NUMBER, numberValue } from './numbers.ts';

const JUST_SHORT = 1e-6;
const ROUGHLY = 0.2;

function comparisonsByForm(table: Partial<Record<Comparison, string>>): Map<string, Comparison> {
  const entries = Object.entries(table) as [Comparison, string][];
  return new Map(entries.flatMap(([comparison, list]) => formsOf(list).map((form) => [form, comparison] as const)));
}

const before = comparisonsByForm(COMPARISONS_BEFORE);
const after = comparisonsByForm(COMPARISONS_AFTER);
const units = new Map(
  Object.entries(UNITS).flatMap(([dimension, list]) =>
    list.flatMap(([forms, size]) => formsOf(forms).map((form) => [form, { dimension, size }] as const)),
  ),
);

const ANY_NUMBER = new RegExp(NUMBER, 'iu');
const PRONOUN_ONE = /\b(?:the|this|that|each|every|any|which|no) $/i;
const ONLY_BOUNDS = /^(?:within|at |not? |a m|m[ai][xn])/;
const CURRENCY = '[$€£¥￥]';
const UNIT = `(?:(?:new|short|full|complete|brief|long|concise|separate|consecutive|distinct|continuous|clear|cohesive|unbroken|simple|whole|well-\\w+) )?(?<unit>${anyOf(units.keys())})s?(?![a-z])`;
const AMOUNT = new RegExp(
  [
    `(?:(?<![a-z])(?<before>${anyOf(before.keys())})\\s*(?:(?:about|around|roughly) )?)?`,
    `(?:(?<between>between )|from (?=\\S+ to ))?(?<currency>${CURRENCY})?(?<low>${NUMBER})`,
    `(?:\\s*(?:[-–~到至]|to|or|(?<=between .{1,20})and)\\s*${CURRENCY}?(?<high>${NUMBER}))?(?<plus>\\+| or (?:more|fewer|less)(?= [a-z]))?`,
    `(?:[\\s-]*${UNIT}|\\s*(?<measure>[${MEASURE_WORDS}]))?`,
    `(?:(?<counted>(?: [a-z]+){0,2}?(?: per [a-z]+)?|\\p{sc=Han}{0,3}?)(?: long)?,?\\s*(?<after>${anyOf(after.keys())})(?![a-z容部]| (?:of |is |\\d)))?`,
  ].join(''),
  'giu',
);

function bounds(comparison: Comparison | undefined, low: number, high: number): [number, number] {
  if (comparison === 'at most') return [-Infinity, high];
  if (comparison === 'under') return [-Infinity, high - JUST_SHORT];
  if (comparison === 'at least') return [low, Infinity];
  if (comparison === 'over') return [low + JUST_SHORT, Infinity];
  if (comparison === 'about') return [low * (1 - ROUGHLY), high * (1 + ROUGHLY)];
  return [low, high];
}

/** Replaces each amount in the text with what `mark` returns for it. */
export function markAmounts(text: string, mark: (amount: Amount) => string): string {
  if (!ANY_NUMBER.test(text)) return text;
  let result = '';
  let from = 0;
  for (const match of text.matchAll(AMOUNT)) {
    const { low = '', high, counted = '', plus, measure, ...groups } = match.groups ?? {};
    const unit = units.get((groups.currency ?? groups.unit ?? '').toLowerCase());
    const leading = groups.before?.toLowerCase() ?? '';
    const comparison =
      after.get(groups.after?.toLowerCase() ?? plus?.trim() ?? '') ?? (plus ? 'at least' : before.get(leading));
    const isBare = !comparison && !high;
    // Chinese numerals also spell ordinary words, and "一个" is the indefinite article.
    if (
      /\p{sc=Han}/u.test(low) &&
      (!(unit ?? measure) || (low === '一' && isBare && (measure ?? /[句段词]$/.test(match[0]))))
    )
      continue;
    const preceding = text.slice(Math.max(0, match.index - 8), match.index);
    if (preceding.endsWith('第') || (/^one$/i.test(match[0]) && PRONOUN_ONE.test(preceding))) continue;
    const size = unit?.size ?? 1;
    const [min, max] = bounds(comparison, numberValue(low) * size, numberValue(high ?? low) * size);
    const canSelect =
      (min === -Infinity || max === Infinity || groups.between !== undefined) && !ONLY_BOUNDS.test(leading);
    const amount = { min, max, dimension: unit?.dimension ?? '', isBare, canSelect, text: match[0].trim() };
    result += text.slice(from, match.index) + mark(amount) + counted;
    from = match.index + match[0].length;
  }
  return result + text.slice(from);
}

/** The values that a ban on this amount leaves. Undefined where they are not one range. */
export function complement(amount: Amount): Amount | undefined {
  const text = `not ${amount.text}`;
  if (amount.max === Infinity) return { ...amount, min: -Infinity, max: amount.min - JUST_SHORT, text };
  if (amount.min === -Infinity) return { ...amount, min: amount.max + JUST_SHORT, max: Infinity, text };
  return undefined;
}

export function overlap(a: Pick<Amount, 'min' | 'max'>, b: Pick<Amount, 'min' | 'max'>): boolean {
  return Math.max(a.min, b.min) <= Math.min(a.max, b.max) + JUST_SHORT / 10;
}

/** Whether some measure is given by both, in ranges that never meet. */
export function areDisjoint(a: Amount[], b: Amount[]): boolean {
  return a.some((one) => b.some((other) => one.dimension === other.dimension && !overlap(one, other)));
}
