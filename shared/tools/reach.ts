import {
  kindFacts,
  type KindWith,
  type SecretOrText,
  type ToolDefinition,
  type ToolOfKind,
} from '../workspace/tools.ts';
import { listedHosts } from './hosts.ts';

/** The kinds that reach beyond the studio, and so need consent and may hold secrets. */
export type OutsideTool = ToolOfKind<KindWith<'reachesOutside'>>;

export function reachesOutside(definition: ToolDefinition): definition is OutsideTool {
  return kindFacts(definition).reachesOutside;
}

export const URL_PLACEHOLDER = /\{([^{}]+)\}/g;

/** The address's origin, unless it is not one or an argument decides it. */
export function fixedOrigin(template = ''): URL | undefined {
  const origin = /^https?:\/\/[^/?#{}]+(?=$|[/?#])/i.exec(template.trim())?.[0];
  return (origin ? URL.parse(origin) : null) ?? undefined;
}

/** The author's list, or else the host of the tool's own address. A web source also reaches its search service. */
export function allowedHosts(definition: OutsideTool): string[] {
  const own = [fixedOrigin(definition.url)?.host ?? []].flat();
  if (definition.kind === 'web') return [...new Set([...listedHosts(definition.domains), ...own])];
  const hosts = definition.kind === 'http' ? listedHosts(definition.hosts) : [];
  return hosts.length > 0 ? hosts : own;
}

/** How a value is shown where its secret must not be. */
export function shownValue(value: SecretOrText): string {
  return typeof value === 'string' ? value : `${value.prefix ?? ''}‹secret ${value.secret}›`;
}

export function commandLine({ command = '', args = [] }: ToolOfKind<'mcp'>): string {
  return [command, ...args.map(shownValue)]
    .map((part) => (/^[^\s"]+$/.test(part) ? part : JSON.stringify(part)))
    .join(' ');
}

/** A secret's name, with the origin or command that its value may be given to. */
interface SecretSlot {
  name: string;
  boundTo: string;
}

export interface SecretState extends SecretSlot {
  isSet: boolean;
  /** The environment variable that can stand in for it. */
  variable: string;
  /** Why that variable's value, though set, does not go there. */
  withheld?: string;
}

/** The origins, or the command, that get a definition's secrets. An origin may hold a wildcard. */
export function secretTargets(definition: OutsideTool): string[] {
  if (definition.kind === 'mcp' && definition.command) return [commandLine(definition)];
  const origin = fixedOrigin(definition.url)?.origin;
  if (origin) return [origin];
  if (definition.kind === 'web') return [];
  const scheme = definition.url?.startsWith('http:') ? 'http' : 'https';
  return allowedHosts(definition).map((host) => URL.parse(`${scheme}://${host}`)?.origin ?? host);
}

export function secretNames(definition: OutsideTool): string[] {
  const places = [
    definition.headers,
    definition.query,
    ...(definition.kind === 'mcp' ? [definition.env, definition.args, [definition.oauth?.clientSecret ?? '']] : []),
  ];
  const values = places.flatMap((place) => Object.values<SecretOrText>(place ?? {}));
  return [...new Set(values.flatMap((value) => (typeof value === 'string' ? [] : [value.secret])))];
}

export function secretSlots(definition: OutsideTool): SecretSlot[] {
  return secretTargets(definition)
    .filter((target) => !/^https?:\/\/\*/.test(target))
    .flatMap((boundTo) => secretNames(definition).map((name) => ({ name, boundTo })));
}

/** Where an argument that is not part of the address goes, unless the author says otherwise. */
export function usualPlace(method: ToolOfKind<'http'>['method']): 'query' | 'field' {
  return ['GET', 'HEAD', 'DELETE'].includes(method) ? 'query' : 'field';
}
