import { isUtf8 } from 'node:buffer';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { messageOf } from '#shared/errors.ts';
import { formatBytes } from '#shared/format.ts';

/** A failure that the caller is told of, in the shape of OpenAI's errors. */
export class HttpError extends Error {
  readonly status: number;
  readonly code: string;
  readonly headers: Record<string, string>;

  constructor(status: number, code: string, message: string, headers: Record<string, string> = {}) {
    super(message);
    this.status = status;
    this.code = code;
    // OpenAI's clients repeat a failed request by themselves. Whether a run is made again is the caller's decision.
    this.headers = status === 429 ? headers : { 'x-should-retry': 'false', ...headers };
  }

  get body() {
    const type = this.status >= 500 ? 'server_error' : 'invalid_request_error';
    return { error: { message: this.message, type, code: this.code, param: null } };
  }
}

export function badRequest(message: string): HttpError {
  return new HttpError(400, 'invalid_request', message);
}

export function sendJson(
  response: ServerResponse,
  status: number,
  body: unknown,
  headers?: Record<string, string>,
): void {
  const text = JSON.stringify(body);
  const own = { 'content-type': 'application/json', 'content-length': Buffer.byteLength(text) };
  response.writeHead(status, { ...own, ...headers }).end(text);
}

/** Keeps nothing past the limit. What the caller still sends is let through unread, so that it gets the refusal. */
function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const refuse = () => reject(new HttpError(413, 'request_too_large', `A request can hold ${formatBytes(limit)}.`));
    if (Number(request.headers['content-length']) > limit) return refuse();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      const wasWithin = size <= limit;
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      else if (wasWithin) refuse();
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(badRequest('The request ended early.')));
  });
}

export async function readJson(request: IncomingMessage, limit: number): Promise<unknown> {
  const body = await readBody(request, limit);
  if (!isUtf8(body)) throw badRequest('The body is not UTF-8 text.');
  try {
    return JSON.parse(new TextDecoder().decode(body));
  } catch (error) {
    throw badRequest(`The body is not JSON: ${messageOf(error)}`);
  }
}

/** Aborts when the caller goes away before it has its answer. */
export function whileConnected(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.on('close', () => response.writableEnded || controller.abort());
  return controller.signal;
}
