import { messageOf } from '#shared/errors.ts';
import { shorten } from '#shared/format.ts';
import { isJsonObject, type JsonObject } from '#shared/json.ts';
import { ModelError, type ModelFailure } from './model.ts';

/** A failure that may pass if the call is made again. */
export class PassingError extends ModelError {
  readonly reason: 'rate-limit' | 'retry';
  /** How long the server asked us to wait. */
  readonly hintMs: number | null;

  constructor(reason: PassingError['reason'], message: string, hintMs: number | null = null) {
    super('provider', message);
    this.reason = reason;
    this.hintMs = hintMs;
  }
}

export class BrokenConnection extends PassingError {}

/** Who is being called, for messages, and how to keep secrets out of them. */
export interface Peer {
  name: string;
  redact(text: string): string;
}

const MAX_QUOTE = 500;
/** llama.cpp answers at once while it loads its model, and does not say how long that will take. */
const LOADING = { words: /loading model/i, waitMs: 15_000 };
const QUOTA_CODES = /insufficient_quota|credit_balance_exhausted|(usage|spend)_limit_exceeded|billing_/;
const QUOTA_WORDS = /credit balance is too low|insufficient (balance|credits)/i;
const KEY_CODES = /invalid_api_key|authentication_error|permission_error|UNAUTHENTICATED/;
const KEY_WORDS = /API key (not valid|expired)|valid API key/i;
const RATE_CODES = /rate_limit|slow_down|RESOURCE_EXHAUSTED/;
const SERVER_CODES = /server_error|overloaded/;
/** These depend on what one call says, so the next call may pass. */
const CONTENT_FAULTS: [RegExp, ModelFailure][] = [
  [/content_filter|moderation|flagged/i, 'refusal'],
  [/context.(length|size|window)|exceed_context|(prompt|input|messages?) (is |are )?too long/i, 'context-limit'],
  [/too long/i, 'provider'],
  [/tool_use_failed/, 'malformed-call'],
];
/** What a chat template says when the server has cut the question out of a prompt that was too long. */
const QUESTION_CUT = /no user query found/i;
const SETTING_PARAMS =
  /^(model|reasoning|temperature|top_p|max_\w*tokens|tool_choice|parallel_|tools|store|stream|include)/;
const SETTING_WORDS =
  /reasoning[._ ](effort|summary|level)|temperature|top_p|max_\w*tokens|tool.choice|--jinja|not support (thinking|tools)|unknown (name|parameter|field)|unsupported parameter|model.* (not found|does not exist)/i;

function hintOf(headers: Headers | undefined, message: string): number | null {
  const ms = Number.parseFloat(headers?.get('retry-after-ms') ?? '');
  if (Number.isFinite(ms)) return Math.max(0, ms);
  const after = headers?.get('retry-after') ?? /(?:retry|try again) in ([\d.]+)s/i.exec(message)?.[1];
  if (!after) return null;
  const wait = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}

/** Gemini wraps its error in an array, Ollama gives a string, and vLLM has no `error` key. */
function fieldsOf(body: unknown): JsonObject {
  const first: unknown = Array.isArray(body) ? body[0] : body;
  const error = isJsonObject(first) ? (first.error ?? first) : first;
  return isJsonObject(error) ? error : { message: error };
}

const stringOf = (value: unknown) => (typeof value === 'string' ? value : '');

/** Secrets go before the text is shortened, or half of one could stay. */
export function quote(peer: Peer, text: string): string {
  return shorten(peer.redact(text).replace(/\s+/g, ' ').trim(), MAX_QUOTE);
}

