import { StudioError } from '#shared/errors.ts';
import type { Source } from '#shared/runs/result.ts';
import { withUnixLineEnds } from '../../formats/decode.ts';
import { passagesOf } from '../../formats/documents/passages.ts';
import { readDocument } from '../../formats/documents/read-document.ts';
import { type Link, type ParsedPage, parsePage } from '../../formats/web/page.ts';
import { decodeAnswer } from '../http/answer-body.ts';
import type { Fetched, Sites } from './sites.ts';

export interface WebPage {
  /** After redirects. */
  url: string;
  title: string;
  passages: Source[];
  links: Link[];
}

export function pageText({ url, bytes, type }: Fetched): string {
  const text = decodeAnswer(bytes, type);
  if (text !== undefined && !text.includes('\0')) return withUnixLineEnds(text).normalize();
  throw new StudioError('invalid', `${url.href} is not UTF-8, and the site names no other encoding.`);
}

export async function parseFetched(
  fetched: Fetched,
  as: 'article' | 'whole' | 'links',
  signal: AbortSignal,
): Promise<ParsedPage> {
  const { url, type } = fetched;
  if (type && !/^text\/|html|json|xml/i.test(type)) {
    throw new StudioError('invalid', `${url.href} is ${type}. Only web pages, text, PDF and Word files are read.`);
  }
  const text = pageText(fetched);
  const isHtml = type ? /html/i.test(type) : /^\s*</.test(text);
  return isHtml ? parsePage({ url: url.href, text, as }, signal) : { title: '', text, links: [] };
}

async function readContent(fetched: Fetched, as: 'article' | 'whole', signal: AbortSignal) {
  const { url, type, bytes } = fetched;
  const format = bytes.toString('latin1', 0, 5) === '%PDF-' ? 'pdf' : /wordprocessingml/i.test(type) && 'docx';
  if (format) {
    const name = url.href.toLowerCase().endsWith(`.${format}`) ? url.href : `${url.href}.${format}`;
    return { title: '', pages: (await readDocument(name, bytes)).pages, links: [] };
  }
  const { title, text, links } = await parseFetched(fetched, as, signal);
  return { title, pages: [{ text }], links };
}

export async function readPage(
  sites: Sites,
  address: URL,
  signal: AbortSignal,
  as: 'article' | 'whole' = 'article',
): Promise<WebPage> {
  const fetched = await sites.get(address, signal);
  fetched.url = new URL(fetched.url.href.replace(/#.*/s, ''));
  const { href: url, host, pathname } = fetched.url;
  const { pages, links, ...content } = await readContent(fetched, as, signal);
  const title = content.title || `${host}${pathname}`;
  return { url, title, passages: passagesOf(url, { title, pages, labels: {}, leftOut: [] }), links };
}
