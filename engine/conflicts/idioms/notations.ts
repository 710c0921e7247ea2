import { NUMBER_WORDS } from '../vocabulary/units.ts';
import { oneOf, raw, type Rewrite } from './patterns.ts';

const QUOTE = `["“'‘]`;
const NUMBER_WORD = oneOf([...NUMBER_WORDS.small, ...NUMBER_WORDS.tens, 'hundred', 'thousand'].join());
const TIME_OR_LENGTH = oneOf('second, minute, hour, day, week, month, year, page, paragraph, sentence');

/** Ways to write dates, times and abbreviations, which would otherwise be read as numbers or sentence ends. */
const FORMATS: Rewrite[] = [
  ['yyyy[-/.]mm[-/.]dd|iso[- ]?8601|iso(?= (?:format|dates?))', 'iso date'],
  ['dd?[-/. ]m{1,4}[-/. ]yy(?:yy)?', 'day first'],
  ['m{1,4}[-/. ]dd?,?[-/. ]yy(?:yy)?', 'month first'],
  ['12[- ]?h(?:ou)?r? (?:clock|time|format|notation)|am/pm', 'twelvehour clock'],
  ['24[- ]?h(?:ou)?r? (?:clock|time|format|notation)', 'twentyfourhour clock'],
  [raw`u\.s\b\.?`, 'US'],
  [
    '(?<=the )us(?! (?:english|spelling|dollar|customary))|us(?= (?:customers|users|readers|clients|orders|residents))',
    'USA',
  ],
  [raw`p\.s\b\.?`, 'postscript'],
  ['in-(?:text|line)', 'inline'],
  ['1st(?=[ -]person)', 'first'],
  ['2nd(?=[ -]person)', 'second'],
  ['3rd(?=[ -]person)', 'third'],
  ['#{1,3}(?= head)', ''],
  // A date that is given as a pattern to follow.
  [raw`(?<=(?:like|as|format) )\d{4}-\d\d-\d\d`, 'iso date'],
  [raw`(?<=(?:like|as|format) )(?:1[3-9]|[23]\d)[/.]\d\d?[/.]\d{4}`, 'day first'],
  [raw`(?<=(?:like|as|format) )\d\d?/(?:1[3-9]|[23]\d)/\d{4}`, 'month first'],
  [raw`a\.?m\.? ?(?:or|and|/) ?p\.?m\b\.?`, 'twelvehour clock'],
  ['(?<=with |use |using )thousands separators?', 'commas'],
  ['markdown(?= (?:head|italic|bold|bullet|list|link))', ''],
  [
    raw`(?:never|do not|don['’]t) (?:use|mix|combine) (?:more than one|two|multiple) languages?|(?:never|do not|don['’]t) mix languages`,
    'always be monolingual',
  ],
  [raw`(?:utc|gmt) ?[+-]0?([1-9]\d?)`, 'zone $1'],
];

/** Words and letters that are spoken of, set in quotation marks so that they are compared as written. */
const MENTIONS: Rewrite[] = [
  [raw`(?:like|as if) (?:i['’]m|i am|i were|they are|they were) (?:five|5|a child)|eli5`, 'in plain language'],
  [raw`the letter ${QUOTE}?([a-z])["”'’]?(?![\w'])`, '"letter $1"'],
  [raw`call ((?:\w+ ){1,6}?)(?=${QUOTE})`, 'address $1 as '],
  [
    raw`(?:(?:only|just) (?:with )?)?(?:an? (?:simple )?)?${QUOTE}?yes["”'’]? ?(?:or|/) ?${QUOTE}?no["”'’]?(?: only)?`,
    'exactly 1 word',
  ],
  [
    raw`(?:[3-9]|1[0-2]|${oneOf(NUMBER_WORDS.small.slice(3, 13).join())})[- ]year[- ]olds?|(?:first|second|third|fourth|fifth)[- ]graders?`,
    'child',
  ],
];

