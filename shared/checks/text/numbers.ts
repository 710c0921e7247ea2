import { languageGroup } from '../../common-words.ts';
import { type DecimalMark, numbersInDigits } from './digits.ts';
import { fold } from './fold.ts';
import { withoutMarkdown } from './markdown.ts';
import { BELOW_HUNDRED, numbersInChinese, numbersInEnglish } from './number-words.ts';

const MONTH_NAMES = `january february march april may june july august september october november december
  jan feb mar apr jun jul aug sep sept oct nov dec januar februar märz mai juni juli oktober dezember
  janvier février mars avril juin juillet août septembre octobre novembre décembre
  enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre`;
const MONTH = String.raw`(?<!\p{L})(?:${MONTH_NAMES.trim().replace(/\s+/g, '|')})(?!\p{L})`;
const DAY = String.raw`(?<![\d.,])(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th|er)?(?![.,]?\d|%)`;
const DAYS = `${DAY}(?:(?:[-–]| to | and )${DAY})?`;
const YEAR = String.raw`(?:1\d|20)\d\d(?![.,]?\d)`;
const HAN_NUMBER = '[\\d〇零一二三四五六七八九十百]{1,6}';
const DATE = [
  String.raw`(?<!\d)\d{4}([-/.])\d\d?\1\d\d?(?:t[\d:.]{4,12}z?)?(?!\d)|(?<![\d.])\d\d?([-/.])\d\d?\2(?:\d\d){1,2}(?!\d)`,
  String.raw`(?<=\b(?:on|by|until|due|since|from|dated|before|after) )\d\d?/\d\d?(?!\d)|(?<!\d)(?:19|20)\d\d-(?:0\d|1[0-2])(?!\d)`,
  String.raw`(?<!\d)\d\d?/${YEAR}|${DAYS}(?:\.? | of | de |-)${MONTH}(?:(?:\.?,? | de |-)${YEAR})?`,
  String.raw`(?<!\bin )${MONTH}\.? (?:the )?${DAYS}(?:,? ${YEAR})?|${MONTH}\.?,? ${YEAR}`,
  `(?:${HAN_NUMBER}年)?${HAN_NUMBER}月(?:${HAN_NUMBER}[日号])?`,
].join('|');

const HOUR = String.raw`(?<![\d.,:\p{Sc}])(?:2[0-4]|[01]?\d)(?:[.:][0-5]\d)?`;
const HOUR_WORD = String.raw`\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)`;
const ANY_HOUR = `(?:${HOUR}|${HOUR_WORD}(?:[ -](?:fifteen|thirty|forty-five))?)`;
const TIME = [
  // The first end of “9 to 5 pm” is a time too. “5 am Montag” is German for “5 on Monday”.
  String.raw`(?:${ANY_HOUR}(?: ?[-–] ?| (?:to|till|until|bis) |(?<=between [\w.:]{1,6}) and ))?${ANY_HOUR} ?` +
    String.raw`(?:[ap]\.m\b|pm\b|am\b(?! (?:\p{L}*tag|mittwoch|ende|anfang|\d))|o'clock|uhr\b|noon\b|midnight\b)`,
  String.raw`(?<=\b(?:at|by|until|till|from|before|after|around) )${ANY_HOUR} (?:in the (?:morning|afternoon|evening)|at night|tonight|sharp)\b`,
  String.raw`(?<=\b(?:half|quarter) past |\bquarter to )${ANY_HOUR}`,
  String.raw`(?<![\d:])\d\d?(?::\d\d(?::\d\d)?|h[0-5]\d)(?!\d)`,
  `(?<=[上下中]午|[早晚]上|凌晨)${HAN_NUMBER}[点时](?:${HAN_NUMBER}分)?|${HAN_NUMBER}点[钟半整]`,
].join('|');

const LABELS = `section sec subsection article art paragraph para clause chapter page pp p line row column table figure fig step
  item rule note footnote annex appendix schedule exhibit part volume version phase tier level option question source
  order invoice ticket case room gate platform flight seat id ref no nr artikel abschnitt absatz abs kapitel seite`;
