import { Readability } from '@mozilla/readability';
import { type DomNode, oneLine, removeAll, TEXT } from './dom.ts';

const FURNITURE =
  'nav, [role="navigation"], [role="banner"], [role="contentinfo"], [role="search"], [role="dialog"], .navheader, .navfooter, div.toc, div#toc';
/** Readability looks for one article. Where it keeps less of the prose than this, the page is a list of several. */
const LEAST_KEPT = 0.7;
const LEAST_PROSE = 0.2;
const LEAST_MENU_LINKS = 3;
const NUMBER = 'data-place';
/** Kept or left out as a whole. */
const UNDIVIDED = /^(p|pre|h[1-6]|dl|ul|ol)$/;

const textLength = ({ textContent }: DomNode) => oneLine(textContent).length;
const placeIn = (element: DomNode | null) => Number(element?.closest(`[${NUMBER}]`)?.getAttribute(NUMBER) ?? NaN);

function proseLength(node: DomNode, links = 'a[href]'): number {
  return node.querySelectorAll(links).reduce((rest, link) => rest - textLength(link), textLength(node));
}

const isMostlyLinks = (node: DomNode, links?: string): boolean =>
  proseLength(node, links) < LEAST_PROSE * textLength(node);

const isMenu = (element: DomNode) =>
  /^(div|section|form|ul|ol)$/.test(element.localName ?? '') &&
  element.querySelectorAll('a[href]').length >= LEAST_MENU_LINKS &&
  isMostlyLinks(element);

/**
 * Readability says where the article starts and ends. Its own copy is not used: within an article it drops
 * headings and terms by their ids and links, which leaves a fact under the wrong name.
 */
function cutTo(found: DomNode, main: DomNode): void {
  const kept = found.querySelectorAll('*');
  const hasOwnText = ({ childNodes }: DomNode) => childNodes.some((node) => node.nodeType === TEXT && textLength(node));
  const written = kept.filter(hasOwnText).map(placeIn).filter(Number.isFinite);
  const [first, last] = [
    written.reduce((a, b) => Math.min(a, b), Infinity),
    written.reduce((a, b) => Math.max(a, b), 0),
  ];
  const start =
    main
      .querySelectorAll('h1, h2')
      .map(placeIn)
      .findLast((place) => place <= first) ?? first;
  const keptPlaces = new Set(kept.map(placeIn));
  const prune = (parent: DomNode, end: number) => {
    for (const child of [...parent.children]) {
      const [from, to] = [placeIn(child), child.nextElementSibling ? placeIn(child.nextElementSibling) : end];
      const isInside = to > start && from <= last;
      const isBetween = from > start && to <= last;
      if (!keptPlaces.has(from) && (!isInside || (isBetween && isMenu(child)))) child.remove();
      else if (!UNDIVIDED.test(child.localName ?? '')) prune(child, to);
    }
  };
  prune(main, Infinity);
}

/** The page without its menus, banners and footers. The document is used up. */
export function article(document: DomNode, body: DomNode): DomNode {
  removeAll(body, FURNITURE);
  removeAll(body, 'header, footer, aside', (element) => !element.closest('main, article, [role="main"]'));
  removeAll(body, 'a[href^="#"]', ({ textContent }) => /^([#¶§]|skip to .*)$/i.test(oneLine(textContent)));
  // A table of contents has the words of every heading and none of the facts, so a search would find it first.
  removeAll(body, 'ul, ol, dl', (list) => isMostlyLinks(list, 'a[href^="#"]'));
  for (const [place, element] of body.querySelectorAll('*').entries()) element.setAttribute(NUMBER, String(place));
  const main = (body.querySelector('main, [role="main"]') ?? body).cloneNode(true);
  const found = new Readability(document as never, { serializer: (node) => node as DomNode }).parse()?.content;
  if (found && proseLength(found) >= LEAST_KEPT * proseLength(main)) cutTo(found, main);
  return main;
}
