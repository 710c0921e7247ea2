import type { Source } from '../runs/result.ts';

/** A source's text, cut where the cited passage starts and ends. */
export interface PassageInContext {
  before: string;
  passage: string;
  after: string;
}

/** Finds a passage in its document, whatever became of the white space, and keeps `reach` characters on each side. */
export function locatePassage(text: string, passage: string, reach: number): PassageInContext | null {
  const needle = passage.replace(/\s+/g, '');
  const skipped = needle ? text.replace(/\s+/g, '').indexOf(needle) : -1;
  if (skipped < 0) return null;
  let [seen, start, end] = [0, 0, 0];
  for (const { 0: word, index } of text.matchAll(/\S+/g)) {
    if (seen <= skipped) start = index + skipped - seen;
    end = index + skipped + needle.length - seen;
    seen += word.length;
    if (seen >= skipped + needle.length) break;
  }
  return {
    before: start > reach ? `…${text.slice(start - reach, start)}` : text.slice(0, start),
    passage: text.slice(start, end),
    after: text.length > end + reach ? `${text.slice(end, end + reach)}…` : text.slice(end),
  };
}

/** A table look-up's passage as its heading and rows. Null for any other, or where a cell holds the separator. */
export function passageTable({ location, passage }: Source): { heading: string[]; rows: string[][] } | null {
  if (!/\.(csv|tsv|xlsx)$/i.test(location)) return null;
  // A long passage is cut short, in the middle of its last row.
  const [heading = [], ...rows] = passage
    .replace(/\n.*…$/, '')
    .split('\n')
    .map((line) => line.split(' | '));
  return heading.length > 1 && rows.every(({ length }) => length === heading.length) ? { heading, rows } : null;
}

/** A passage can start and end anywhere, so its Markdown is not parsed: only whole lines lose their marks. */
export function passageLines(text: string): { text: string; isHeading: boolean }[] {
  return text.split(/(\n)/).map((line) => {
    const heading = /^#{1,6} +(.*)/.exec(line)?.[1];
    return { text: heading ?? line.replace(/^_(.+)_$/, '$1'), isHeading: heading !== undefined };
  });
}

/** The heading above a passage's text, which tells two passages of one document apart. */
export function sectionOf({ title, passage }: Source): string | undefined {
  const first = passageLines(passage).find(({ text }) => text.trim() && text !== title);
  return first?.isHeading ? first.text : undefined;
}
