import { shorten } from '#shared/format.ts';

const CITATION = /\s?[[【]\^?src-[^\]】\n]{1,200}[\]】]/gi;
const SPACE_BESIDE_CHINESE = /(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu;

export function withoutCitations(text: string): string {
  return text.replace(CITATION, '');
}

/** Evens out what a reader would not count as a difference: case, width, quote marks, spacing and bold type. */
export function comparable(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll('ς', 'σ')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐−]/g, '-')
    .replace(/\*\*([^*\n]{1,500})\*\*/g, '$1')
    .replace(/\s+/g, ' ')
    .replace(SPACE_BESIDE_CHINESE, '')
    .trim();
}

export function includesText(text: string, part: string): boolean {
  return comparable(text).includes(comparable(part));
}

export function excerpt(text: string, length = 120): string {
  const line = text
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return shorten(line, length);
}

/** An excerpt that ends a sentence, with no second full stop after its own. */
export function quoted(text: string): string {
  const shown = excerpt(text);
  if (!shown) return 'empty.';
  return /[.!?…。！？]$/.test(shown) ? `“${shown}”` : `“${shown}”.`;
}

/** The JSON that is the whole text, or its one fenced block. Undefined if there is none. */
export function jsonIn(text: string): unknown {
  const blocks = text.split('```');
  const candidates = blocks.length === 3 ? [text, blocks[1]?.replace(/^json/i, '') ?? ''] : [text];
  for (const candidate of candidates) {
    try {
      return JSON.parse(candidate);
    } catch {
      continue;
    }
  }
  return undefined;
}
