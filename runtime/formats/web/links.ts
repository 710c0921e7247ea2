import { type DomNode, oneLine } from './dom.ts';
import type { Link } from './page.ts';

const MOST_CHARACTERS = { text: 120, label: 240 };
const LISTS = /^(ul|ol|dl)$/;

function ownText(node: DomNode): string {
  if (node.childNodes.length === 0) return node.textContent ?? '';
  return LISTS.test(node.localName ?? '') ? ' ' : node.childNodes.map(ownText).join('');
}

/** A table of contents or an index says what a page is about beside the link, as often as in it. */
function entryText(entry: DomNode): string {
  const description = entry.nextElementSibling?.localName === 'dd' ? ownText(entry.nextElementSibling) : '';
  return oneLine(`${ownText(entry)} ${description}`);
}

/** Each address once, in the order of the page, with all that the page calls it. */
export function linksIn(node: DomNode, base: string): Link[] {
  const links = new Map<string, { text: string; labels: Set<string> }>();
  const entries = new Map<DomNode, string>();
  for (const anchor of node.querySelectorAll('a[href]')) {
    const url = URL.parse(anchor.getAttribute('href') ?? '', base);
    if (!url || !/^https?:$/.test(url.protocol)) continue;
    url.hash = '';
    const [text, entry] = [oneLine(anchor.textContent), anchor.closest('li, dt, tr, p') ?? anchor];
    const around = entries.get(entry) ?? (entry.localName === 'p' ? '' : entryText(entry));
    entries.set(entry, around);
    const link = links.get(url.href) ?? { text: '', labels: new Set() };
    link.text ||= text.slice(0, MOST_CHARACTERS.text);
    link.labels.add((around.length <= MOST_CHARACTERS.label && around) || text.slice(0, MOST_CHARACTERS.label));
    links.set(url.href, link);
  }
  return [...links].map(([url, { text, labels }]) => ({ url, text, labels: [...labels].filter(Boolean) }));
}
