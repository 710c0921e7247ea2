import { shorten } from '../../format.ts';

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
