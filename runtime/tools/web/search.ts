import { messageOf, StudioError } from '#shared/errors.ts';
import { isJsonObject } from '#shared/json.ts';
import type { Source } from '#shared/runs/result.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import type { ToolEnvironment } from '../environment.ts';
import { httpClient } from '../http/client.ts';
import { fillUrl } from '../http/request.ts';
import { Leads } from './leads.ts';
import { readPage, type WebPage } from './read-page.ts';
import { readable, siteIndex } from './site-index.ts';
import { Patience, type Sites } from './sites.ts';

/** The most pages that one search reads: of an index, and of what a service found. */
const PAGES = { index: 24, service: 8 };
/** Indexing blocks the thread, so its input is bounded. */
const PASSAGES_A_PAGE = 500;
const AT_ONCE = 4;

export interface Gathered {
  passages: Source[];
  /** How many pages were read, of how many that are known. */
  read: number;
  known: number;
  gaps: string[];
}

/** The pages that a search may read. Those that it has read can tell of more. */
interface Trail {
  likeliestFirst(): string[];
  learn?(page: WebPage): Promise<void>;
  gaps: string[];
}

/** Services differ in where their list stands, and agree in calling an address `url` or `link`. */
function addressesIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(addressesIn);
  if (!isJsonObject(value)) return [];
  const address = value.url ?? value.link;
  return typeof address === 'string' ? [address] : Object.values(value).flatMap(addressesIn);
}

async function askService(
  environment: ToolEnvironment,
  definition: ToolOfKind<'web'>,
  sites: Sites,
  words: string,
  signal: AbortSignal,
): Promise<Trail> {
  const { name, url: template = '', headers, query, timeout } = definition;
  const within = sites.hosts.map((host) => `site:${host.replace(/^\*\.|:\d+$/g, '')}`).join(' OR ');
  const url = fillUrl(template, (field) => (field === 'query' ? `${words} ${within}` : undefined));
  const request = { kind: 'http', method: 'GET', name, url: template, headers, query, timeout } as const;
  const { ok, status, body } = await httpClient(environment, request, url.origin)({ method: 'GET', url }, signal);
  if (!ok) throw new StudioError('unavailable', `The search service ${url.host} answered HTTP ${status}.`);
  if (typeof body === 'string')
    throw new StudioError('invalid', `The search service ${url.host} did not answer in JSON.`);
  const addresses = [...new Set(addressesIn(body))].filter((address) => sites.allows(address));
  return { likeliestFirst: () => addresses, gaps: [] };
}

async function askIndex(
  definition: ToolOfKind<'web'>,
  sites: Sites,
  words: string,
  signal: AbortSignal,
): Promise<Trail> {
  const { pages, gaps } = await siteIndex(sites, definition, signal);
  if (pages.length === 0) throw new StudioError('unavailable', `No page to search was found. ${gaps.join(' ')}`.trim());
  const leads = new Leads(words);
  for (const page of pages) leads.add(page);
  return {
    gaps,
    likeliestFirst: () => leads.likeliestFirst(),
    async learn({ url, links }) {
      // An index of the author's own marks out a part of the site.
      const onward = definition.index?.length
        ? links.filter((link) => leads.has(link.url))
        : await readable(sites, new URL(url), links, signal);
      for (const link of onward) leads.add(link);
    },
  };
}

/** Reads the pages that are likeliest to hold the words. Only what a listed site itself says is ever returned. */
export async function gather(
  environment: ToolEnvironment,
  definition: ToolOfKind<'web'>,
  sites: Sites,
  words: string,
  signal: AbortSignal,
): Promise<Gathered> {
  const trail = await (definition.url
    ? askService(environment, definition, sites, words, signal)
    : askIndex(definition, sites, words, signal));
  const most = definition.url ? PAGES.service : PAGES.index;
  const [tried, pages, failures] = [new Set<string>(), new Map<string, Source[]>(), new Set<string>()];
  const patience = new Patience(sites, signal);
  const read = async (address: string) => {
    tried.add(address);
    try {
      return await sites.remembered(`page ${address}`, signal, async () => {
        await patience.spendOn(new URL(address));
        return readPage(sites, new URL(address), signal);
      });
    } catch (error) {
      signal.throwIfAborted();
      failures.add(messageOf(error));
      return [];
    }
  };
  while (tried.size < most) {
    const next = trail.likeliestFirst().filter((address) => !tried.has(address) && !pages.has(address));
    if (next.length === 0) break;
    for (const page of (await Promise.all(next.slice(0, Math.min(AT_ONCE, most - tried.size)).map(read))).flat()) {
      pages.set(page.url, page.passages.slice(0, PASSAGES_A_PAGE));
      if (page.passages.length > PASSAGES_A_PAGE) failures.add(`Only the start of ${page.url} was searched.`);
      await trail.learn?.(page);
    }
  }
  const [failure] = failures;
  if (pages.size === 0 && failure) throw new StudioError('unavailable', `No page could be read. ${failure}`);
  return {
    passages: [...pages.values()].flat(),
    read: pages.size,
    known: trail.likeliestFirst().length,
    gaps: [...new Set([...trail.gaps, ...failures])],
  };
}