const LABEL = LABELS.trim().replace(/\s+/g, '|');
/** “Order 5 boxes” and “the case 5 days ago” count something. */
const COUNTS = String.raw`(?:[.,]\d+)*(?: ?[%\p{Sc}]|[ -](?:percent|eur|usd|(?:business|working) days?|(?:day|week|month|year|hour|minute|time|euro|dollar|item|unit)s?)\b)`;
const NUMBERED = String.raw`(?:\d{1,9}(?!\d|${COUNTS})(?:\.\d{1,4}){0,4}[a-z]?|${BELOW_HUNDRED}(?!${COUNTS}))(?: ?\(\w{1,4}\)){0,4}`;
const VERB_BEFORE = String.raw`(?<!\b(?:to|can|may|please|you|i|we|in (?:this|that|which)|per|each|a|an) )`;
const CURRENCY = 'eur|usd|gbp|chf|cny|rmb|jpy|cad|aud|inr|rs';

/** What holds digits that count nothing. `asked` names it in a question that wants it, such as “which section”. */
const ASIDES: { pattern: string; asked?: (found: string) => string }[] = [
  { pattern: String.raw`\b(?:https?://|www\.)[!-~]+|(?<![\w.+-])[\w.+-]{1,64}@[\w.-]+` },
  { pattern: String.raw`(?<![\w./-])[\w./-]{1,100}\.(?:md|txt|pdf|csv|json|ya?ml|html?|docx?|xlsx?|png|jpe?g)\b` },
  { pattern: String.raw`(?<=[\p{L}.)%] ?)(?:\[\^?\d{1,2}(?:, ?\d{1,2}){0,9}\]){1,9}|(?<!10)\^\d+` },
  { pattern: DATE, asked: () => 'day|date|month' },
  { pattern: TIME, asked: () => 'time|hour' },
  {
    pattern:
      String.raw`${VERB_BEFORE}\b(?:(?:${LABEL})(?<!\bno)s? (?:no\.? |number |#)?|(?:sec|art|para|pp?|fig|ref|no|nr|abs)\. ?)${NUMBERED}` +
      String.raw`(?:-\d{1,4}\b)?|\b(?:${LABEL})s \d+(?:, \d+){0,9} (?:and|to|or) \d+`,
    asked: (found) => `${/^[a-z]+?(?=s?\b)/.exec(found)?.[0]}|id|\\w+ number(?! of)`,
  },
  { pattern: String.raw`(?<=\b(?:${LABEL})s \d{1,4} (?:and|to|or) )\d+` },
  { pattern: String.raw`[§¶]{1,2} ?${NUMBERED}`, asked: () => 'section|paragraph|article' },
  { pattern: `第${HAN_NUMBER}.?`, asked: () => 'section|article|place' },
  { pattern: String.raw`\b\d+(?:st|nd|rd|th)\b`, asked: () => 'place|rank|position|floor|century|day|grade|edition' },
  {
    pattern: [
      String.raw`#\d+|\+\d{1,3}(?:[ -]\(?\d{2,8}\)?){2,5}|(?<![\d.])\d+(?:-\d+){2,}|(?<![\d.])\d+(?:\.\d{1,2}(?!\d)){2,}`,
      String.raw`(?<![\w.])(?!(?:${CURRENCY})\d|(?:sub|under|over|to|a)-\d|\d[\d.]*(?:e|x)-?\d)\d*[a-z_]+-?\d(?:[-.]?\w)*`,
      String.raw`(?<![\w.,\p{Sc}])\d+[abefijnopqruyz]\b|(?<![\w.,:])(?!(?<=\d )\d{3}\b)0\d+\b`,
    ].join('|'),
    asked: () => 'id|code|version|\\w+ number(?! of)',
  },
  { pattern: String.raw`(?<=\bnot |n't |\binstead of |\brather than |不是|而非)\p{Sc}?\d+(?:[.,]\d+)*` },
];
/** Compiled on first use, to keep start-up quick. */
let compiledAsides: RegExp[] | undefined;

function asksFor(question: string, labels: string): boolean {
  const english = String.raw`\b(?:which|what)(?:'s| is| was)?(?: the| my| its)?(?: \w+)? (?:${labels})s?\b(?!\.? ?\d)`;
  return (
    new RegExp(english).test(question) || (/section|day/.test(labels) && /第几|哪一?[条章页天]|几[月号]/.test(question))
  );
}

/** “5. That is the limit.” opens with its answer, and “1. Pay 7” with a list. */
function withoutListNumbers(text: string): string {
  const marker = /^\d{1,2}[.)] ?(?=[^\s\d])|^\d{1,2}[.)] |(?<=^|[:;,] |\band )\(\d\)(?= \p{L})/gmu;
  const markers = text.match(marker) ?? [];
  const isList =
    markers.length > 1 || (markers[0]?.startsWith('1') && /^1\D.*\d/s.test(text.slice(text.search(marker))));
  return isList ? text.replace(marker, '') : text;
}

