import { setTimeout as sleep } from 'node:timers/promises';
import { aborted } from 'node:util';
import { LRUCache } from 'lru-cache';
import robotsParser from 'robots-parser';
import { messageOf, StudioError } from '#shared/errors.ts';
import { SECONDS } from '#shared/tools/contracts.ts';
import { entriesAllowing, listedHosts } from '#shared/tools/hosts.ts';
import { service } from '../../base/scope.ts';
import type { Host } from '../../host/host.ts';
import { admit } from '../http/allow-list.ts';
import { MAX_REDIRECTS, MAX_RESPONSE_BYTES, readBytes, redirected } from '../http/client.ts';
import { Refusal } from '../refusal.ts';

export const ROBOT_NAME = 'BundleStudio';
export const MAX_PAGE_BYTES = 5_000_000;
const PATIENCE_SECONDS = 10;
const KEPT_MS = 600_000;
const KEPT_CHARACTERS = 30_000_000;
const HEADERS = { 'user-agent': ROBOT_NAME, accept: 'text/html, */*;q=0.8' };

export interface Fetched {
  /** After redirects. */
  url: URL;
  status: number;
  type: string;
  bytes: Buffer;
}

const memory = service((_host: Host) => ({
  values: new LRUCache<string, { value: unknown }>({ maxSize: KEPT_CHARACTERS, ttl: KEPT_MS }),
  making: new Map<string, Promise<unknown>>(),
  /** By origin, the time from which its crawl delay allows the next request. */
  turns: new LRUCache<string, number>({ max: 1000 }),
}));

/** The sites of one allow-list. Every request and every redirect is held to the list and to the site's robots rules. */
export class Sites {
  readonly hosts: string[];
  readonly #host: Host;
  readonly #seconds: number;

  constructor(host: Host, domains: string[], seconds = SECONDS.http) {
    this.#host = host;
    this.hosts = listedHosts(domains);
    this.#seconds = seconds;
  }

  allows(address: string): boolean {
    const url = URL.parse(address);
    return url !== null && entriesAllowing(this.hosts, url).length > 0;
  }

  /** Kept for ten minutes, for this list alone: another list may not reach the same pages. */
  async remembered<T>(name: string, signal: AbortSignal, make: () => Promise<T>): Promise<T> {
    const [{ values, making }, key] = [memory(this.#host), JSON.stringify([this.hosts, name])];
    // Searches that run side by side ask the site once. If the first is cancelled, the next takes over.
    for (let other; (other = making.get(key)); signal.throwIfAborted()) {
      await Promise.race([other.catch(() => {}), aborted(signal, other)]);
    }
    const known = values.get(key);
    if (known) return known.value as T;
    const made = make()
      .then((value) => {
        values.set(key, { value }, { size: JSON.stringify([value]).length });
        return value;
      })
      .finally(() => making.delete(key));
    making.set(key, made);
    return made;
  }

  /** As RFC 9309 has it: a missing file allows everything, and a server that fails allows nothing. */
  robotsText({ origin }: URL, signal: AbortSignal): Promise<string> {
    return this.remembered(`robots ${origin}`, signal, async () => {
      const { status, bytes, type } = await this.#follow(new URL('/robots.txt', origin), signal, false);
      if (status >= 500 || status === 429) {
        throw new StudioError('unavailable', `${origin}/robots.txt answered HTTP ${status}, so the site is not read.`);
      }
      const text = new TextDecoder().decode(bytes);
      return status >= 300 || (/html/i.test(type) && /^\s*</.test(text)) ? '' : text;
    });
  }

  async robots(url: URL, signal: AbortSignal) {
    return robotsParser(`${url.origin}/robots.txt`, await this.robotsText(url, signal));
  }

  /** Fails unless the site answers with a success. */
  async get(url: URL, signal: AbortSignal): Promise<Fetched> {
    const fetched = await this.#follow(url, signal, true);
    if (fetched.status < 300) return fetched;
    throw new StudioError(
      fetched.status === 404 ? 'not-found' : 'unavailable',
      `${fetched.url.href} answered HTTP ${fetched.status}.`,
    );
  }

  async #obeyRobots(url: URL, signal: AbortSignal): Promise<void> {
    const robots = await this.robots(url, signal);
    if (robots.isDisallowed(url.href, ROBOT_NAME)) {
      throw new Refusal('policy', `The robots rules of ${url.host} do not allow reading ${url.pathname}.`);
    }
    const { turns } = memory(this.#host);
    const wait = Math.max(0, (turns.get(url.origin) ?? 0) - Date.now());
    if (wait > this.#seconds * 1000) {
      throw new StudioError('unavailable', `${url.host} asks for a pause. Try again in ${Math.ceil(wait / 1000)} s.`);
    }
    turns.set(url.origin, Date.now() + wait + (robots.getCrawlDelay(ROBOT_NAME) ?? 0) * 1000);
    if (wait > 0) await sleep(wait, undefined, { signal });
  }

  async #follow(url: URL, signal: AbortSignal, isPage: boolean, hops = 0): Promise<Fetched> {
    const send = admit(this.#host, this.hosts, url);
    if (url.username || url.password) throw new Refusal('policy', 'An address with a user name is not read.');
    if (isPage) await this.#obeyRobots(url, signal);
    const answer = await this.#receive(url, send, signal);
    if (!(answer instanceof URL)) return answer;
    const isLost = hops === MAX_REDIRECTS || !this.allows(answer.href);
    if (isLost && !isPage) return { url, status: 404, type: '', bytes: Buffer.alloc(0) };
    if (hops === MAX_REDIRECTS) throw new StudioError('unavailable', `${url.host} redirects without end.`);
    return this.#follow(answer, signal, isPage, hops + 1);
  }

  /** The answer, or where it redirects to. */
  async #receive(url: URL, send: ReturnType<typeof admit>, signal: AbortSignal): Promise<Fetched | URL> {
    const timeout = AbortSignal.timeout(Math.ceil(this.#seconds * 1000));
    try {
      const response = await send({ headers: HEADERS, signal: AbortSignal.any([signal, timeout]) });
      const [{ status }, type] = [response, response.headers.get('content-type') ?? ''];
      if (!response.ok) {
        await response.body?.cancel();
        return redirected({ method: 'GET', url }, response)?.url ?? { url, status, type, bytes: Buffer.alloc(0) };
      }
      const most = /html|^text\/(?!xml)/i.test(type) ? MAX_PAGE_BYTES : MAX_RESPONSE_BYTES;
      return { url, status, type, bytes: await readBytes(response, url.host, most, 'The page is not read.') };
    } catch (error) {
      if (error instanceof StudioError || signal.aborted) throw error;
      const reason = timeout.aborted
        ? `no full answer within ${this.#seconds} s`
        : messageOf((error as Error).cause ?? error);
      throw new StudioError('unavailable', `The request to ${url.host} failed: ${reason}.`);
    }
  }
}

/** What one piece of work may spend on waiting out crawl delays. */
export class Patience {
  readonly #sites: Sites;
  readonly #signal: AbortSignal;
  #spent = 0;

  constructor(sites: Sites, signal: AbortSignal) {
    this.#sites = sites;
    this.#signal = signal;
  }

  /** Fails once it is used up. */
  async spendOn(url: URL): Promise<void> {
    const delay = (await this.#sites.robots(url, this.#signal)).getCrawlDelay(ROBOT_NAME) ?? 0;
    if (delay > 0 && this.#spent > PATIENCE_SECONDS)
      throw new StudioError('unavailable', `${url.host} asks for ${delay} s between pages, so fewer were read.`);
    this.#spent += delay;
  }
}
