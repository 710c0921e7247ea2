import { type Block, type BlockKind, splitBlocks } from './blocks.ts';

export interface Sentence {
  /** UTF-16 offsets: `text` is exactly `source.slice(start, end)`, without list marker or surrounding space. */
  start: number;
  end: number;
  text: string;
  /** A heading, a table row and a fenced code block each count as one sentence. */
  kind: BlockKind;
  /** The number of its paragraph, list item or other block. */
  block: number;
  /** The headings above it, outermost first. */
  headings: readonly string[];
  /** The lead-ins ("Never:") of the lists that it is in, outermost first. */
  leadIns: readonly string[];
}

/** Inline code and short quotations are matched whole, so that a stop inside one ends nothing. */
const STOP_OR_QUOTE =
  /`[^`\n]{1,200}`|(?<![\w])"[^"\n]{1,300}"|“[^“”\n]{1,300}”|「[^「」\n]{1,300}」|[.!?…]{1,9}["'”’)\]*_]{0,4}(?=\s|\p{sc=Han})|[。！？]{1,9}[”’」）*]{0,4}/gu;
const ABBREVIATION =
  /(?:^|[^\p{L}'’])(?:e\.g|i\.e|vs|cf|approx|incl|excl|esp|mrs?|ms|dr|prof|st|v|viz|et al)\.$|^\W*\d{1,2}\.$/iu;
/** These end a sentence only before a capital. */
const MAYBE_ABBREVIATION = /(?:\b(?:etc|max|min|no|nos|inc|ltd|co|art|sec|fig|para|pp?|[a-z]\.[a-z])\.|\.\.|…)\)?$/i;

function endsSentence(body: string, from: number, match: RegExpExecArray): boolean {
  const end = match.index + match[0].length;
  const next = body.slice(end, end + 8);
  const opensWithCapital = /^\s+[*_]*\p{Lu}/u.test(next);
  if (match[0].startsWith('`')) return false;
  if (/^["“「]/.test(match[0])) return /[.!?。！？].$/.test(match[0]) && opensWithCapital;
  const before = body.slice(Math.max(from, end - 12), end);
  if (ABBREVIATION.test(before)) return false;
  return opensWithCapital || !MAYBE_ABBREVIATION.test(before);
}

function ranges(text: string, { kind, start, end }: Block): [number, number][] {
  if (kind === 'code' || kind === 'table' || kind === 'heading') return [[start, end]];
  const body = text.slice(start, end);
  const found: [number, number][] = [];
  let from = 0;
  for (const match of body.matchAll(STOP_OR_QUOTE)) {
    if (!endsSentence(body, from, match)) continue;
    found.push([start + from, start + match.index + match[0].length]);
    from = match.index + match[0].length;
  }
  return [...found, [start + from, end]];
}

/** The headings or lead-ins that are open at some point of a text. */
class Outline {
  #depths: number[] = [];
  titles: readonly string[] = [];

  closeFrom(depth: number): void {
    const index = this.#depths.findIndex((open) => open >= depth);
    if (index < 0) return;
    this.#depths = this.#depths.slice(0, index);
    this.titles = this.titles.slice(0, index);
  }

  open(depth: number, title: string): void {
    this.#depths = [...this.#depths, depth];
    this.titles = [...this.titles, title.slice(0, 300)];
  }
}

/** Splits Markdown in any script into sentences, in order and without overlap. */
export function splitSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  const headings = new Outline();
  const leadIns = new Outline();
  let afterLeadIn = false;
  for (const [index, block] of splitBlocks(text).entries()) {
    const { kind, depth } = block;
    // A paragraph's lead-in covers the list below it, or else the one block that follows.
    const listDepth = kind === 'item' ? depth + 0.5 : depth;
    if (kind === 'heading') headings.closeFrom(depth);
    if (kind === 'heading') leadIns.closeFrom(0);
    else if (kind === 'item' || (kind === 'prose' && !afterLeadIn)) leadIns.closeFrom(listDepth);
    let last = '';
    for (const [from, to] of ranges(text, block)) {
      const raw = text.slice(from, to);
      const body = raw.trim();
      if (!body) continue;
      const start = to - raw.trimStart().length;
      last = body;
      sentences.push({
        start,
        end: start + body.length,
        text: body,
        kind,
        block: index,
        headings: headings.titles,
        leadIns: leadIns.titles,
      });
    }
    afterLeadIn = (kind === 'prose' || kind === 'item') && /[:：][*_]{0,2}$/.test(last.slice(-3));
    if (kind === 'heading' && !last.startsWith('</')) headings.open(depth, last);
    if (afterLeadIn) {
      leadIns.closeFrom(listDepth);
      leadIns.open(listDepth, last);
    }
  }
  return sentences;
}
