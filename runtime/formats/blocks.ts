export type BlockKind = 'prose' | 'item' | 'heading' | 'quote' | 'table' | 'code';

/** A run of Markdown that no sentence crosses, without its list, quote or heading marker. */
export interface Block {
  kind: BlockKind;
  start: number;
  end: number;
  /** The indent of an item or paragraph, or the level of a heading. */
  depth: number;
}

interface Line {
  text: string;
  start: number;
}

const FENCE = /^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}(?=[^`]*$)|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})\s+/;
const TAG_LINE = /^\s*<\/?[\p{L}][^<>]{0,80}>$/u;
const BOLD_LINE = /^(?:\*\*[^*.!。！]{1,80}\*\*[:：]?|【[^】]{1,40}】)$/;
const ITEM =
  /^\s*(?:(?:[-*+•·]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?|\d{1,3}[、．]\s*|[（(]\d{1,3}[)）]\s*|[一二三四五六七八九十]{1,3}、)/;
const QUOTE = /^\s*(?:>\s?)+/;
const CLOSED = /[.!?:。！？：；]["'”’)）*_`]{0,3}$/;
const DANGLING = /(?:[,，、(]|\b(?:the|an?|of|to|and|or|with|by|from|than|that|is|are|be|not|as|at|in|for))$/;
/** Editors wrap prose at 72 columns or more; a shorter line without a stop is a rule of its own. */
const WRAP_WIDTH = 60;
const TAG_DEPTH = 0;
const BOLD_DEPTH = 7;

function linesOf(text: string): Line[] {
  return Array.from(text.matchAll(/[^\r\n]*(?:\r\n|\r|\n|$)/g), (match) => ({
    text: match[0].trimEnd(),
    start: match.index,
  }));
}

function continuesSentence(previous: string, line: string): boolean {
  const tail = previous.slice(-12);
  if (CLOSED.test(tail)) return false;
  if (DANGLING.test(tail)) return true;
  if (/^\s*[\p{Ll}\d]/u.test(line)) return previous.length >= WRAP_WIDTH || /^\s|[.!?]/.test(line);
  return previous.length >= WRAP_WIDTH && /^\s*(?:[`"“(\d{]|[A-Z]{2,}\b(?<!NEVER|ALWAYS|DO|NOTE|IMPORTANT))/.test(line);
}

function opening({ text, start }: Line): Block {
  const indent = text.length - text.trimStart().length;
  const block = (kind: BlockKind, marker: number, depth = indent): Block => ({
    kind,
    start: start + marker,
    end: start + text.length,
    depth,
  });
  const heading = HEADING.exec(text);
  if (heading) return block('heading', heading[0].length, heading[1]?.length);
  if (TAG_LINE.test(text)) return block('heading', indent, TAG_DEPTH);
  if (BOLD_LINE.test(text)) return block('heading', 0, BOLD_DEPTH);
  if (text[indent] === '|') return block('table', indent);
  const quote = QUOTE.exec(text);
  if (quote) return block('quote', quote[0].length);
  const item = ITEM.exec(text);
  return item ? block('item', item[0].length) : block('prose', indent);
}

export function splitBlocks(text: string): Block[] {
  const blocks: Block[] = [];
  let fence: string | undefined;
  let previous = '';
  for (const line of linesOf(text)) {
    const last = blocks.at(-1);
    const end = line.start + line.text.length;
    const trimmed = line.text.trimStart();
    if (fence && last) {
      if (trimmed) last.end = end;
      if (trimmed.startsWith(fence) && /^[`~]+$/.test(trimmed)) fence = undefined;
      continue;
    }
    fence = FENCE.exec(line.text)?.[1];
    if (fence) blocks.push({ kind: 'code', start: end - trimmed.length, end, depth: 0 });
    if (fence || !/[^\s\-=_*|:>]/.test(trimmed)) {
      previous = '';
      continue;
    }
    const block = opening(line);
    if (last && previous && block.kind === 'prose' && continuesSentence(previous, line.text)) last.end = end;
    else blocks.push(block);
    previous = block.kind === 'heading' || block.kind === 'table' ? '' : line.text;
  }
  return blocks;
}
