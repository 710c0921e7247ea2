import { DOMParser } from 'linkedom';
import { article } from './article.ts';
import { type DomNode, oneLine, removeAll } from './dom.ts';
import { linksIn } from './links.ts';
import { toMarkdown } from './markdown.ts';
import type { PageTask, ParsedPage } from './page.ts';

const UNSEEN =
  'script, style, template, noscript, title, svg, iframe, select, button, dialog, [hidden], [aria-hidden="true"]';
const UNSEEN_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

function parse(text: string, type: 'text/html' | 'text/xml'): DomNode {
  return new DOMParser().parseFromString(text, type) as unknown as DomNode;
}

/** The parser builds only the tags that are written, and keeps the case of attributes. A browser does neither. */
function parseAsBrowser(html: string): { document: DomNode; body: DomNode } {
  const content = html.replace(/<\/?(?:!doctype|html|head|body)(?:\s[^<>]*)?>/gi, '').replace(/\r\n?/g, '\n');
  const document = parse(`<html><head></head><body>${content}</body></html>`, 'text/html');
  for (const element of document.querySelectorAll('*')) {
    for (const { name, value } of [...element.attributes]) {
      if (name !== name.toLowerCase()) element.setAttribute(name.toLowerCase(), value);
    }
  }
  return { document, body: document.querySelector('body') ?? document };
}

export function readHtml({ url, text: html, as }: PageTask): ParsedPage {
  const { document, body } = parseAsBrowser(html);
  const named = (selector: string) => oneLine(body.querySelector(selector)?.textContent).slice(0, 200);
  const title = named('title') || named('h1');
  const base = URL.parse(body.querySelector('base[href]')?.getAttribute('href') ?? '', url)?.href ?? url;
  const links = linksIn(body, base).filter((link) => link.url !== url);
  if (as === 'links') return { title, text: '', links };
  removeAll(body, UNSEEN);
  removeAll(body, '[style]', (element) => UNSEEN_STYLE.test(element.getAttribute('style') ?? ''));
  // Some generators write the page's own name before each link within it.
  for (const anchor of body.querySelectorAll('a[href*="#"]')) {
    const target = URL.parse(anchor.getAttribute('href') ?? '', base);
    if (target?.href.startsWith(`${url}#`)) anchor.setAttribute('href', target.hash);
  }
  const content = as === 'whole' ? body : article(document, body);
  const inText = new Set(linksIn(content, base).map((link) => link.url));
  links.sort((a, b) => Number(inText.has(b.url)) - Number(inText.has(a.url)));
  return { title, text: toMarkdown(content), links };
}

/** The title is `sitemapindex` where the links are further sitemaps. */
export function readSitemap({ url, text }: PageTask): ParsedPage {
  const document = parse(text, 'text/xml');
  const links = document.querySelectorAll('loc').flatMap(({ textContent }) => {
    const address = URL.parse(oneLine(textContent), url);
    return address ? { url: address.href, text: '', labels: [] } : [];
  });
  return { title: document.querySelector('sitemapindex') ? 'sitemapindex' : '', text: '', links };
}
