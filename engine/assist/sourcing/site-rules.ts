import { unescape } from 'node:querystring';
import { splitSentences } from '#runtime/formats/sentences.ts';
import type { Link } from '#runtime/formats/web/page.ts';
import type { Host } from '#runtime/host/host.ts';
import { readPage } from '#runtime/tools/web/read-page.ts';
import { Sites } from '#runtime/tools/web/sites.ts';
import { messageOf } from '#shared/errors.ts';
import { reviewedHosts, siteName } from '#shared/exchange/sourcing.ts';
import type { Source } from '#shared/runs/result.ts';
import { webAddress } from '#shared/tools/hosts.ts';

const MOST_PAGES = 3;
const PAGE_CHARACTERS = 12_000;
const ROBOTS_CHARACTERS = 3000;
const FOOTER_SENTENCES = 5;
/** Anything shorter is an entry of a menu, or a slogan. */
const LEAST_BYTES = { sentence: 18, line: 60 };
export const AUTOMATED_ACCESS =
  /\b(ro)?bots?\b|spider|crawl|scrap(e|ing)|automat(ed|ic) (\w+ )?(means|access|device|system|tool|process|software)|data.mining|automatisiert|automatisé|automatizad|爬虫|爬蟲|抓取|クローラ|スクレイピング/i;
/** The likeliest names of a site's terms first. */
const TERMS = [
  /terms[ _-](of|and|&)|\bterms\W*$|\btos\b|nutzungsbedingungen|\bagb\b|conditions[ _-](of|d.utilisation|g[eé]n[eé]rales)|t[eé]rminos|termini|termos|voorwaarden|条款|條款|利用規約|약관/i,
  /\blicen[cs]e\b|copyright|\breuse\b|acceptable[ _-]use|\blegal\b|l[eé]gales|legali|disclaimer|impressum|版权|著作権/i,
];

export interface SiteRules {
  /** Where the front page is. Null if it could not be read. */
  site: string | null;
  robots: string;
  termsPages: string[];
  /** All that the model reads, and so all that it can quote. */
  clauses: { page: string; quote: string }[];
  doubts: string[];
}

const joined = (passages: Source[]) => passages.map(({ passage }) => passage).join('\n\n');

/** A page's sentences, without its headings and menus. An item of a list keeps the words that lead into the list. */
function clausesIn(markdown: string): string[] {
  return splitSentences(markdown).flatMap(({ text, kind, leadIns }) => {
    if (kind === 'heading') return [];
    if (kind === 'item' && leadIns.length > 0) return `${leadIns.join(' ')} … ${text}`;
    const least = /[.!。！]$/.test(text) ? LEAST_BYTES.sentence : LEAST_BYTES.line;
    return Buffer.byteLength(text) >= least || AUTOMATED_ACCESS.test(text) ? text.replace(/\s+/g, ' ') : [];
  });
}

function addClauses(rules: SiteRules, page: string, quotes: string[]): void {
  for (const quote of quotes)
    if (!rules.clauses.some((one) => one.quote === quote)) rules.clauses.push({ page, quote });
}

/** Footers come last, so among equals the later link is the likelier. */
function termsLinks(links: Link[]): string[] {
  const named = (pattern: RegExp) =>
    links.filter(({ url, text }) => pattern.test(text) || pattern.test(unescape(new URL(url).pathname)));
  return [...new Set(TERMS.flatMap((pattern) => named(pattern).reverse()).map(({ url }) => url))];
}

async function readTerms(sites: Sites, links: string[], rules: SiteRules, signal: AbortSignal): Promise<void> {
  for (const address of links.slice(0, MOST_PAGES)) {
    try {
      const { url, passages } = await readPage(sites, new URL(address), signal, 'whole');
      const text = joined(passages);
      if (!text) rules.doubts.push(`${url} has no text.`);
      if (text.length > PAGE_CHARACTERS) rules.doubts.push(`Only the start of ${url} was read.`);
      rules.termsPages.push(url);
      addClauses(rules, url, clausesIn(text.slice(0, PAGE_CHARACTERS).toWellFormed()));
    } catch (error) {
      signal.throwIfAborted();
      rules.doubts.push(
        sites.allows(address)
          ? `${address} was not read. ${messageOf(error)}`
          : `${address} is on another site, so it was not read.`,
      );
    }
  }
  if (links.length === 0) rules.doubts.push('The front page links to no terms of use.');
  if (links.length > MOST_PAGES) rules.doubts.push(`More pages may hold terms, such as ${links[MOST_PAGES]}.`);
}

/** Fetches a site's robots file, its front page and the terms that this links to, and nothing else. */
export async function readSiteRules(host: Host, site: string, signal: AbortSignal): Promise<SiteRules> {
  const sites = new Sites(host, reviewedHosts(site));
  const rules: SiteRules = { site: null, robots: '', termsPages: [], clauses: [], doubts: [] };
  const readRobots = async (url: URL) => (await sites.robotsText(url, signal)).trim().slice(0, ROBOTS_CHARACTERS);
  try {
    const home = webAddress(site) ?? new URL(site);
    rules.robots = await readRobots(home);
    const { url, links, passages } = await readPage(sites, home, signal, 'whole');
    rules.robots = await readRobots(new URL(url));
    rules.site = siteName(url) ?? null;
    await readTerms(sites, termsLinks(links), rules, signal);
    addClauses(rules, url, clausesIn(joined(passages).slice(-PAGE_CHARACTERS).toWellFormed()).slice(-FOOTER_SENTENCES));
    // Code obeys the rules themselves. What a site says in the file's comments is for a reader.
    const remarks = rules.robots.match(/(?<=^#+ *)[^#\s].*|^content-signal:.*/gim) ?? [];
    addClauses(rules, new URL('/robots.txt', url).href, clausesIn(remarks.join(' ')));
  } catch (error) {
    signal.throwIfAborted();
    rules.doubts.push(messageOf(error));
  }
  return rules;
}