/** Reads a provider's error. One that arrives inside a successful reply has no `response`. */
export function providerFailure(
  peer: Peer,
  body: unknown,
  response?: Pick<Response, 'status' | 'headers'>,
): ModelError {
  const fields = fieldsOf(body);
  const said = quote(peer, stringOf(fields.message ?? fields.detail) || JSON.stringify(body ?? '')).replace(/^""$/, '');
  const status = response?.status ?? (typeof fields.code === 'number' ? fields.code : null);
  const codes = [fields.code, fields.type, fields.status].map(stringOf).join(' ');
  const param = quote(peer, stringOf(fields.param));
  const message = (what: string, remedy = '') =>
    `${peer.name} ${what}${status ? ` (HTTP ${status})` : ''}${said ? `: ${said.replace(/(?<![.!?…])$/, '.')}` : '.'} ${remedy}`.trim();

  if (status === 402 || QUOTA_CODES.test(codes) || QUOTA_WORDS.test(said)) {
    return new ModelError(
      'quota',
      message('has no credit or quota left', 'Add credit or raise the limit, then resume.'),
    );
  }
  const hint = hintOf(response?.headers, said);
  const verdict = response?.headers.get('x-should-retry');
  if (verdict !== 'false' && (status === 429 || RATE_CODES.test(codes))) {
    return new PassingError('rate-limit', message('is limiting the rate of calls'), hint);
  }
  if (status === 503 && LOADING.words.test(said))
    return new PassingError('retry', message('is not ready'), hint ?? LOADING.waitMs);
  if (QUESTION_CUT.test(said)) {
    return new ModelError('provider', message('failed', 'The prompt is probably too long. Raise its context length.'));
  }
  const isServerFault = status !== null && status >= 500;
  for (const [pattern, cause] of CONTENT_FAULTS) {
    if (!pattern.test(`${codes} ${said}`)) continue;
    return new ModelError(isServerFault ? 'provider' : cause, message('refused this request'));
  }
  if (status === 401 || status === 403 || status === 407 || KEY_CODES.test(codes) || KEY_WORDS.test(said)) {
    return new ModelError('credentials', message('refused the key', 'Check the key of this connection.'));
  }
  const mayPass = status === null ? SERVER_CODES.test(codes) : status >= 500 || status === 408 || status === 409;
  if (SETTING_PARAMS.test(param) || (SETTING_WORDS.test(said) && (!mayPass || said.includes('--jinja')))) {
    const remedy = param === 'reasoning.summary' ? 'Switch summaries off in the connection, under Advanced.' : '';
    return new ModelError(
      'rejected-setting',
      message(`rejected ${param ? `the setting ${param}` : 'a setting'}`, remedy),
    );
  }
  if (status === 404) {
    return new ModelError('rejected-setting', message('found nothing', 'Check the address, the API and the model.'));
  }
  if (verdict === 'true' || (mayPass && verdict !== 'false')) return new PassingError('retry', message('failed'), hint);
  return new ModelError('provider', message('failed'));
}

const LASTING_CAUSES: [RegExp, string][] = [
  [/ECONNREFUSED|CONNECTION_REFUSED/, 'nothing is listening there. Start the server, or check the address'],
  [/ENOTFOUND|NAME_NOT_RESOLVED/, 'its name is unknown. Check the address and your network'],
  [
    /CERT|SELF_SIGNED|UNABLE_TO_VERIFY/,
    'its certificate is not trusted. Add your company’s certificate to the connection',
  ],
  [/bad port|UNSAFE_PORT/, 'web clients may not use that port. Check the address'],
  [/Proxy response|PROXY|TUNNEL/, 'the proxy refused. Check its address and password'],
  [/HEADERS_TIMEOUT|BODY_TIMEOUT/, 'it sent nothing for five minutes'],
];

function causesOf(error: unknown): string {
  if (!(error instanceof Error)) return '';
  return `${stringOf((error as NodeJS.ErrnoException).code)} ${error.message} ${causesOf(error.cause)}`;
}

export function networkFailure(peer: Peer, error: unknown): ModelError {
  const causes = causesOf(error);
  const lasting = LASTING_CAUSES.find(([pattern]) => pattern.test(causes));
  if (lasting) return new ModelError('provider', `${peer.name} cannot be reached: ${lasting[1]}.`);
  const detail = messageOf(error instanceof Error ? (error.cause ?? error) : error);
  return new BrokenConnection('retry', `The connection to ${peer.name} broke: ${quote(peer, detail)}.`);
}

export function endedEarly(peer: Peer): PassingError {
  return new PassingError('retry', `${peer.name} ended its reply before the answer was complete.`);
}
