import { indexTerms } from '#runtime/formats/terms.ts';
import { oncePerObject } from '../once-per-object.ts';
import { readAmounts } from '../read/amounts.ts';
import { replyLanguage } from '../read/language.ts';
import type { Rule } from '../read/rules.ts';

/** What the structural checks need to know about one sentence. */
export interface Traits {
  /** It demands or bans tools wholesale. */
  reachesAllTools: boolean;
  /** It demands every tool, whatever the request. */
  demandsAllTools: boolean;
  /** The most tool calls that it allows in any one turn. */
  toolBudget: number;
  /** The language that it demands of every reply. */
  language?: string;
  effort: 'quick' | 'thorough' | undefined;
  /** Identifiers, and whether the wording treats each as a tool. */
  identifiers: { name: string; isCalled: boolean }[];
  /** What follows its "never call", and whether that holds in every case. */
  ban?: { object: string; isOutright: boolean };
  /** It wants someone's approval for something, in every case. */
  needsApproval: boolean;
  /** Equal for two sentences that give the same rule. Empty if it gives none. */
  signature: string;
}

const IDENTIFIER = /`([A-Za-z][\w.-]*)(?:\(\))?`|(?<![\w./{<$@-])([a-z][a-z\d]*(?:_[a-z\d]+)+)(?![\w/@-]|\.\w)/g;
const CALLING = /(?:\b(?:call|calls|calling|invoke|invoking|tool)|调用|工具)\s*(?:the )?$/i;
const USING = /(?:\b(?:use|using|with|via|through|run)|使用|通过|用)\s*(?:the )?$/i;
const NOT_A_TOOL =
  /^\s*(?:[=:]|(?:field|parameter|argument|column|key|flag|variable|table|value|property|option|setting|status|format|case|set|for (?:variable|function|file|names))|字段|参数)/i;
const OWN_TOOLS = /\b(?:these|those|this bundle|listed|above|below|following)\b|这些|以下|上述/i;

function identifiersIn(text: string): Traits['identifiers'] {
  return Array.from(text.matchAll(IDENTIFIER), (match) => {
    const name = match[1] ?? match[2] ?? '';
    const before = text.slice(Math.max(0, match.index - 16), match.index);
    const after = text.slice(match.index + match[0].length);
    const isUsed = USING.test(before) && /^[a-z]+_[a-z_]+$/.test(name) && name !== 'snake_case';
    const isCalled =
      /^\s*(?:tool\b|工具)/i.test(after) || ((CALLING.test(before) || isUsed) && !NOT_A_TOOL.test(after));
    return { name, isCalled };
  });
}

const CONDITION = /\b(?:if|when|whenever|unless|except|only|while|until|without)\b|^for\b|如果|若|除非|除了|时[,，]/i;
const NEGATION = /\b(?:never|not|no|avoid|cannot)\b|n't\b|不|禁止|严禁|切勿|别/i;
const EVERY_TOOL =
  /\b(?:use|call|run|try|invoke|consult|query) (?:every|each|all)(?: (?:and every|single|one|of|the|your|available|other))* tools?\b|(?:调用|使用|用)(?:所有|全部|每一?个)的?(?:可用的?)?工具|(?:所有|全部|每一?个)的?工具都?(?:必须|要)?(?:调用|用)/i;
const NO_TOOLS =
  /\b(?:never|do not|don't|must not) (?:use|call|run|invoke) (?:any |a )?tools?\W*$|(?:不要|不得|禁止)(?:调用|使用)(?:任何)?工具\W*$/i;
const BAN =
  /(?:\b(?:never|do not|don't|must not) (?:ever )?(?:use|call|run|invoke) |(?:不要|不得|禁止|严禁)(?:调用|使用))(.+)/i;
const TOOL_LIMIT =
  /(?:\b(?:at most|no more than|up to|a maximum of|only|(?:not|never) \w+ more than) (\w+) tool(?:s| calls?)?\b(?! (?:calls? )?at (?:a time|once))|(?:最多|至多)只?能?(?:调用|使用)(\S{1,3})[个次]工具)/i;
const QUICK =
  /\b(?:answer|respond|reply|decide|work|act|be)\b(?: \w+){0,2} (?:quick(?:ly)?|fast|rapidly)\b|\bprioriti[sz]e speed\b|(?:尽快|快速|迅速)(?:回答|作答|回复|决定)/i;
const THOROUGH = /\b(?:thorough(?:ly)?|exhaustive(?:ly)?|search (?:every|all))\b|彻底|详尽|穷尽|全面(?:检索|搜索)/i;
const APPROVAL =
  /\b(?:approval|permission|confirm(?:ation)?|consent|ask(?: the \w+)?|sign-off)\b.*\b(?:before|first)\b|\bbefore\b.*\b(?:approval|permission|confirm(?:ation)?|consent)\b|\b(?:never|not|don't)\b.*\bwithout\b.*\b(?:approval|permission|confirm\w*|consent|asking)\b|\b(?:needs?|requires?) (?:\S+ ){0,2}(?:approval|confirmation)\b|(?:前|必须|须|先).*(?:批准|同意|确认)/i;
const APPROVAL_CASE = /\b(?:if|when|unless|except|over|above|under|no need|need not)\b|\d|如果|无需|不必/i;
const FILLERS = new Set('a an the always never do don t not must should you please any'.split(' '));

function toolBudget(text: string): number {
  const [, english, chinese] = TOOL_LIMIT.exec(text) ?? [];
  return readAmounts(english ?? chinese ?? '')[0]?.value ?? Infinity;
}

/** Only a whole sentence counts: the fragments of a list repeat innocently. */
function signature({ text, sentence }: Rule): string {
  const words = indexTerms(text).filter((word) => !FILLERS.has(word));
  const isRule = /[.!。]$/.test(text) || /^(?:always|never|do not|don't)\b/i.test(text);
  if (!isRule || words.length < 2) return '';
  return [NEGATION.test(text), ...sentence.leadIns, ...words.map((word) => word.replace(/(?<=\w{3})s$/, ''))].join(' ');
}

export const readTraits = oncePerObject((rule: Rule): Traits => {
  const { text, context, overrides } = rule;
  const isUnconditional =
    !overrides && !CONDITION.test(text) && !context.split(': ').some((part) => CONDITION.test(part));
  const isPositive = !overrides && !NEGATION.test(text);
  const wantsEveryTool = isPositive && EVERY_TOOL.test(text) && !OWN_TOOLS.test(text);
  const banned = overrides ? undefined : BAN.exec(text)?.[1];
  const isThorough = isPositive && (wantsEveryTool || THOROUGH.test(text));
  return {
    reachesAllTools: wantsEveryTool || (isUnconditional && NO_TOOLS.test(text)),
    demandsAllTools: wantsEveryTool && isUnconditional,
    toolBudget: isUnconditional ? toolBudget(text) : Infinity,
    effort: isThorough ? 'thorough' : isPositive && isUnconditional && QUICK.test(text) ? 'quick' : undefined,
    language: isUnconditional && rule.sentence.leadIns.length === 0 ? replyLanguage(text) : undefined,
    identifiers: identifiersIn(text),
    ban: banned
      ? { object: banned, isOutright: isUnconditional && /^(?:the )?\S+(?: tool)?$/.test(banned) }
      : undefined,
    needsApproval: !overrides && APPROVAL.test(text) && !APPROVAL_CASE.test(text),
    signature: signature(rule),
  };
});
