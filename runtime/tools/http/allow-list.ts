import { entriesAllowing, isWildcard } from '#shared/tools/hosts.ts';
import type { Host } from '../../host/host.ts';
import { fetchFor } from '../../host/network.ts';
import { PrivateAddress } from '../../host/public-address.ts';
import { withCauses } from '../failed-request.ts';
import { Refusal } from '../refusal.ts';

export function notAllowed(url: URL, hosts: string[]): Refusal {
  const allowed = hosts.join(', ') || 'none';
  return new Refusal(
    'policy',
    `${url.host || url.protocol} is not among this tool’s allowed hosts (${allowed}). Nothing was sent there.`,
  );
}

/**
 * Refuses an address that is not on the list, and otherwise gives the way to send one request there.
 * Only a host that is listed by name may be private. Redirects are the caller's to admit.
 */
export function admit(host: Host, hosts: string[], url: URL, ownHost?: string) {
  const entries = entriesAllowing(hosts, url, ownHost);
  if (entries.length === 0) throw notAllowed(url, hosts);
  const send = fetchFor(host, { isUntimed: true, isPublicOnly: entries.every(isWildcard) });
  return async (init: RequestInit): Promise<Response> => {
    try {
      return await send(url, { ...init, redirect: 'manual' });
    } catch (error) {
      if (!withCauses(error).some((cause) => cause instanceof PrivateAddress)) throw error;
      throw new Refusal(
        'policy',
        `${url.hostname} is a private address, which ${entries[0]} does not reach. Nothing was sent there. To allow it, list ${url.host} by name among the tool’s hosts.`,
      );
    }
  };
}
