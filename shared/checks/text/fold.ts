/** Stands for a dash between words, as “-” does for a hyphen or a minus. */
export const PAUSE = '–';

const SUPERSCRIPT = /(?<!\b[ckm]?m|\bft|\d[ckm]?m)[⁻⁰¹²³⁴-⁹]+|(?<=m|ft)[⁰¹⁴-⁹]+/g;
const UNITS = '[kmµμ]g|[kcm]m|ml|[kmgt]b|[kmg]?hz|kwh?|lbs?|oz|ft|h|hrs?|min|ms|sec|[ap]m|eur|usd|gbp|chf|cny';
const GLUED_UNIT = new RegExp(String.raw`(?<![a-z\d_])([\d.,:]{1,20})(${UNITS})(?![a-z\d_])`, 'g');
const GROUPED = /(?<![\d.,])[1-9]\d{0,2}(?:(?:,\d\d){1,4},\d{3}|([, '])\d{3}(?:\1\d{3}){0,6})(?!,?\d)/g;
/** Only in a price is 3.10 the same as 3.1: in a version or a clause it is not. */
const PRICE_ZERO = /(?<=\p{Sc} ?\d{1,15}\.\d)0(?!\d)|(?<=\d\.\d)0(?= ?(?:\p{Sc}|%|(?:eur|usd|gbp|chf|cny)\b))/gu;

/** Each script's digits are ten code points in a row. */
function latinDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let below = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - below - 1))) below++;
  return String(below % 10);
}

/** Unicode's compatibility form would glue “Acme™”, “10²”, “1½” and “3，5” into one word or number. */
export function plainCharacters(text: string): string {
  if (!/[^\0-\x7f]/.test(text)) return text;
  return text
    .replace(/\p{Cf}|\ufe0f/gu, '')
    .replace(/[™℠¼-¾⅐-⅞①-⑳]/g, ' $& ')
    .replace(SUPERSCRIPT, '^$&')
    .replace(/(?<=\d)，(?!\d{3}(?!\d))/g, ', ')
    .replace(/(?<=\d)(?:[\u2009\u202f](?=\d{3}(?!\d))|٬)/g, ',')
    .normalize('NFKC')
    .replace(/(?![0-9])\p{Nd}/gu, latinDigit)
    .replace(/[‘’‚ʼ]/g, "'")
    .replace(/[“”„«»「」]/g, '"')
    .replace(/[‐‒–−]/g, '-')
    .replaceAll('⁄', '/')
    .replaceAll('٫', '.');
}

export function withoutCase(text: string): string {
  return text.toUpperCase().toLowerCase().replaceAll('ς', 'σ').replaceAll('i\u0307', 'i');
}

/** Evens out what a reader would not count as a difference: case, width, quote marks, dashes and spacing. */
export function fold(text: string): string {
  return withoutCase(plainCharacters(text))
    .replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' '))
    .replace(/^[-*+] /gm, '• ')
    .replace(/ ?[—―]+ ?| --? /g, PAUSE)
    .replace(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, '')
    .trim();
}

/** Folded text with one spelling for each figure: 1,500 is 1500, $5.00 is $5, and 19 percent is 19%. */
export function withPlainFigures(folded: string): string {
  if (!/\d/.test(folded)) return folded;
  return folded
    .replace(GROUPED, (figure) => figure.replace(/\D/g, ''))
    .replace(/(?<![\d.,]\d{0,9}[.,]\d{1,9}|[a-z]\d{1,9})(?<=\d)[.,]00?(?![.,]?\d)/g, '')
    .replace(PRICE_ZERO, '')
    .replace(/(?<![\d:])0(?=\d:\d\d)/g, '')
    .replace(/(?<=\d ?[ap])\.m\b\.?/g, 'm')
    .replace(/(?<=\d)(?: ?per ?cent\b| (?=[%‰°\p{Sc}](?! ?\d)))|(?<=\p{Sc}) (?=\d)/gu, (gap) => (gap.trim() ? '%' : ''))
    .replace(GLUED_UNIT, '$1 $2');
}
