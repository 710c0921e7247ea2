const LARGE_SCALES: Record<string, number> = {
  hundred: 100,
  thousand: 1e3,
  lakh: 1e5,
  million: 1e6,
  crore: 1e7,
  billion: 1e9,
  trillion: 1e12,
};
const CHINESE_SCALES = { 十: 10, 百: 100, 千: 1e3, 万: 1e4, 十万: 1e5, 百万: 1e6, 千万: 1e7, 亿: 1e8, 万亿: 1e12 };
const OTHER_SCALES = { dozen: 12, tausend: 1e3, millionen: 1e6, millones: 1e6, mio: 1e6, milliarden: 1e9, mrd: 1e9 };
const SHORT_SCALES = { k: 1e3, m: 1e6, mn: 1e6, mln: 1e6, b: 1e9, bn: 1e9 };
export const SCALES: Record<string, number> = { ...LARGE_SCALES, ...CHINESE_SCALES, ...OTHER_SCALES, ...SHORT_SCALES };

export const MINUS_WORD = String.raw`\b(?:minus|negative) |[负負]|零下`;
export const PERCENT = String.raw` ?(?:%|per ?cent\b)`;

const SCALE_WORD = Object.keys({ ...LARGE_SCALES, ...OTHER_SCALES }).join('|');
const SCALE = String.raw`[ -]?(?:${SCALE_WORD}|bn|mln|mn)(?=s?\b)|[kmb]\b|[十百千]?万亿?|[千亿](?![克米瓦卡])`;
const PLAIN = String.raw`[1-9]\d{0,2}(?: \d{3}){1,6}(?!\d)(?:[.,]\d+)?|\d+(?:[.,']\d+)*|(?<![\p{L}\d.])\.\d+`;

/** A hyphen is a minus only where it joins nothing: not in 10-20. A range shares its scale: 5-10 million. */
const FIGURE = new RegExp(
  String.raw`(?<minus>(?<![a-z\d)%-])-|(?<!\d )(?:${MINUS_WORD}))?(?<money>\p{Sc} ?|\b(?:eur|usd|gbp) ?)?(?<late>(?<=\p{Sc})-)?` +
    String.raw`(?:(?:(?<whole>\d{1,9}) )?(?<above>\d{1,4})/(?<below>\d{1,4})(?![.,]?\d)|(?<digits>${PLAIN}))` +
    String.raw`(?:(?:e| ?[x×*] ?10\^)(?<exponent>[-+]?\d{1,3}))?(?<half> and a half)?` +
    String.raw`(?:(?<scale>${SCALE})|(?<percent>${PERCENT})|(?=(?:[-–]| to )[\d.,]{1,20}(?<shared>${SCALE})))?`,
  'gu',
);

export type DecimalMark = '.' | ',';

/** Several where the separators fit no way of writing one number, as in a list. `mark` settles 1.500 and 1,500. */
function readDigits(digits: string, mark: DecimalMark): number[] {
  const bare = digits.replace(/[ ']/g, '');
  if (mark === ',' && /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)) return [Number(bare.replace('.', '').replace(',', '.'))];
  if (/^\d*\.?\d+$/.test(bare)) return [Number(bare)];
  if (/^[1-9]\d{0,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$/.test(bare)) return [Number(bare.replaceAll(',', ''))];
  if (/^(?:\d{1,3}(?:\.\d{3})+|\d+)(?:,\d+)?$/.test(bare)) return [Number(bare.replaceAll('.', '').replace(',', '.'))];
  return bare.split(',').map(Number);
}

/** “4/5” may be a score, so there the 4 counts too. */
function readFraction(whole: string | undefined, above: number, below: number): number[] {
  const isScore = whole === undefined && [5, 10, 100].includes(below);
  return [Number(whole ?? 0) + above / below, ...(isScore ? [above] : [])];
}

/** “5m” is metres or millions, unless it is money. */
function factorsOf(scale: string, isMoney: boolean): number[] {
  const factor = SCALES[scale.replace(/^[ -]/, '')] ?? 1;
  return scale === 'm' && !isMoney ? [1, factor] : [factor];
}

/** The numbers that folded text writes in digits. */
export function* numbersInDigits(text: string, mark: DecimalMark): Generator<number> {
  for (const { groups = {} } of text.matchAll(FIGURE)) {
    const { minus, late, money, whole, above, below, digits, exponent = 0, half, scale, shared, percent } = groups;
    const sizes = digits ? readDigits(digits, mark) : readFraction(whole, Number(above), Number(below));
    const factors = percent ? [1, 0.01] : factorsOf(scale ?? shared ?? '', money !== undefined);
    const unit = Number(`1e${exponent}`) * ((minus ?? late) ? -1 : 1);
    for (const size of sizes.filter(Number.isFinite)) {
      for (const factor of factors) yield Number(((size + (half ? 0.5 : 0)) * unit * factor).toPrecision(16));
    }
  }
}
