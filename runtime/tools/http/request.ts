import { StudioError } from '#shared/errors.ts';
import { isJsonObject, type JsonObject } from '#shared/json.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import { URL_PLACEHOLDER, usualPlace } from '#shared/tools/reach.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { Refusal } from '../refusal.ts';

export interface HttpRequest {
  method: string;
  url: URL;
  headers?: Record<string, string>;
  body?: string;
}

/** Fills `{name}`. A value cannot add to the path or climb it; only at the very start can it be a whole address. */
export function fillUrl(template: string, valueOf: (name: string) => unknown, base?: URL): URL {
  const filled = template.trim().replace(URL_PLACEHOLDER, (_whole, name: string, at: number) => {
    const text = textOf(valueOf(name) ?? '');
    if (text === '' && !template.slice(0, at).includes('?')) {
      throw new StudioError('invalid', `The address needs a value for “${name}”.`);
    }
    if (/^\.\.?$/.test(text)) throw new Refusal('path', `“${name}” cannot be “${text}”: it would change the address.`);
    return at === 0 ? text : encodeURIComponent(text.toWellFormed());
  });
  const url = URL.parse(filled, base?.href);
  if (!url) throw new StudioError('invalid', `“${filled}” is not a web address.`);
  return url;
}

function appendAll(params: URLSearchParams, values: JsonObject): URLSearchParams {
  for (const [name, value] of Object.entries(values)) {
    for (const item of [value ?? []].flat()) params.append(name, textOf(item));
  }
  return params;
}

function encodeBody(content: unknown, format: ToolOfKind<'http'>['format']): { type: string; body: string } {
  if (format !== 'form') return { type: 'application/json', body: JSON.stringify(content) };
  const body = isJsonObject(content) ? appendAll(new URLSearchParams(), content).toString() : textOf(content);
  return { type: 'application/x-www-form-urlencoded', body };
}

/** The request for these arguments, still without the author's own headers and credentials. */
export function buildRequest(
  { method, url: template, send = {}, format }: ToolOfKind<'http'>,
  args: JsonObject,
): HttpRequest {
  const url = fillUrl(template, (name) => args[name]);
  const inUrl = new Set([...template.matchAll(URL_PLACEHOLDER)].map(([, name]) => name));
  const placeOf = (name: string) => {
    if (Object.hasOwn(send, name)) return send[name];
    return inUrl.has(name) ? 'url' : usualPlace(method);
  };
  const argsIn = (place: string) => Object.entries(args).filter(([name]) => placeOf(name) === place);

  // An argument cannot replace or repeat what the author wrote into the address.
  appendAll(url.searchParams, Object.fromEntries(argsIn('query').filter(([name]) => !url.searchParams.has(name))));
  const headers = Object.fromEntries(argsIn('header').map(([name, value]) => [name, textOf(value)]));
  const fields = argsIn('field');
  const content = argsIn('body')[0]?.[1] ?? (fields.length > 0 ? Object.fromEntries(fields) : undefined);
  if (content === undefined) return { method, url, headers };
  const { type, body } = encodeBody(content, format);
  return { method, url, headers: { 'content-type': type, ...headers }, body };
}
