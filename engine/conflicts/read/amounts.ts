/** A number in a sentence. The model is told how it compares with those of the other, because it cannot do sums. */
export interface Amount {
  /** Where the number ends. */
  end: number;
  /** In seconds, if it is a time. */
  value: number;
  /** `time`, `money`, `%`, or the word that follows. */
  unit: string;
}

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen';
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety';
const VALUES = new Map<string, number>([
  ...SMALL.split(' ').map((word, value) => [word, value] as const),
  ...TENS.split(' ').map((word, index) => [word, 20 + 10 * index] as const),
  ...Array.from('零一二三四五六七八九', (digit, value) => [digit, value] as const),
  ...Object.entries({ single: 1, once: 1, twice: 2, couple: 2, half: 0.5, 两: 2, 半: 0.5 }),
]);
const FACTORS = new Map(
  Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, k: 1e3, million: 1e6, 十: 10, 百: 100, 千: 1e3, 万: 1e4 }),
);
const WORD = `(?:${[...VALUES.keys(), ...FACTORS.keys()].filter((word) => /\w\w/.test(word)).join('|')})\\b`;
const NUMBER = new RegExp(
  `(?<![a-z\\d_.])\\d+(?:,\\d{3})*(?:\\.\\d+)?(?:k\\b| ?(?:thousand|million|万|千))?|\\b${WORD}(?:[ -]${WORD})*|(?<![第统唯逐同万])(?!一[律定般致直切些起旦样并下概经])[零一二两三四五六七八九十百千半][零一二两三四五六七八九十百千万]*(?!分之|万[别不])`,
  'gi',
);
const PART = /[\d.]+|[a-z]+|\p{sc=Han}/gu;
const SECONDS: [RegExp, number][] = [
  [/^(?:sec(?:ond)?s?\b|秒)/, 1],
  [/^(?:min(?:ute)?s?\b|分钟)/, 60],
  [/^(?:h(?:ou)?rs?\b|h\b|小时)/, 3600],
  [/^(?:days?\b|天|日|工作日)/, 86_400],
  [/^(?:weeks?\b|周(?!岁)|星期)/, 7 * 86_400],
  [/^(?:months?\b|月)/, 30 * 86_400],
  [/^(?:years?\b|年)/, 360 * 86_400],
];
/** What may stand between a number and its unit, such as the rest of a range. */
const BEFORE_UNIT = new RegExp(
  `^(?: ?(?:[-–~到至]|to|and|or) ?(?:[\\d,.]+|${WORD}|[一二两三四五六七八九十百千]+))?(?:[ +个-]|(?:an?|of|or more|or fewer|business|working|calendar|full|short)\\b)*`,
);

function parseNumber(text: string): number {
  let [total, group, digit] = [0, 0, 0];
  for (const [part] of text.toLowerCase().replaceAll(',', '').matchAll(PART)) {
    const factor = FACTORS.get(part);
    if (!factor) digit += VALUES.get(part) ?? Number(part);
    else if (factor < 1e4) [group, digit] = [group + (digit || 1) * factor, 0];
    else [total, group, digit] = [total + (group + digit || 1) * factor, 0, 0];
  }
  return total + group + digit;
}

export function readAmounts(text: string): Amount[] {
  return Array.from(text.matchAll(NUMBER), ({ 0: number, index }) => {
    const end = index + number.length;
    const value = parseNumber(number);
    const before = text.slice(Math.max(0, index - 3), index);
    const after = text
      .slice(end, end + 40)
      .toLowerCase()
      .replace(BEFORE_UNIT, '');
    const seconds = SECONDS.find(([pattern]) => pattern.test(after))?.[1];
    if (seconds) return { end, value: value * seconds, unit: 'time' };
    if (/[$€£¥] ?$/.test(before) || /^(?:dollar|euro|pound|usd|eur|元|块)/.test(after))
      return { end, value, unit: 'money' };
    if (before === '百分之' || /^(?:%|per ?cent)/.test(after)) return { end, value, unit: '%' };
    return { end, value, unit: /^(?:[a-z]{1,4}|\p{sc=Han})/u.exec(after)?.[0].replace(/s$/, '') ?? '' };
  });
}

const MEASURES = new Set(['time', 'money', '%']);
export type Comparison = 'lower' | 'higher' | 'equal' | 'between';

/** Against the other sentence's amounts of the same unit or, for a count with no such match, all its counts. */
export function compareAmount({ value, unit }: Amount, others: Amount[]): Comparison | undefined {
  const alike = others.filter((other) => other.unit === unit);
  const rivals = alike.length > 0 || MEASURES.has(unit) ? alike : others.filter((other) => !MEASURES.has(other.unit));
  if (rivals.length === 0) return undefined;
  if (rivals.some((other) => other.value === value)) return 'equal';
  if (rivals.every((other) => other.value > value)) return 'lower';
  return rivals.every((other) => other.value < value) ? 'higher' : 'between';
}
