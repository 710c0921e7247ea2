import { type Sentence, splitSentences } from '#runtime/formats/sentences.ts';
import { isChinese, NEGATIVE_LABEL, plainText } from '#shared/conflicts/wording.ts';

/** A sentence as the model reads it. Equal passages get equal verdicts. */
export interface Passage {
  /** Its heading, its lead-ins, and the sentence before if it leans on that. */
  context: string;
  /** Without Markdown, and with the "Never" of its list or the exception that follows it. */
  text: string;
}

export interface Rule extends Passage {
  sentence: Sentence;
  /** For a message to quote: the sentence, after the "Never:" of its list if it has one. */
  wording: string;
  /** It says that it wins over other rules, so it clashes with none. */
  overrides: boolean;
}

/** Anything longer is data, not a rule. */
const MAX_RULE_LENGTH = 1000;
/** More sentences than this that differ only in their numbers are rows of data. */
const MAX_SERIES = 5;
const EXAMPLE_LABEL =
  /^(?:❌|(?:an? |some |more |here (?:is|are) )?(?:\w+ ){0,2}(?:examples?|samples?|templates?)\b(?! (?:must|should|need))|(?:bad|good|wrong|right|incorrect|correct|before|after|user|customer|assistant|q|a)$|e\.g)|\b(?:for example|for instance|such as|like this|e\.g\.?)$|^(?:错误|正确|反面|正面)?(?:示例|例子|范例|样例|反例)|(?:例如|比如)$/i;
const MISTAKES_LABEL =
  /\b(?:mistakes|pitfalls|red flags|anti-?patterns|failures|rationali[sz]ations|warning signs)\b|常见错误/i;
const FIRM = /^\W*(?:always|never|do not|don't)\b|\bmust\b|必须|不得|禁止|不要/i;
const NEGATED = /^\W*(?:never|do not|don't|no|avoid)\b|^(?:不|禁止|严禁|切勿|避免)/i;
const OPENS_A_CASE = /^\W*(?:(?:if|when|whenever|for|once|during)\b|如果|若|当|遇到|对于)|^(?!wh|how)[^,;?]{1,60}\?$/i;
const REFERS_BACK = /^(?:\S+ ){1,4}(?:it|them)\b|^(?:only )?(?:then|afterwards|after that|otherwise)\b|^(?:否则|然后)/i;
const EXCEPTION_NOTE =
  /^\W*(?:the (?:only |one |sole )?exceptions?|(?:one |an )?exceptions?\b|except\b|this (?:rule |limit )?does(?: not|n't) apply|例外|唯一的?例外)|\b(?:is|are) (?:exempt|the (?:only |one )?exception)\b|除外[。.]?$/i;
const OVERRIDE =
  /\b(?:as an exception|(?:this|which) (?:rule )?(?:overrides|supersedes|takes (?:precedence|priority)))\b|[此本]规则优先|作为例外/i;
const QUESTION = /\?["')]*$/;
const BARE_LABEL = /^(?:\S+ ){0,3}[^\s\p{sc=Han}]+:$|^\p{sc=Han}{1,8}:$/u;
const ONLY_QUOTED = /^(?:"[^"]*"|`[^`]*`|\[[^\]]*\])\W*$/;

const label = (title: string) => plainText(title).replace(/^[^\p{L}\p{N}❌]+|^\d+[.)] |[\s:>#]+$/gu, '');
const isAside = (title: string) => EXAMPLE_LABEL.test(title) || MISTAKES_LABEL.test(title);
const neighbourText = (other?: Sentence) =>
  other && other.text.length <= MAX_RULE_LENGTH ? plainText(other.text) : '';

function isExample(sentence: Sentence, text: string): boolean {
  const ownLabel = /^([^:"`,]{1,48}):/.exec(text)?.[1] ?? '';
  if (EXAMPLE_LABEL.test(ownLabel) || text.startsWith('❌')) return true;
  if (sentence.headings.some((title) => /^<(?!\/).*example/i.test(title))) return true;
  if (sentence.leadIns.map(label).some(isAside)) return true;
  return isAside(label(sentence.headings.at(-1) ?? '')) && !FIRM.test(text);
}

const isProse = ({ kind }: Sentence) => kind !== 'code' && kind !== 'table' && kind !== 'heading';

export const isOverlong = (sentence: Sentence) => isProse(sentence) && sentence.text.length > MAX_RULE_LENGTH;

function readRule(sentence: Sentence, before?: Sentence, after?: Sentence): Rule | undefined {
  const { kind, block } = sentence;
  if (!isProse(sentence) || isOverlong(sentence)) return;
  const own = plainText(sentence.text);
  if (!/\p{L}/u.test(own) || QUESTION.test(own) || BARE_LABEL.test(own) || isExample(sentence, own)) return;

  const titles = [...sentence.headings.slice(-1), ...sentence.leadIns].map(label);
  const nearest = sentence.leadIns.length > 0 || kind === 'item' ? (titles.at(-1) ?? '') : '';
  const isBanned = NEGATIVE_LABEL.test(nearest);
  if (!isBanned && ONLY_QUOTED.test(own)) return;
  if (isBanned) titles.splice(-1, 1, nearest.replace(NEGATIVE_LABEL, '').trim());
  // What follows an item's first sentence explains the ban, and is not itself banned.
  const opensBlock = before?.block !== block;
  const ban = isBanned && opensBlock && !NEGATED.test(own) ? (isChinese(own) ? '禁止' : 'Never ') : '';

  const previous = opensBlock ? '' : neighbourText(before);
  const leansOnPrevious = (OPENS_A_CASE.test(previous) && !OPENS_A_CASE.test(own)) || REFERS_BACK.test(own);
  const next = after && after.block <= block + 1 ? neighbourText(after) : '';
  return {
    sentence,
    wording: ban ? `${nearest}: ${sentence.text}` : sentence.text,
    context: [...titles, leansOnPrevious ? previous : ''].filter(Boolean).join(': '),
    text: `${ban}${own}${EXCEPTION_NOTE.test(next) ? ` ${next}` : ''}`,
    overrides: OVERRIDE.test(own),
  };
}

const withoutNumbers = ({ text }: Rule) => text.replace(/\d+/g, '0');

/** Every sentence that could be a rule. Code, tables, headings, labels, questions, examples and records are not. */
export function readRules(text: string): Rule[] {
  const rules = splitSentences(text).flatMap(
    (sentence, index, all) => readRule(sentence, all[index - 1], all[index + 1]) ?? [],
  );
  const series = [...Map.groupBy(rules, withoutNumbers).values()];
  const records = new Set(series.filter((alike) => new Set(alike.map((rule) => rule.text)).size > MAX_SERIES).flat());
  return rules.filter((rule) => !records.has(rule));
}