/** Amounts that are written without a plain number. */
const AMOUNTS: Rewrite[] = [
  [raw`between (\W?\d[\d.,]*) ?([a-z°%℃]\S*) and (\W?\d[\d.,]*) ?\2`, 'between $1 and $3 $2'],
  ['half a dozen', '6'],
  [raw`a (?:full|whole)(?= ${TIME_OR_LENGTH}\b)`, '1'],
  [raw`(\d+%) or more(?= of)`, 'at least $1'],
  [raw`(\d+%) or less(?= of)`, 'at most $1'],
  ['(?<=(?:checked|verified|check it|read) )a second time', '2 times'],
  ['(?:an|one) hour and a half', '90 minutes'],
  ['noon|midday', '12 pm'],
  ['a few(?= (?:short |brief )?(?:lines|sentences))', '2 to 6'],
  ['a (?:full|whole) page', '1 page'],
  ['a quarter of an hour', '15 minutes'],
  // Contracts give a figure twice: "thirty (30) days".
  [raw`(?:${NUMBER_WORD}[ -]){1,4}(?:percent )?\((\d+%?)\)`, '$1'],
  [
    raw`stop (?:search|look|research|read|dig)\w*(?: \w+)? (?:as soon as|once|after|when|at) [^,;]*\b(?:first|one|an?)\b[^,;]*`,
    'be quick',
  ],
  ['(?:stop at|settle for|go with) the first [^,;]*', 'be quick'],
  [
    '(?:in|within|during) (?:(?:a|one|the|any) (?:single|same|given)|one)(?= (?:turn|reply|message|response|day|week|session))',
    'per',
  ],
  ['one at a time|one by one|one after (?:the other|another)', 'sequentially'],
  [raw`one (\w+(?: \w+)?) at a time`, 'only 1 $1 sequentially'],
  [
    raw`(?:exceeds?|surpass(?:es)?)(?= \W?\w)|(?:go|goes|runs?) (?:over|beyond|above|past)(?= (?:\W?\d|${NUMBER_WORD}|an? ))`,
    'be more than',
  ],
  [raw`(?:falls?|drops?|dips?) (?:below|under|short of)(?= \W?\w)`, 'be less than'],
  [raw`inside(?: of)?(?= \d)`, 'within'],
  [raw`an? (\w+) or two`, '1 to 2 $1'],
  ['a single|one single|a lone', 'exactly 1'],
  ['one-liners?', 'exactly 1 line'],
  ['a couple(?: of)?', '2 to 3'],
  ['a handful of', '2 to 6'],
  [
    '(?:multiple|several)(?= (?:[a-z]+ )?(?:paragraphs|sentences|sections|pages|options|examples|questions|sources))',
    'at least 2',
  ],
  ['half an hour', '30 minutes'],
  ['a fortnight', '14 days'],
  ['(?:the )?same[- ]day', 'within 1 day'],
  [raw`(?<=(?:than|within|under|least|most|to|over|for|after) )an?(?= ${TIME_OR_LENGTH}\b)`, '1'],
  ['twice', '2 times'],
  ['thrice', '3 times'],
  [raw`(?<!at )once(?=\W*$|[,;]| (?:at|per|an? ${TIME_OR_LENGTH}|only|and|before|max|each|every|then|in)\b)`, '1 time'],
  [raw`(?<=times? )(?:an?|each|every)(?= ${TIME_OR_LENGTH}\b)`, 'per'],
  [raw`(?<=\w )(?:daily|every day)(?=\W*$)`, '1 time per day'],
  [raw`(?<=\w )(?:weekly|every week)(?=\W*$)`, '1 time per week'],
  [raw`(?<=\w )(?:monthly|every month)(?=\W*$)`, '1 time per month'],
  ['at (?:a |the )?(?:very )?minimum|at the (?:very )?least', 'at least'],
  ['at (?:a |the )?maximum|at the very most', 'at most'],
  [raw`the top(?= \d)`, ''],
  [raw`(?<=\b(?:an?|the) (?:most )?\w+ )one(?=\W*$|[,;]| and)`, ''],
  ['multi-(paragraph|page|sentence)', 'at least 2 $1'],
  ['half(?= of)', '50%'],
  ['(?:a|one) quarter(?= of)', '25%'],
  ['(?:a|one) third(?= of)', '33%'],
  ['zero(?= (?:[a-z]+ing|jargon|emoji|humou?r|slang))', 'no'],
  [raw`, (?:and )?no more(?=\W*$)`, ''],
];

/** Rewritten before quotations and numbers are read. */
export const NOTATIONS = [...FORMATS, ...MENTIONS, ...AMOUNTS];
