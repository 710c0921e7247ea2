import { isCollection, isNode, isPair, type YAMLMap, type YAMLSeq } from 'yaml';

/** One key or item of a block collection, as text. */
interface EntrySpan {
  /** The comment and blank lines above it, which move with it. */
  lead: string;
  /** At the key or the dash. */
  start: number;
  /** At the end of its last line, after any comment there. */
  end: number;
}

function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

function skipComments(text: string, offset: number): number {
  const filler = /(?:\s|#[^\n]*)*/y;
  filler.lastIndex = offset;
  filler.test(text);
  return filler.lastIndex;
}

function contentEnd(text: string, node: unknown): number {
  if (isPair(node)) return Math.max(contentEnd(text, node.key), contentEnd(text, node.value));
  if (isCollection(node) && !node.flow) return contentEnd(text, node.items.at(-1));
  let end = isNode(node) ? (node.range?.[1] ?? 0) : 0;
  while (/\s/.test(text[end - 1] ?? '')) end--;
  return end;
}

/** The start of the comment lines directly above a line. */
function commentsAbove(text: string, start: number): number {
  const above = lineStart(text, Math.max(0, start - 1));
  return start > 0 && text.slice(above, start).trimStart().startsWith('#') ? commentsAbove(text, above) : start;
}

interface BlockLayout {
  entries: EntrySpan[];
  indent: string;
  /** False where the first entry follows a dash on the same line. */
  ownsLine: boolean;
  start: number;
  end: number;
}

export function blockLayout(text: string, node: YAMLMap | YAMLSeq, isList: boolean): BlockLayout {
  const first = skipComments(text, node.range?.[0] ?? 0);
  const firstLine = lineStart(text, first);
  const ownsLine = text.slice(firstLine, first).trim() === '';
  // A comment above a map's first key is often about the whole file, so it stays where it is.
  const start = !ownsLine ? first : isList ? commentsAbove(text, firstLine) : firstLine;
  let from = start;
  const entries = node.items.map((item): EntrySpan => {
    const entryStart = skipComments(text, from);
    const lead = text.slice(from, Math.max(from, lineStart(text, entryStart)));
    const end = lineEnd(text, Math.max(entryStart, contentEnd(text, item)));
    from = end + 1;
    return { lead, start: entryStart, end };
  });
  return { entries, indent: ' '.repeat(first - firstLine), ownsLine, start, end: from - 1 };
}
