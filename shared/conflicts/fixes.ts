import type { Finding, FindingPlace } from './finding.ts';
import { isChinese, NEGATIVE_LABEL } from './wording.ts';

/** In UTF-16 offsets. */
interface Range {
  start: number;
  end: number;
}

/** Replaces the range with `text`. */
export interface TextEdit extends Range {
  text: string;
}

type Located = Pick<FindingPlace, 'start' | 'end' | 'text'>;

const LINE_MARKER = /^\s*(?:>\s*)*(?:#{1,6}|[-*+•·]|\d{1,3}[.)、．]|[（(]\d{1,3}[)）])?\s*(?:\[[ xX]\]\s*)?$/;
const EVERY_TOOL =
  /\b(?:every|each(?: and every)?|all|any)(?: (?:single|one|of|the|your|available|other))* tools?(?: (?:that )?(?:you have|available(?: to you)?|at your disposal))?/i;
const EVERY_TOOL_CHINESE = /(?:所有|全部|每一?个|任何)的?(?:可用的?)?工具/;
const OWN_CONDITION = /^(?:if|when|whenever) (?=(?:the|an?|you|someone|there) )/;
const LIMITABLE_WARNINGS = new Set(['reach', 'haste']);
const REMARKS = { english: ' (this overrides more general rules)', chinese: '（此规则优先于一般规则）' };
/** Words that have a capital only because they open the sentence. Any other may be a name. */
const ORDINARY_OPENER =
  /^(?:Always|Never|Do|Don['’]t|Use|Call|Keep|Write|Answer|Reply|Respond|Be|Ask|Give|Include|Avoid|Search|Make|Put|Show|Only|If|When|Whenever|Before|After|You|The|An?|All|Every|Each)\b(?![^,:]{0,30}:\**\s)/;
const LEAD_IN = /[:：][*_]{0,2}$/;
const ITEM = /^(\s*)(?:[-*+•·]|\d{1,3}[.)、．])\s*/;
const EMPHASIS = /`[^`]*`|(\*+|~~|(?<!\w)_+|_+(?!\w))/g;

export function applyTextEdit(text: string, edit: TextEdit): string {
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

/** Null if the place is not a sentence, or if the text has changed under it. */
function rangeOf(text: string, { start, end, text: sentence }: Located) {
  return start !== undefined && end !== undefined && text.slice(start, end) === sentence ? { start, end } : null;
}

export function replaceSentence(text: string, place: FindingPlace, replacement: string): TextEdit | null {
  const range = rangeOf(text, place);
  return range && { ...range, text: replacement };
}

/** The emphasis that a sentence closes but did not open, and that which it leaves open. */
function looseEmphasis(sentence: string): { closing: string; opening: string } {
  const open: string[] = [];
  let closing = '';
  for (const { 1: mark, index } of sentence.matchAll(EMPHASIS)) {
    if (!mark) continue;
    const [before = ' ', after = ' '] = [sentence[index - 1], sentence[index + mark.length]];
    if (open.at(-1) === mark && /\S/.test(before)) open.pop();
    else if (/[\s(（“"]/.test(before) && /\S/.test(after)) open.push(mark);
    else if (/\S/.test(before) && !/[\p{L}\p{N}]/u.test(after)) closing += mark;
  }
  return { closing, opening: open.join('') };
}

/** Where a lead-in starts that has only these lines under it. Left behind, it would govern whatever comes next. */
function leadInLeftAlone(text: string, { start, end }: Range): number | undefined {
  const above = text.slice(0, start).trimEnd();
  const line = above.slice(above.lastIndexOf('\n') + 1);
  if (!LEAD_IN.test(line) || /^\s*#/.test(line)) return undefined;
  const indent = (own: string) => ITEM.exec(own)?.[1]?.length ?? -1;
  const next = /^.*\S.*/m.exec(text.slice(end))?.[0] ?? '';
  const isInside = indent(line) < 0 || indent(text.slice(start)) > indent(line);
  const goesOn =
    indent(next) > indent(line) ||
    (indent(text.slice(start)) < 0 && /^[^\S\n]*\S/.test(text.slice(end)) && !/\n\s*\n$/.test(text.slice(start, end)));
  if (!isInside || goesOn) return undefined;
  const earlier = /^.*[.!?](?= )\s+|^.*[。！？]/.exec(line.replace(ITEM, (marker) => '-'.repeat(marker.length)))?.[0];
  return above.length - line.length + (earlier ?? ITEM.exec(line)?.[0] ?? '').length;
}

/** Takes the sentence out with its spacing, and its bullet, paragraph and lead-in if nothing else is left to them. */
export function removeSentence(text: string, place: Located): TextEdit | null {
  const range = rangeOf(text, place);
  if (!range) return null;
  const { closing, opening } = looseEmphasis(place.text);
  const [spaceBefore, spaceAfter] = [text.slice(0, range.start), text.slice(range.end)];
  const [start, end] = [spaceBefore.trimEnd().length, text.length - spaceAfter.trimStart().length];
  if (closing && opening) return { start, end, text: `${closing} ${opening}` };
  if (closing) return { start, end: range.end, text: closing };
  if (opening) return { start: range.start, end, text: opening };
  const edit = removeRange(text, range);
  const lineStart = spaceBefore.lastIndexOf('\n') + 1;
  const tookLine = edit.start <= lineStart && (edit.end === text.length || text[edit.end - 1] === '\n');
  const leadIn = tookLine ? leadInLeftAlone(text, { start: lineStart, end: edit.end }) : undefined;
  return leadIn === undefined ? edit : removeRange(text, { start: leadIn, end: range.end });
}

function removeRange(text: string, range: Range): TextEdit {
  const lineStart = text.slice(0, range.start).lastIndexOf('\n') + 1;
  const before = text.slice(lineStart, range.start);
  const [, space = '', lineBreak] = /^([^\S\r\n]*)(?:(\r?\n|$)|)/.exec(text.slice(range.end)) ?? [];
  const end = range.end + space.length;
  if (lineBreak === undefined) return { start: range.start, end, text: '' };
  if (!LINE_MARKER.test(before)) return { start: lineStart + before.trimEnd().length, end, text: '' };
  const next = end + lineBreak.length;
  const gapAbove = /\n(\r?\n)$/.exec(text.slice(Math.max(0, lineStart - 3), lineStart))?.[1] ?? '';
  if (next === text.length) return { start: lineStart - gapAbove.length, end: next, text: '' };
  const gapBelow = gapAbove || lineStart === 0 ? (/^\r?\n/.exec(text.slice(next))?.[0] ?? '') : '';
  return { start: lineStart, end: next + gapBelow.length, text: '' };
}

/** Not a lead-in, because its list would then mean something else. */
export function canRemove({ field, text }: FindingPlace): boolean {
  return field !== undefined && !LEAD_IN.test(text);
}

/**
 * Whether `limitToTools` resolves a finding. The bundle must also have tools. It does not between two rules of one
 * bundle, which would still meet, or for a fact, which cannot depend on the tool in use.
 */
export function canLimitToTools({ kind, source, places }: Finding, place: FindingPlace): boolean {
  const isLimited = Object.values(REMARKS).some((remark) => place.text.includes(remark));
  if (place.field !== 'instructions' || isLimited) return false;
  if (source === 'measured' || LIMITABLE_WARNINGS.has(kind)) return true;
  const isBetweenTexts = places.some(({ origin }) => origin !== place.origin);
  return isBetweenTexts && kind !== 'value' && kind !== 'duplicate-rule';
}

/** Under "Do not:" or "You must:", a sentence goes on from its lead-in, and nothing may come between them. */
function followsLeadIn(text: string, start: number): boolean {
  const lines = text.slice(0, start).split('\n');
  if (!LINE_MARKER.test(lines.pop() ?? '')) return false;
  const above = lines.findLast((line) => (line.trim() && !ITEM.test(line)) || LEAD_IN.test(line.trim()))?.trim() ?? '';
  return LEAD_IN.test(above) || NEGATIVE_LABEL.test(above);
}

/**
 * Confines a rule to the named tools. It also says which rule wins there: a narrower rule that declares no exception
 * would still clash with a general one.
 */
export function limitToTools(text: string, place: FindingPlace, toolNames: string[]): TextEdit | null {
  const range = rangeOf(text, place);
  if (!range || toolNames.length === 0) return null;
  const names = toolNames.map((name) => `\`${name}\``);
  // The new words go inside the sentence's emphasis and before its stop, because the check reads each sentence alone.
  const [, opening = '', body = '', stop = '', closing = ''] =
    /^([*_]*)(.*?)([.!:;。！：；]*)([*_]*)$/s.exec(place.text) ?? [];
  const isFollowed = /^[^\S\n]*\S/.test(text.slice(range.end));
  const limited = (words: string, fullStop: string) => ({
    ...range,
    text: stop ? `${opening}${words}${stop}${closing}` : `${opening}${words}${isFollowed ? fullStop : ''}${closing}`,
  });
  if (isChinese(body)) {
    const rule = body.replace(EVERY_TOOL_CHINESE, names.length === 1 ? '该工具' : '这些工具');
    const list = [names.slice(0, -1).join('、'), names.at(-1)].filter(Boolean).join(' 或 ');
    const scope = followsLeadIn(text, range.start) ? `在任务需要用到 ${list} 时` : `任务需要用到 ${list} 时，`;
    return limited(`${scope}${rule}${REMARKS.chinese}`, '。');
  }
  const rule = body.replace(EVERY_TOOL, names.length === 1 ? 'that tool' : 'these tools');
  const scope = `a task needs ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names)}`;
  if (!ORDINARY_OPENER.test(rule) || followsLeadIn(text, range.start))
    return limited(`${rule} when ${scope}${REMARKS.english}`, '.');
  const lowered = rule.charAt(0).toLowerCase() + rule.slice(1);
  const rest = OWN_CONDITION.test(lowered) ? lowered.replace(OWN_CONDITION, ' and ') : `, ${lowered}`;
  return limited(`When ${scope}${rest}${REMARKS.english}`, '.');
}
