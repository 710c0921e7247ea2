import type { protocol } from '@openai/agents-core';
import { isJsonObject, type JsonObject } from '#shared/json.ts';
import { type Delta, OUTPUT_LIMIT, type Reply } from '../backend.ts';
import { type Peer, providerFailure, quote } from '../failures.ts';
import { assistantMessage, FILTERED, refusalMessage, sealState } from './history.ts';
import type { ReplyReader } from './reader.ts';
import { type CallFragment, ToolCalls } from './tool-calls.ts';
import { readUsage, type WireUsage } from './usage.ts';

type Message = JsonObject & {
  content?: string | { text?: unknown }[] | null;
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

export class ChatReader implements ReplyReader {
  readonly #peer: Peer;
  readonly #owner: string;
  readonly #calls = new ToolCalls();
  readonly #state: JsonObject = {};
  #text = '';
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
    if (!choice?.delta) return [];

    const { content, refusal, tool_calls: calls } = choice.delta;
    const thought = this.#keepState(choice.delta, isPiece);
    const text = Array.isArray(content)
      ? content.map((part) => (typeof part.text === 'string' ? part.text : '')).join('')
      : (content ?? '');
    this.#text += text;
    this.#thoughts += thought;
    this.#refusal += refusal ?? '';
    for (const call of calls ?? []) this.#calls.add(call);
    const deltas: Delta[] = [
      { kind: 'reasoning', text: thought },
      { kind: 'text', text },
    ];
    return deltas.filter((delta) => delta.text);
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
    if (Object.keys(this.#state).length > 0) {
      const rawContent = this.#thoughts ? [{ type: 'reasoning_text' as const, text: this.#thoughts }] : [];
      output.push({ type: 'reasoning', content: [], rawContent, ...sealState(this.#owner, this.#state) });
    }
    const calls = this.#calls.finish();
    if (this.#text.trim() || calls.length === 0) output.push(assistantMessage(this.#text));
    for (const { id, name, arguments: args, extras } of calls) {
      const state = sealState(this.#owner, extras);
      output.push({ type: 'function_call', callId: id, name, arguments: args, status: 'completed', ...state });
    }
    return output;
  }
}
