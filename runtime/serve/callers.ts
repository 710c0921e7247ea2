import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { StudioError } from '#shared/errors.ts';
import { HOSTING } from '#shared/evals/hosting.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';
import { type ParameterValues, parameterValuesSchema } from '#shared/workspace/parameters.ts';
import { hashOf } from '../base/hash.ts';
import type { Host } from '../host/host.ts';
import { secretsOf } from '../host/secrets.ts';
import { badRequest, HttpError } from './http.ts';

const CONTEXT_VARIABLE = 'BUNDLE_STUDIO_HOST_CONTEXT';
const MIN_EXPOSED_TOKEN_LENGTH = 16;
const AN_OBJECT = 'a JSON object of texts, numbers and booleans, such as {"customer":"C-17"}';

export interface CallerLimits {
  requestsPerMinute: number;
  requestsAtOnce: number;
}

/** Whom a request is from and for. A conversation is found only by a request in which all of it is the same. */
export interface Identity {
  caller: string;
  context: ParameterValues;
  /** The end user, where the caller names one. */
  user?: string;
}

function parseContext(text: string): ParameterValues | undefined {
  return parameterValuesSchema.safeParse(jsonOrText(text)).data;
}

/** The holder of one token. */
export class Caller {
  readonly name: string;
  readonly #fixedContext: ParameterValues;
  readonly #limits: CallerLimits;
  #allowance: number;
  #countedAt = performance.now();
  #open = 0;

  constructor(name: string, fixedContext: ParameterValues, limits: CallerLimits) {
    this.name = name;
    this.#fixedContext = fixedContext;
    this.#limits = limits;
    this.#allowance = limits.requestsPerMinute;
  }

  /** Counts a request, or refuses it. Returns what to call when it has ended. */
  admit(): () => void {
    const { requestsPerMinute, requestsAtOnce } = this.#limits;
    const [now, perMs] = [performance.now(), requestsPerMinute / 60_000];
    this.#allowance = Math.min(requestsPerMinute, this.#allowance + (now - this.#countedAt) * perMs);
    this.#countedAt = now;
    const tooMany = (limit: string, ms: number) =>
      new HttpError(429, 'rate_limit_exceeded', `This token may make ${limit}.`, {
        'retry-after': String(Math.ceil(ms / 1000)),
      });
    if (this.#allowance < 1) throw tooMany(`${requestsPerMinute} requests a minute`, (1 - this.#allowance) / perMs);
    if (this.#open >= requestsAtOnce) throw tooMany(`${requestsAtOnce} requests at once`, 1000);
    this.#allowance--;
    this.#open++;
    return () => void this.#open--;
  }

  /** The context is a header, because a model that calls over MCP writes the body. */
  identify({ headers }: IncomingMessage): Identity {
    const header = headers[HOSTING.contextHeader.toLowerCase()];
    if (header === undefined) return { caller: this.name, context: this.#fixedContext };
    // Node reads a header as Latin-1, which is what `fetch` writes. curl writes UTF-8.
    const bytes = Buffer.from(String(header), 'latin1');
    const given = parseContext(isUtf8(bytes) ? bytes.toString() : String(header));
    if (!given) throw badRequest(`The header ${HOSTING.contextHeader} must be ${AN_OBJECT}.`);
    const context = { ...given, ...this.#fixedContext };
    const clash = Object.keys(given).find((name) => String(given[name]) !== String(context[name]));
    if (clash) throw new HttpError(403, 'context_fixed', `This token cannot set “${clash}” in the context.`);
    return { caller: this.name, context };
  }
}

/** One caller for each token in the environment. `isExposed`: other machines can reach the server. */
export function readCallers(
  host: Host,
  limits: CallerLimits,
  isExposed: boolean,
): (request: IncomingMessage) => Caller {
  const suffixes = (prefix: string) =>
    Object.keys(host.env).flatMap((name) => (`${name}_`.startsWith(`${prefix}_`) ? [name.slice(prefix.length)] : []));
  const byTokenHash = new Map<string, Caller>();
  const withToken = new Set<string>();
  for (const suffix of suffixes(HOSTING.tokenVariable)) {
    const variable = HOSTING.tokenVariable + suffix;
    const token = secretsOf(host).fromEnvironment(variable);
    if (!token) continue;
    const invalid = (what: string) => new StudioError('invalid', `${variable} ${what}.`);
    if (!/^[\x21-\x7e]+$/.test(token))
      throw invalid('holds a space or a character outside ASCII, which a header cannot carry');
    if (isExposed && token.length < MIN_EXPOSED_TOKEN_LENGTH)
      throw invalid(
        `needs ${MIN_EXPOSED_TOKEN_LENGTH} characters or more, since other machines can reach this address`,
      );
    if (byTokenHash.has(hashOf(token)))
      throw invalid('is the same as another token, so their callers could not be told apart');
    const context = parseContext(host.env[CONTEXT_VARIABLE + suffix] ?? '{}');
    if (!context) throw new StudioError('invalid', `${CONTEXT_VARIABLE + suffix} must be ${AN_OBJECT}.`);
    byTokenHash.set(hashOf(token), new Caller(suffix.slice(1), context, limits));
    withToken.add(suffix);
  }
  if (byTokenHash.size === 0) {
    throw new StudioError(
      'invalid',
      `Set ${HOSTING.tokenVariable} to a long random text. Callers send it as a bearer token.`,
    );
  }
  // A misspelt name would leave a caller free to choose its own context.
  const stray = suffixes(CONTEXT_VARIABLE).find((suffix) => !withToken.has(suffix));
  if (stray !== undefined) {
    throw new StudioError(
      'invalid',
      `${CONTEXT_VARIABLE + stray} is set, but ${HOSTING.tokenVariable + stray} is not.`,
    );
  }

  return ({ headers }) => {
    // Looking up a hash takes no time that depends on how much of a token is right.
    const caller = byTokenHash.get(hashOf(/^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? ''));
    if (caller) return caller;
    const message = 'Send this host’s token as a bearer token, which is the API key in an OpenAI client.';
    throw new HttpError(401, 'invalid_api_key', message, { 'www-authenticate': 'Bearer' });
  };
}
