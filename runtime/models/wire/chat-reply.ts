import type { protocol } from '@openai/agents-core';
import { isJsonObject, type JsonObject } from '#shared/json.ts';
import { type Delta, OUTPUT_LIMIT, type Reply } from '../backend.ts';
import { type Peer, providerFailure, quote } from '../failures.ts';
import { assistantMessage, FILTERED, reasoningItem, refusalMessage, sealState } from './history.ts';
import type { ReplyReader } from './reader.ts';
import { AnswerStream, splitThinking } from './thinking.ts';
import { type CallFragment, ToolCalls } from './tool-calls.ts';
import { readUsage, type WireUsage } from './usage.ts';

interface Part {
  type?: string;
  text?: unknown;
  /** Mistral. */
  thinking?: string | Part[];
}

type Message = JsonObject & {
  content?: string | Part[] | null;
  refusal?: string | null;
  tool_calls?: CallFragment[] | null;
};

interface Chunk {
  model?: unknown;
  choices?:
    { delta?: Message | null; message?: Message | null; finish_reason?: string | null; error?: unknown }[] | null;
  usage?: WireUsage | null;
  /** llama.cpp. */
  timings?: { cache_n?: number };
}

const THOUGHT_FIELDS = ['reasoning_content', 'reasoning'];
const BLOCK_FIELDS = ['reasoning_details', 'thinking_blocks'];
const OPAQUE_FIELDS = ['extra_content', 'reasoning_opaque'];
const BLOCK_TEXT_KEYS = ['text', 'summary', 'thinking'];
const FAILED_FINISHES = /error|insufficient_system_resource|abort|malformed/i;

/** A block's text is streamed in pieces and its signature comes last. It has to go back in one piece. */
function appendBlock(blocks: JsonObject[], piece: JsonObject): void {
  const last = blocks.at(-1);
  const key = BLOCK_TEXT_KEYS.find((candidate) => typeof last?.[candidate] === 'string');
  if (!last || !key || last.signature || last.type !== piece.type || last.index !== piece.index) {
    return void blocks.push({ ...piece });
  }
  const text = `${last[key] as string}${typeof piece[key] === 'string' ? piece[key] : ''}`;
  Object.assign(last, piece, { [key]: text });
}

const isThought = ({ type = '' }: Part) => /thinking|reasoning/.test(type);

function joined(parts: string | Part[]): string {
  if (typeof parts === 'string') return parts;
  return parts.map(({ text, thinking = '' }) => (typeof text === 'string' ? text : joined(thinking))).join('');
}

export class ChatReader implements ReplyReader {
  readonly #peer: Peer;
  readonly #owner: string;
  readonly #calls = new ToolCalls();
  readonly #state: JsonObject = {};
  readonly #answer = new AnswerStream();
  #thoughts = '';
  #refusal = '';
  #finishReason: string | undefined;
  #model: string | undefined;
  #usage: Chunk['usage'];
  #timings: Chunk['timings'];

  constructor(peer: Peer, owner: string) {
    this.#peer = peer;
    this.#owner = owner;
  }

  get hasEnded(): boolean {
    return this.#finishReason !== undefined;
  }

  whole(body: Chunk): void {
    const choice = body.choices?.[0];
    if (!choice?.message) throw providerFailure(this.#peer, choice?.error ?? body);
    const calls = choice.message.tool_calls?.map((call, index) => ({ ...call, index }));
    const delta = { ...choice.message, tool_calls: calls };
    this.#read({ ...body, choices: [{ ...choice, delta, finish_reason: choice.finish_reason || 'stop' }] }, false);
  }

  event(chunk: Chunk): Delta[] {
    return this.#read(chunk, true);
  }

  finish(): Reply {
    const paid = { ...readUsage(this.#usage, this.#timings?.cache_n), answeredBy: this.#model };
    const reason = this.#finishReason ?? '';
    if (reason === 'length') return { ...paid, output: [], incomplete: OUTPUT_LIMIT };
    if (FAILED_FINISHES.test(reason)) {
      const cause = /malformed/i.test(reason) ? 'malformed-call' : 'provider';
      const message = `${this.#peer.name} broke off the answer: ${quote(this.#peer, reason)}.`;
      return { ...paid, output: [], incomplete: { cause, message } };
    }
    const refusal = this.#refusal || (reason.startsWith('content_filter') && FILTERED);
    return { ...paid, output: refusal ? [refusalMessage(refusal)] : this.#output() };
  }

  #read({ model, choices, usage, timings }: Chunk, isPiece: boolean): Delta[] {
    if (model && typeof model === 'string') this.#model ??= quote(this.#peer, model);
    this.#usage = usage ?? this.#usage;
    this.#timings = timings ?? this.#timings;
    const choice = choices?.[0];
    if (choice?.error) throw providerFailure(this.#peer, choice);
    if (choice?.finish_reason) this.#finishReason = choice.finish_reason;
    const { content, refusal, tool_calls: calls } = choice?.delta ?? {};
    const parts = Array.isArray(content) ? content : [{ text: content }];
    const thought = this.#keepState(choice?.delta ?? {}, isPiece) + joined(parts.filter(isThought));
    this.#thoughts += thought;
    this.#refusal += refusal ?? '';
    for (const call of calls ?? []) this.#calls.add(call);
    return [
      ...(thought ? [{ kind: 'reasoning', text: thought } as const] : []),
      ...this.#answer.add(joined(parts.filter((part) => !isThought(part)))),
      ...(isPiece && choice?.finish_reason ? this.#answer.end() : []),
    ];
  }

  /** Keeps each field under the name that it came with, and returns the readable part. */
  #keepState(message: Message, isPiece: boolean): string {
    const state = this.#state;
    let thought = '';
    for (const field of THOUGHT_FIELDS) {
      const piece = message[field];
      if (typeof piece !== 'string' || !piece) continue;
      state[field] = `${(state[field] as string | undefined) ?? ''}${piece}`;
      thought ||= piece;
    }
    for (const field of BLOCK_FIELDS) {
      const pieces = message[field];
      for (const piece of Array.isArray(pieces) ? pieces.filter(isJsonObject) : []) {
        const blocks = (state[field] ??= []) as JsonObject[];
        if (isPiece) appendBlock(blocks, piece);
        else blocks.push(piece);
      }
    }
    for (const field of OPAQUE_FIELDS) if (message[field]) state[field] = message[field];
    return thought;
  }

  #output(): protocol.OutputModelItem[] {
    const output: protocol.OutputModelItem[] = [];
    const calls = this.#calls.finish();
    const { thinking, answer } = splitThinking(this.#answer.text);
    // Thinking that led to a call goes back as it came, since the model goes on from it.
    const kept = thinking && calls.length > 0 ? { ...this.#state, content: this.#answer.text } : this.#state;
    const hasState = Object.keys(kept).length > 0;
    // Some servers give the same thinking both ways.
    const thoughts = [...new Set([this.#thoughts, thinking])].filter(Boolean).join('\n\n');
    if (hasState || thoughts)
      output.push({ ...reasoningItem(thoughts), ...(hasState && sealState(this.#owner, kept)) });
    if (answer.trim() || calls.length === 0) output.push(assistantMessage(answer));
    for (const { id, name, arguments: args, extras } of calls) {
      const state = sealState(this.#owner, extras);
      output.push({ type: 'function_call', callId: id, name, arguments: args, status: 'completed', ...state });
    }
    return output;
  }
}
