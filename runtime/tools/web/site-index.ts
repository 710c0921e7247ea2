import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { messageOf, StudioError } from '#shared/errors.ts';
import { hostEntries, webAddress } from '#shared/tools/hosts.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { type Link, parsePage } from '../../formats/web/page.ts';
import { MAX_RESPONSE_BYTES } from '../http/client.ts';
import { pageText, parseFetched } from './read-page.ts';
import { Patience, ROBOT_NAME, type Sites } from './sites.ts';

const MOST_SITEMAPS = 20;
const MOST_PAGES = 50_000;
const MOST_CONTENTS = 8;
const NOT_A_PAGE = /\.(png|jpe?g|gif|webp|svg|ico|css|js|zip|gz|tar|bz2|xz|epub|exe|dmg|mp[34]|woff2?)$/i;
/** What sites call the pages that list their other pages. */
const CONTENTS =
  /\b(contents|index|site ?map|a ?(-|–|to) ?z|documentation|topics|inhalt(sverzeichnis)?|sommaire|plan du site|mapa del sitio)\b|[ií]ndice|目录|目錄|目次|索引|网站地图|サイトマップ/i;
const MOST_WORDS_IN_NAME = 8;

export interface SiteIndex {
  /** An address stands once for each listing that has it. */
  pages: Link[];
  /** Why pages may be missing. */
  gaps: string[];
}

/** A sitemap in XML or plain text, packed or not, or a page of links. */
async function readListing(
  sites: Sites,
  url: URL,
  signal: AbortSignal,
): Promise<{ links: Link[]; isOfSitemaps?: boolean }> {
  const fetched = await sites.get(url, signal);
  if (fetched.bytes[0] === 0x1f && fetched.bytes[1] === 0x8b) {
    fetched.bytes = await promisify(gunzip)(fetched.bytes, { maxOutputLength: MAX_RESPONSE_BYTES });
  }
  const text = pageText(fetched);
  if (/<(urlset|sitemapindex)[\s>]/.test(text)) {
    const { title, links } = await parsePage({ url: fetched.url.href, text, as: 'sitemap' }, signal);
    return { links, isOfSitemaps: title === 'sitemapindex' };
  }
  if (!/html/i.test(fetched.type)) {
    return { links: (text.match(/^https?:\/\/\S+/gm) ?? []).map((line) => ({ url: line, text: '', labels: [] })) };
  }
  const { title, links } = await parseFetched(fetched, 'links', signal);
  return { links: [{ url: fetched.url.href, text: '', labels: [title] }, ...links] };
}

async function readListings(sites: Sites, starts: string[], signal: AbortSignal): Promise<SiteIndex> {
  const { pages, gaps }: SiteIndex = { pages: [], gaps: [] };
  const queue = new Set(starts);
  let read = 0;
  for (const address of queue) {
    if (read++ === MOST_SITEMAPS || pages.length >= MOST_PAGES) {
      gaps.push(`Only ${read - 1} of ${queue.size} sitemaps were read.`);
      break;
    }
    try {
      const { links, isOfSitemaps } = await readListing(sites, new URL(address), signal);
      for (const link of links.slice(0, MOST_PAGES)) {
        if (isOfSitemaps) queue.add(link.url);
        else if (sites.allows(link.url)) pages.push(link);
      }
    } catch (error) {
      signal.throwIfAborted();
      gaps.push(messageOf(error));
    }
  }
  return { pages, gaps };
}

/** Leaves out what the site's robots rules shut out. Another host's rules are asked when its page is read. */
export async function readable(sites: Sites, home: URL, links: Link[], signal: AbortSignal): Promise<Link[]> {
  const robots = await sites.robots(home, signal);
  return links.filter(
    ({ url }) => sites.allows(url) && !NOT_A_PAGE.test(url) && robots.isAllowed(url, ROBOT_NAME) !== false,
  );
}

/** The links of the front page, and of the tables of contents and indexes that it leads to. */
async function readContents(sites: Sites, home: URL, signal: AbortSignal): Promise<SiteIndex> {
  const { pages, gaps }: SiteIndex = { pages: [], gaps: [] };
  const [queue, patience] = [new Set([home.href]), new Patience(sites, signal)];
  for (const address of queue.values().take(MOST_CONTENTS)) {
    try {
      await patience.spendOn(new URL(address));
      const links = await readable(sites, home, (await readListing(sites, new URL(address), signal)).links, signal);
      for (const link of links.slice(0, MOST_PAGES)) {
        pages.push(link);
        if (CONTENTS.test(link.text) && link.text.split(' ').length <= MOST_WORDS_IN_NAME) queue.add(link.url);
      }
    } catch (error) {
      signal.throwIfAborted();
      gaps.push(messageOf(error));
    }
  }
  return { pages, gaps };
}

/** A sitemap knows every page, and the site's contents say what they are about. Either is enough. */
async function ownIndex(sites: Sites, home: URL, signal: AbortSignal): Promise<SiteIndex> {
  const named = (await sites.robots(home, signal))
    .getSitemaps()
    .flatMap((one) => URL.parse(one, home.href)?.href ?? []);
  const mapped = await readListings(sites, named.length > 0 ? named : [new URL('/sitemap.xml', home).href], signal);
  const { pages, gaps } = await readContents(sites, home, signal);
  if (mapped.pages.length > 0) return { pages: [...mapped.pages, ...pages], gaps: mapped.gaps };
  const gap = `${home.host} has no sitemap that could be read, so only the pages that its links led to are known.`;
  return { pages, gaps: pages.length > 0 ? [gap] : gaps };
}

export async function siteIndex(
  sites: Sites,
  { domains, index }: Pick<ToolOfKind<'web'>, 'domains' | 'index'>,
  signal: AbortSignal,
): Promise<SiteIndex> {
  const written = index?.length ? index : hostEntries(domains).map((entry) => entry.replace('*.', 'www.'));
  const parts: SiteIndex[] = [];
  for (const start of [...new Set(written)].flatMap((one) => webAddress(one) ?? [])) {
    const part = sites.remembered(`index ${Boolean(index?.length)} ${start.href}`, signal, async () => {
      const { pages, gaps } = await (index?.length
        ? readListings(sites, [start.href], signal)
        : ownIndex(sites, start, signal));
      if (pages.length === 0) throw new StudioError('unavailable', gaps.join(' ') || `${start.href} lists no pages.`);
      return { pages: await readable(sites, start, pages, signal), gaps };
    });
    parts.push(await part.catch((error: unknown) => ({ pages: [], gaps: [messageOf(error)] })));
    signal.throwIfAborted();
  }
  return { pages: parts.flatMap(({ pages }) => pages), gaps: parts.flatMap(({ gaps }) => gaps) };
}
