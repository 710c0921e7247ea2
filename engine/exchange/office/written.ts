import { type Citation, sourceName, UNVERIFIED_NOTE } from '#shared/present/citations.ts';
import type { markdownTree } from '#shared/present/markdown.ts';

/** A text as it is shown, with its citations. */
export type Written = ReturnType<typeof markdownTree>;

/** XML cannot hold these characters, and Office refuses a file that has one. */
export function xmlText(text: string): string {
  return text.toWellFormed().replace(/[^\t\n\r\x20-\ufffd\u{10000}-\u{10ffff}]/gu, '');
}

export function sourceLine({ source }: Citation): string {
  if (!source) return `Unverified. ${UNVERIFIED_NOTE}`;
  const name = sourceName(source);
  return name.startsWith(source.title) ? name : `${source.title} (${name})`;
}
