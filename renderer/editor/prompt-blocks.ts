import type { PromptSegment } from '#shared/config/compose.ts';
import type { SourcedText } from '#shared/config/fill.ts';
import type { Finding } from '#shared/conflicts/finding.ts';

const BLOCK_CHARACTERS = 4000;

export interface Piece {
  text: string;
  finding?: Finding;
}

function filledOffset({ fills }: SourcedText, offset: number): number {
  const before = fills.findLast((fill) => fill.sourceEnd <= offset);
  return before ? before.end + offset - before.sourceEnd : offset;
}

/** The marked ranges of a segment's text, in order and without overlap. An earlier finding wins a sentence. */
function markedRanges({ source, offset }: PromptSegment, findings: Finding[]) {
  if (!source) return [];
  const ranges = findings.flatMap((finding) =>
    finding.places.flatMap(({ file, start, end, text }) =>
      file === source.file && start !== undefined && end !== undefined && source.source.slice(start, end) === text
        ? { finding, start: filledOffset(source, start) - offset, end: filledOffset(source, end) - offset }
        : [],
    ),
  );
  const kept: typeof ranges = [];
  for (const range of ranges.sort((a, b) => a.start - b.start)) {
    if (range.start >= (kept.at(-1)?.end ?? 0) && range.end > 0) kept.push(range);
  }
  return kept;
}

function blockEnd(text: string, start: number): number {
  const limit = start + BLOCK_CHARACTERS;
  if (limit >= text.length) return text.length;
  const lineEnd = text.slice(start, limit).lastIndexOf('\n') + 1;
  return lineEnd > 0 ? start + lineEnd : limit + (/[\uDC00-\uDFFF]/.test(text.charAt(limit)) ? 1 : 0);
}

/** A segment as blocks of plain and marked pieces. Blocks off screen cost no layout, so a huge text stays smooth. */
export function promptBlocks(prompt: string, segment: PromptSegment, findings: Finding[]): Piece[][] {
  const text = prompt.slice(segment.start, segment.end);
  const ranges = markedRanges(segment, findings);
  const blocks: Piece[][] = [];
  for (let at = 0; at < text.length;) {
    const end = blockEnd(text, at);
    const pieces: Piece[] = [];
    for (const range of ranges.filter((candidate) => candidate.end > at && candidate.start < end)) {
      const [from, to] = [Math.max(at, range.start), Math.min(end, range.end)];
      pieces.push({ text: text.slice(at, from) }, { text: text.slice(from, to), finding: range.finding });
      at = to;
    }
    blocks.push([...pieces, { text: text.slice(at, end) }].filter((piece) => piece.text));
    at = end;
  }
  return blocks;
}
