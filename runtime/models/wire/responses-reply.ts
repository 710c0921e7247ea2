import type { protocol } from '@openai/agents-core';
import { type Delta, OUTPUT_LIMIT, type Reply } from '../backend.ts';
import { type Peer, providerFailure, quote } from '../failures.ts';
import { assistantMessage, FILTERED, reasoningItem, refusalMessage, sealState } from './history.ts';
import type { ReplyReader } from './reader.ts';
import { AnswerStream, splitThinking } from './thinking.ts';
import { newCallId } from './tool-calls.ts';
import { readUsage, type WireUsage } from './usage.ts';

interface Item {
  type: string;
  id?: string;
  content?: { text?: string; refusal?: string }[] | null;
  summary?: { text: string }[] | null;
  encrypted_content?: string | null;
  phase?: 'commentary' | 'final_answer' | null;
  call_id?: string;
  name?: string;
  arguments?: string;
}

interface Response {
  model?: unknown;
  status?: string;
  output?: Item[] | null;
  usage?: WireUsage | null;
  error?: unknown;
  incomplete_details?: { reason?: string } | null;
}

interface StreamEvent {
  type?: string;
  delta?: string;
  item?: Item;
  output_index?: number;
  response?: Response;
}

const DELTA_KINDS: Record<string, Delta['kind']> = {
  'response.output_text.delta': 'text',
  'response.reasoning_summary_text.delta': 'reasoning',
  'response.reasoning_text.delta': 'reasoning',
};

export class ResponsesReader implements ReplyReader {
  readonly #peer: Peer;
  readonly #owner: string;
  /** Encrypted reasoning is whole only in the event that closes its item. */
  readonly #closed: { item: Item; position: number }[] = [];
  #response: Response | undefined;
  readonly #answer = new AnswerStream();

  constructor(peer: Peer, owner: string) {
    this.#peer = peer;
    this.#owner = owner;
  }

  get hasEnded(): boolean {
    return this.#response !== undefined;
  }

  whole(response: Response): void {
    if (response.error || response.status === 'failed' || !(response.status ?? response.output)) {
      throw providerFailure(this.#peer, response.error ?? (response.status ? 'It gave no reason' : response));
    }
    this.#response = response;
  }

  event(event: StreamEvent): Delta[] {
    const { type = '', delta, item, response } = event;
    const kind = DELTA_KINDS[type];
    if (kind === 'text') return this.#answer.add(delta ?? '');
    if (kind) return delta ? [{ kind, text: delta }] : [];
    if (type === 'error') throw providerFailure(this.#peer, event);
    if (type === 'response.output_item.done' && item) this.#closed.push({ item, position: event.output_index ?? 0 });
    const status = /^response\.(completed|incomplete|failed|cancelled)$/.exec(type)?.[1];
    if (status) this.whole({ ...response, status: status === 'completed' ? (response?.status ?? status) : status });
    return status ? this.#answer.end() : [];
  }

  finish(): Reply {
    const { status = 'completed', model, usage, incomplete_details: details, output: listed } = this.#response ?? {};
    const paid = { ...readUsage(usage), ...(typeof model === 'string' && { answeredBy: quote(this.#peer, model) }) };
    const reason = details?.reason ?? status;
    if (reason === 'content_filter') return { ...paid, output: [refusalMessage(FILTERED)] };
    if (status !== 'completed') {
      const message = `${this.#peer.name} did not finish the answer: ${quote(this.#peer, reason)}.`;
      const other = { cause: 'provider', message } as const;
      return { ...paid, output: [], incomplete: reason === 'max_output_tokens' ? OUTPUT_LIMIT : other };
    }
    const closed = this.#closed.sort((a, b) => a.position - b.position).map(({ item }) => item);
    const items =
      listed && listed.length > closed.length
        ? listed.map((item) => closed.find(({ id }) => id !== undefined && id === item.id) ?? item)
        : closed;
    const output = items.flatMap((item) => this.#convert(item));
    if (!output.some((item) => item.type !== 'reasoning')) output.push(assistantMessage(''));
    return { ...paid, output };
  }

  #convert(item: Item): protocol.OutputModelItem[] {
    const content = item.content ?? [];
    if (item.type === 'reasoning') {
      const rawContent = content.map(({ text = '' }) => ({ type: 'reasoning_text' as const, text }));
      const summary = (item.summary ?? []).map(({ text }) => ({ type: 'input_text' as const, text }));
      // Nothing is stored at the provider, so an item with only an id cannot be sent back.
      const state = (item.encrypted_content || content.length > 0) && sealState(this.#owner, { ...item });
      return [{ type: 'reasoning', content: summary, ...(content.length > 0 && { rawContent }), ...state }];
    }
    const state = sealState(this.#owner, { id: item.id });
    if (item.type === 'function_call') {
      const call = { callId: item.call_id || newCallId(), name: item.name ?? '', arguments: item.arguments || '{}' };
      return [{ type: 'function_call', status: 'completed', ...call, ...state }];
    }
    if (item.type !== 'message') return [];
    const refusal = content.find((part) => part.refusal)?.refusal;
    const { thinking, answer } = splitThinking(content.map(({ text = '' }) => text).join(''));
    const message = refusal ? refusalMessage(refusal) : assistantMessage(answer);
    return [
      ...(thinking ? [reasoningItem(thinking)] : []),
      { ...message, ...(item.phase && { phase: item.phase }), ...state },
    ];
  }
}
