import { getCACertificates } from 'node:tls';
import type { Dispatcher } from 'undici';
import { hashJson } from '../base/hash.ts';
import { service } from '../base/scope.ts';
import type { Host } from './host.ts';

export interface Route {
  proxy?: string;
  proxyAuthorization?: string;
  certificate?: string;
}

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

const clientsOf = service(() => new Map<string, Promise<typeof fetch>>());

async function makeClient(host: Host, route: Route, fromEnvironment: boolean): Promise<typeof fetch> {
  const undici = await import('undici');
  const { env } = host;
  const trusted = [...getCACertificates('default'), ...getCACertificates('system')];
  const tls = { ca: route.certificate ? [...trusted, route.certificate] : trusted };
  const options = { connect: tls, requestTls: tls, proxyTls: tls };
  let dispatcher: Dispatcher;
  if (route.proxy)
    dispatcher = new undici.ProxyAgent({ ...options, uri: route.proxy, token: route.proxyAuthorization });
  else if (!fromEnvironment) dispatcher = new undici.Agent({ connect: tls });
  else {
    dispatcher = new undici.EnvHttpProxyAgent({
      ...options,
      httpProxy: env.http_proxy ?? env.HTTP_PROXY,
      httpsProxy: env.https_proxy ?? env.HTTPS_PROXY,
      noProxy: env.no_proxy ?? env.NO_PROXY,
    });
  }
  host.onClose(() => dispatcher.destroy());
  return ((url: string, init: object) => undici.fetch(url, { ...init, dispatcher })) as unknown as typeof fetch;
}

/**
 * The desktop app's own `fetch` follows the system's proxy and certificates. Elsewhere the usual proxy variables
 * hold. A proxy or a certificate given for one connection needs a client of its own.
 */
export async function fetchFor(host: Host, url: URL, route: Route = {}): Promise<typeof fetch> {
  const { env } = host;
  const hasProxyVariable = Boolean(env.https_proxy ?? env.HTTPS_PROXY ?? env.http_proxy ?? env.HTTP_PROXY);
  const fromEnvironment = hasProxyVariable && !LOOPBACK.test(url.hostname);
  if (!route.proxy && !route.certificate && (host.options.fetch || !fromEnvironment)) return host.fetch;
  const key = hashJson([route, fromEnvironment]);
  const client = clientsOf(host).get(key) ?? makeClient(host, route, fromEnvironment);
  clientsOf(host).set(key, client);
  return client;
}
