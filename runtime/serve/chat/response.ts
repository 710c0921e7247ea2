import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { HOSTING } from '#shared/evals/hosting.ts';
import type { TokenUsage } from '#shared/runs/usage.ts';
import type { Request } from '../conversation.ts';
import { type HttpError, sendJson } from '../http.ts';

/** Proxies close a connection that stays silent while tools work. */
const HEARTBEAT_MS = 15_000;

export interface Answer {
  content: string;
  refusal?: string;
  requests: Request[];
  finishReason: 'stop' | 'length' | 'tool_calls';
  usage: TokenUsage | null;
}

function envelope(object: string, model: string) {
  return { id: `chatcmpl-${randomUUID()}`, object, created: Math.floor(Date.now() / 1000), model };
}

function toolCall({ id, type, ...details }: Request) {
  const name = type === 'approval' ? HOSTING.approvalTool : HOSTING.questionTool;
  return { id, type: 'function', function: { name, arguments: JSON.stringify(details) } };
}

function wireUsage(usage: TokenUsage | null) {
  if (!usage) return undefined;
  return {
    prompt_tokens: usage.input,
    completion_tokens: usage.output,
    total_tokens: usage.input + usage.output,
    prompt_tokens_details: { cached_tokens: usage.cached },
    completion_tokens_details: { reasoning_tokens: usage.reasoning },
  };
}

export function sendCompletion(response: ServerResponse, model: string, answer: Answer): void {
  const { content, refusal = null, requests, finishReason, usage } = answer;
  const calls = requests.length > 0 ? requests.map(toolCall) : undefined;
  const message = { role: 'assistant', content: refusal === null ? content : null, refusal, tool_calls: calls };
  const choices = [{ index: 0, message, logprobs: null, finish_reason: finishReason }];
  sendJson(response, 200, { ...envelope('chat.completion', model), choices, usage: wireUsage(usage) });
}

/** It begins with the first text, so that a run which fails before that gets a status of its own. */
export class CompletionStream {
  readonly #response: ServerResponse;
  readonly #envelope: object;

  constructor(response: ServerResponse, model: string) {
    this.#response = response;
    this.#envelope = envelope('chat.completion.chunk', model);
    const heartbeat = setInterval(() => response.writableEnded || this.#write(': working\n\n'), HEARTBEAT_MS);
    response.on('close', () => clearInterval(heartbeat));
  }

  readonly text = (content: string): void => this.#write(this.#chunk({ content }));

  end({ refusal, requests, finishReason, usage }: Answer, includeUsage: boolean): void {
    if (refusal !== undefined) this.#write(this.#chunk({ refusal }));
    if (requests.length > 0)
      this.#write(this.#chunk({ tool_calls: requests.map((each, index) => ({ index, ...toolCall(each) })) }));
    const counted = includeUsage ? event({ ...this.#envelope, choices: [], usage: wireUsage(usage) }) : '';
    this.#write(`${this.#chunk({}, finishReason)}${counted}data: [DONE]\n\n`);
    this.#response.end();
  }

  #chunk(delta: object, finishReason: string | null = null): string {
    return event({ ...this.#envelope, choices: [{ index: 0, delta, logprobs: null, finish_reason: finishReason }] });
  }

  #write(text: string): void {
    if (this.#response.headersSent) return void this.#response.write(text);
    this.#response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-cache',
      'x-accel-buffering': 'no',
    });
    this.#response.write(this.#chunk({ role: 'assistant', content: '' }) + text);
  }
}

function event(data: object): string {
  return `data: ${JSON.stringify(data)}\n\n`;
}

/** In a stream that has begun, an error is its last event. */
export function sendError(response: ServerResponse, error: HttpError): void {
  if (response.headersSent) response.end(event(error.body));
  else sendJson(response, error.status, error.body, error.headers);
}
