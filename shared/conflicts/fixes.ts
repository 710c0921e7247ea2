import type { Finding, FindingPlace } from './finding.ts';

/** Replaces `start` to `end`, in UTF-16 offsets, with `text`. */
export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

const LINE_MARKER = /^\s*(?:>\s*)*(?:#{1,6}|[-*+•·]|\d{1,3}[.)、．]|[（(]\d{1,3}[)）])?\s*(?:\[[ xX]\]\s*)?$/;
const EVERY_TOOL =
  /\b(?:every|each(?: and every)?|all|any)(?: (?:single|one|of|the|your|available|other))* tools?(?: (?:that )?(?:you have|available(?: to you)?|at your disposal))?/i;
const EVERY_TOOL_CHINESE = /(?:所有|全部|每一?个|任何)的?(?:可用的?)?工具/;
const OWN_CONDITION = /^(?:if|when|whenever) (?=(?:the|an?|you|someone|there) )/;
const LIMITABLE_WARNINGS = new Set(['reach', 'haste']);

export function applyTextEdit(text: string, edit: TextEdit): string {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

/** Null if the place is not a sentence, or if the text has changed under it. */
function rangeOf(text: string, { start, end, text: sentence }: FindingPlace) {
  return start !== undefined && end !== undefined && text.slice(start, end) === sentence ? { start, end } : null;
}

export function replaceSentence(text: string, place: FindingPlace, replacement: string): TextEdit | null {
  const range = rangeOf(text, place);
  return range && { ...range, text: replacement };
}

/** Takes the sentence out with its spacing, and its bullet or paragraph if nothing else is in it. */
export function removeSentence(text: string, place: FindingPlace): TextEdit | null {
  const range = rangeOf(text, place);
  if (!range) return null;
  const lineStart = text.slice(0, range.start).lastIndexOf('\n') + 1;
  const before = text.slice(lineStart, range.start);
  const [, space = '', lineBreak] = /^([^\S\r\n]*)(\r?\n|$)?/.exec(text.slice(range.end)) ?? [];
  const end = range.end + space.length;
  if (lineBreak === undefined) return { start: range.start, end, text: '' };
  if (!LINE_MARKER.test(before)) return { start: lineStart + before.trimEnd().length, end, text: '' };
  const next = end + lineBreak.length;
  const gapAbove = /\n(\r?\n)$/.exec(text.slice(Math.max(0, lineStart - 3), lineStart))?.[1] ?? '';
  if (next === text.length) return { start: lineStart - gapAbove.length, end: next, text: '' };
  const gapBelow = gapAbove || lineStart === 0 ? (/^\r?\n/.exec(text.slice(next))?.[0] ?? '') : '';
  return { start: lineStart, end: next + gapBelow.length, text: '' };
}

/** Whether `limitToTools` is a remedy for this side of a finding. The bundle must also have tools. */
export function canLimitToTools({ severity, kind, source }: Finding, place: FindingPlace): boolean {
  const isAboutScope = severity === 'conflict' || source === 'measured' || LIMITABLE_WARNINGS.has(kind);
  return isAboutScope && place.field === 'instructions';
}

/**
 * Confines a rule to the named tools. It also says which rule wins there: a narrower rule that declares no exception
 * would still clash with a general one.
 */
export function limitToTools(text: string, place: FindingPlace, toolNames: string[]): TextEdit | null {
  if (toolNames.length === 0) return null;
  const names = toolNames.map((name) => `\`${name}\``);
  const sentence = place.text;
  if ((sentence.match(/\p{sc=Han}/gu)?.length ?? 0) > (sentence.match(/[a-z]+/gi)?.length ?? 0)) {
    const rule = sentence.replace(EVERY_TOOL_CHINESE, names.length === 1 ? '该工具' : '这些工具');
    const list = [names.slice(0, -1).join('、'), names.at(-1)].filter(Boolean).join(' 或 ');
    return replaceSentence(text, place, `任务需要用到 ${list} 时，${withRemark(rule, '（此规则优先于一般规则）')}`);
  }
  const rule = sentence
    .replace(EVERY_TOOL, names.length === 1 ? 'that tool' : 'these tools')
    .replace(/^(?:\p{Lu}(?=\p{Ll})|A(?= ))/u, (letter) => letter.toLowerCase());
  const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names);
  const rest = OWN_CONDITION.test(rule) ? rule.replace(OWN_CONDITION, ' and ') : `, ${rule}`;
  return replaceSentence(
    text,
    place,
    `When a task needs ${list}${withRemark(rest, ' (this overrides more general rules)')}`,
  );
}

/** The remark goes inside the sentence, because the check reads each sentence on its own. */
function withRemark(sentence: string, remark: string): string {
  return sentence.replace(/[.!:;。！：；]*$/, (ending) => remark + ending);
}
