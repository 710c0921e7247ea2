import jsonc from 'jsonc-parser';
import { parseDocument as parseYaml } from 'yaml';
import { messageOf, StudioError } from '#shared/errors.ts';
import { LIMITS, requireSize } from '#shared/exchange/limits.ts';
import { freshName } from '#shared/fresh-name.ts';
import { isJsonObject, type JsonObject, listIn, objectIn } from '#shared/json.ts';
import { jsonOrText, textOf } from '#shared/tools/exact-json.ts';
import { HTTP_METHODS } from '#shared/tools/kinds/http.ts';
import { fixedOrigin, URL_PLACEHOLDER } from '#shared/tools/reach.ts';
import { requireJsonWithinLimits } from '#shared/exchange/json-limits.ts';
import { spacingFault } from '../../workspace/read/spacing.ts';
import { type Draft, textIn, withoutCodeFence } from './draft.ts';
import { operationTool } from './openapi-operation.ts';
import { dereferenced } from './openapi-schema.ts';
import { withUnixLineEnds } from '#runtime/formats/decode.ts';

const OTHER_METHODS = ['options', 'trace', 'query'];

function parseDocument(written: string, name: string): JsonObject {
  const text = withUnixLineEnds(written);
  const mayBeJson = /^\s*[[{/]/.test(text);
  if (mayBeJson) requireJsonWithinLimits(text, name);
  const json = mayBeJson && jsonOrText(jsonc.stripComments(text, ' '));
  if (isJsonObject(json)) return json;
  requireSize(name, text.length, LIMITS.yamlBytes);
  const document = parseYaml(text, { merge: true, uniqueKeys: false, logLevel: 'error', prettyErrors: false });
  const [error] = document.errors;
  const fault = spacingFault(text, document) ?? (error && { offset: error.pos[0], cause: error.message });
  const refusal = (where: string, cause: string) =>
    new StudioError('invalid', `${name}${where}: this is neither JSON nor YAML. ${cause}`);
  if (fault) throw refusal(`, line ${text.slice(0, fault.offset).split('\n').length}`, fault.cause);
  try {
    return objectIn(document.toJS());
  } catch (cause) {
    throw refusal('', messageOf(cause));
  }
}

function serverOf(document: JsonObject, ...inner: JsonObject[]): string {
  if (typeof document.host === 'string') {
    const schemes = listIn(document.schemes);
    const scheme = schemes.length === 0 || schemes.includes('https') ? 'https' : 'http';
    return `${scheme}://${document.host}${textIn(document.basePath) ?? ''}`;
  }
  if (document.swagger) return textIn(document.basePath) ?? '';
  const { url, variables } = objectIn([...inner, document].map(({ servers }) => listIn(servers)[0]).find(Boolean));
  return textOf(url ?? '').replace(URL_PLACEHOLDER, (whole, name: string) =>
    textOf(objectIn(objectIn(variables)[name]).default ?? whole),
  );
}

/** Where the document names only a path, such as `/v1`, a bare host from the user is put before it. */
function baseAddress(own: string, given: string | undefined, name: string): string {
  const isBareHost = given && URL.parse(given)?.pathname === '/' && !given.includes('?');
  const server = isBareHost && /^\/(?!\/)/.test(own) ? given.replace(/\/$/, '') + own : given || own;
  const url = fixedOrigin(server) && URL.parse(server);
  if (!url) {
    throw new StudioError(
      'invalid',
      `${name} needs a server address such as https://api.example.com/v1. Enter one, or pass --server.`,
    );
  }
  if (url.username || url.search) {
    throw new StudioError(
      'invalid',
      `The server address of ${name} must hold no password or query. Add those to the tools as secrets.`,
    );
  }
  return url.href.replace(/\/$/, '');
}

/** Each operation of an OpenAPI 3 or Swagger 2 document as an HTTP tool. References to other files are not fetched. */
export function readOpenApi(text: string, name: string, server?: string): Draft {
  const document = parseDocument(withoutCodeFence(text), name);
  if (!(document.openapi ?? document.swagger) || !isJsonObject(document.paths)) {
    throw new StudioError('invalid', `${name} is not an OpenAPI document: it needs “openapi” and “paths”.`);
  }
  const info = objectIn(document.info);
  const summary = textIn(info.summary ?? info.description)
    ?.split(/(?<=\.)\s|\n\s*\n/)[0]
    ?.replace(/\s+/g, ' ');
  const notes: Draft['notes'] = [];
  const draft: Draft = { name: textIn(info.title), summary, tools: [], skipped: [], notes };
  const attempt = <T>(item: string, work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      draft.skipped.push({ item, reason: messageOf(error) });
      return undefined;
    }
  };
  const names = new Set<string>();
  for (const [path, written] of Object.entries(document.paths)) {
    const item = (path.startsWith('/') && attempt(path, () => dereferenced(document, written))) || {};
    for (const method of [
      ...OTHER_METHODS.filter((one) => item[one]),
      ...Object.keys(objectIn(item.additionalOperations)),
    ]) {
      draft.skipped.push({ item: `${method.toUpperCase()} ${path}`, reason: 'A tool cannot use this method.' });
    }
    for (const method of HTTP_METHODS) {
      const operation = item[method.toLowerCase()];
      if (!isJsonObject(operation)) continue;
      const stem = (textIn(operation.operationId) ?? `${method.toLowerCase()} ${path}`)
        .replace(/[^\p{L}\p{N}_-]+/gu, '_')
        .replace(/_$/, '');
      const tool = freshName(stem, names);
      names.add(tool);
      const url = baseAddress(serverOf(document, operation, item), server?.trim(), name) + path;
      const note = (text: string) => void notes.push({ item: tool, note: text });
      const definition = attempt(tool, () => operationTool(document, item, { name: tool, method, url }, note));
      if (definition) draft.tools.push(definition);
    }
  }
  if (draft.tools.length > 0) return draft;
  throw new StudioError(
    'invalid',
    `${name} has no operation that can be called. ${draft.skipped[0]?.reason ?? ''}`.trim(),
  );
}