function numbersOf(text: string, mark: DecimalMark = '.'): number[] {
  return [...numbersInDigits(text, mark), ...numbersInEnglish(text), ...numbersInChinese(text)];
}

/** Digits in an id have no sign or decimals. */
function numbersOfAside(found: string): number[] {
  return [...(found.match(/\d+/g) ?? []).map(Number), ...numbersOf(found.replaceAll('-', ' '))];
}

const THREE_AFTER_POINT = /(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![.,]?\d)/g;
/** Euros are often grouped with points, whatever the language around them. */
const EUROS_WITH_THREE = /(?:€|\beur) ?[1-9]\d{0,2}\.\d{3}(?![.,]?\d)|\d\.\d{3} ?(?:€|eur)/;
/** “Model 15 256” may be two numbers. */
const MAY_BE_TWO = /(?<![\d.,]|\d )(\d{2,3}) ([1-9]\d\d)(?![., ]?\d)/g;

/** The marks that a text's language and its other figures point to. */
function decimalMarksIn(text: string, unfolded: string): DecimalMark[] {
  const language = languageGroup(unfolded);
  const point = language === 'english' || /\p{sc=Han}|\d\.\d\d?(?![.,]?\d)|\b0\.\d/u.test(text);
  const comma = language === 'continental' || /(?<![\d,])\d+,\d\d?(?![.,]?\d)|\b0,\d/.test(text);
  return [...(point ? (['.'] as const) : []), ...(comma ? ([','] as const) : [])];
}

function readFigures(text: string, [mark, other]: DecimalMark[]): Pick<Numbers, 'stated' | 'unsure'> {
  const parts = [...text.matchAll(MAY_BE_TWO)].flatMap((match) => match.slice(1).map(Number));
  const isSettled = mark && !other && (mark === ',' || !EUROS_WITH_THREE.test(text));
  if (isSettled) return { stated: numbersOf(text, mark), unsure: parts };
  const grouped = numbersOf(text.replace(THREE_AFTER_POINT, (figure) => figure.replace('.', ',')));
  const [one, another] = [new Set(numbersOf(text)), new Set(grouped)];
  return {
    stated: grouped.filter((number) => one.has(number)),
    unsure: [...one.symmetricDifference(another), ...parts],
  };
}

interface Numbers {
  /** What a reader would take for the text's numbers, in digits or in English or Chinese words. */
  stated: number[];
  /** What a figure with two readings may be, such as 1.500 where nothing tells the decimal mark. */
  unsure: number[];
  /** The ids, dates and references that were passed over. */
  asides: { text: string; numbers: number[] }[];
}

/** A date or a reference counts only where the question asks for it, as “In which year?” and “On what page?” do. */
export function numbersIn(text: string, question = ''): Numbers {
  const asking = fold(question);
  const found: Omit<Numbers, 'unsure'> = { stated: [], asides: [] };
  // Once case is gone, “5 may apply” would be a date.
  const unambiguous = withoutMarkdown(text).replace(/\bmay(?= [a-z])/g, 'might');
  let rest = withoutListNumbers(fold(unambiguous)).replaceAll('萬', '万').replaceAll('億', '亿');
  const asksWhen = /(?:^|[.?!,] |\b(?:since|until) )when\b|何时|什么时候|几点/.test(asking);
  const wantsYear = asksWhen || asksFor(asking, 'year') || /哪一?年/.test(asking);
  compiledAsides ??= ASIDES.map(({ pattern }) => new RegExp(pattern, 'gu'));
  for (const [at, pattern] of compiledAsides.entries()) {
    const asked = ASIDES[at]?.asked;
    rest = rest.replace(pattern, (aside) => {
      const numbers = numbersOfAside(aside);
      if (asked && asking && asksFor(asking, asked(aside))) found.stated.push(...numbers);
      else if (asksWhen && asked?.(aside).includes('time'))
        found.stated.push(...numbersOfAside(aside.replace(/[.:h]\d\d/g, '')));
      else if (wantsYear && asked?.(aside).includes('date')) found.stated.push(...numbers.filter((each) => each > 999));
      found.asides.push({ text: aside, numbers });
      return '…';
    });
  }
  const marks = decimalMarksIn(rest, unambiguous);
  const { stated, unsure } = readFigures(rest, marks.length > 0 ? marks : decimalMarksIn(asking, question));
  return { ...found, stated: [...stated, ...found.stated], unsure };
}

export function isWithin(actual: number, expected: number, tolerance: number): boolean {
  return Math.abs(actual - expected) <= tolerance + Math.abs(expected) * 1e-13;
}
