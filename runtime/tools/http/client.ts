import { messageOf, StudioError } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';
import { SECONDS } from '#shared/tools/contracts.ts';
import { allowedHosts, fixedOrigin } from '#shared/tools/reach.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { allRevealed } from '../credentials.ts';
import type { ToolEnvironment } from '../environment.ts';
import { mayHaveArrived, OUTCOME_UNKNOWN } from '../failed-request.ts';
import { admit } from './allow-list.ts';
import { answerBody } from './answer-body.ts';
import { editQuery, type HttpRequest } from './request.ts';
import { type Pair, percentEncoded } from './styles.ts';

export const MAX_REDIRECTS = 5;
export const MAX_RESPONSE_BYTES = 25_000_000;

export interface HttpAnswer {
  ok: boolean;
  status: number;
  headers: Headers;
  /** Where it came from, after redirects. */
  url: URL;
  /** Parsed, if it is JSON. */
  body: unknown;
}

export type Send = (request: HttpRequest, signal: AbortSignal) => Promise<HttpAnswer>;

/** Stops as soon as the answer is known to be too large. */
export async function readBytes({ body }: Response, host: string, most: number, advice: string): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > most) throw new StudioError('refused', `${host} sent more than ${formatBytes(most)}. ${advice}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readBody(response: Response, host: string): Promise<unknown> {
  const bytes = await readBytes(response, host, MAX_RESPONSE_BYTES, 'Ask for less at once.');
  return answerBody(bytes, response.headers.get('content-type'));
}

export function redirected(request: HttpRequest, { status, headers }: Response): HttpRequest | undefined {
  const location = headers.get('location');
  if (![301, 302, 303, 307, 308].includes(status) || !location) return undefined;
  // A header is read as Latin-1, but servers write an address in UTF-8.
  const url = new URL(Buffer.from(location, 'latin1').toString(), request.url);
  const becomesGet = status === 303 || (status < 303 && request.method === 'POST');
  return becomesGet ? { method: 'GET', url } : { ...request, url };
}

/** Sends within the allow-list, checked at every redirect. The author's headers and query go to `origin` alone. */
export function httpClient(environment: ToolEnvironment, definition: ToolOfKind<'http'>, origin: string): Send {
  async function fetchOnce(request: HttpRequest, signal: AbortSignal): Promise<Response> {
    const url = new URL(request.url);
    const send = admit(environment.host, allowedHosts(definition), url, fixedOrigin(definition.url)?.host);
    const headers = new Headers({ accept: 'application/json, */*;q=0.8' });
    const own = url.origin === origin ? definition : undefined;
    for (const [name, value] of Object.entries((own && request.headers) ?? {})) headers.set(name, value);
    for (const [name, value] of Object.entries(await allRevealed(environment, own?.headers, origin))) {
      const others = /^cookie$/i.test(name) && headers.get(name);
      headers.set(name, others ? `${value}; ${others}` : value);
    }
    if (!own && request.headers?.['content-type']) headers.set('content-type', request.headers['content-type']);
    const query = Object.entries(await allRevealed(environment, own?.query, origin));
    const pairs = query.map(([name, value]): Pair => [percentEncoded(name), percentEncoded(value)]);
    editQuery(
      url,
      query.map(([name]) => name),
      pairs,
    );
    return send({ method: request.method, headers, body: request.body, signal });
  }

  async function follow(request: HttpRequest, signal: AbortSignal, hops = 0): Promise<HttpAnswer> {
    const response = await fetchOnce(request, signal);
    const next = redirected(request, response);
    const { ok, status, headers } = response;
    if (!next) return { ok, status, headers, url: request.url, body: await readBody(response, request.url.host) };
    await response.body?.cancel();
    if (hops === MAX_REDIRECTS) throw new StudioError('unavailable', `${request.url.host} redirects without end.`);
    // A server may copy the query, credentials and all, into its redirect.
    editQuery(next.url, Object.keys(definition.query ?? {}));
    return follow(next, signal, hops + 1);
  }

  return async (request, signal) => {
    const seconds = definition.timeout ?? SECONDS.http;
    const timeout = AbortSignal.timeout(Math.ceil(seconds * 1000));
    try {
      return await follow(request, AbortSignal.any([signal, timeout]));
    } catch (error) {
      if (error instanceof StudioError || signal.aborted) throw error;
      const reason = timeout.aborted
        ? `no full answer within ${seconds} s`
        : messageOf((error as Error).cause ?? error);
      const doubt = request.method !== 'GET' && mayHaveArrived(error) ? ` ${OUTCOME_UNKNOWN}` : '';
      throw new StudioError('unavailable', `The request to ${request.url.host} failed: ${reason}.${doubt}`);
    }
  };
}
