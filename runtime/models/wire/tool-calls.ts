import { randomBytes } from 'node:crypto';
import { isJson, type JsonObject } from '#shared/json.ts';

export interface CallFragment {
  index?: number | null;
  id?: string | null;
  type?: string;
  function?: { name?: string | null; arguments?: string | object | null } | null;
}

export interface ToolCall {
  index: number | undefined;
  id: string;
  name: string;
  arguments: string;
  /** Whatever else the provider put on the call, such as a thought signature. */
  extras: JsonObject;
}

export function newCallId(): string {
  return `call_${randomBytes(12).toString('hex')}`;
}

/** Puts streamed tool calls together. Servers leave out indexes and ids, repeat them, and reuse them. */
export class ToolCalls {
  readonly #calls: ToolCall[] = [];

  add({ index: givenIndex, id: givenId, type: _type, function: part, ...extras }: CallFragment): void {
    const [index, id, name, given] = [givenIndex ?? undefined, givenId ?? '', part?.name ?? '', part?.arguments ?? ''];
    const args = typeof given === 'string' ? given : JSON.stringify(given);
    let call = this.#continued(index, id, name);
    if (call && name && call.name && args.startsWith('{') && isJson(call.arguments)) {
      const isRepeat = id !== '' && id === call.id && args === call.arguments && name === call.name;
      if (isRepeat) return;
      if (call.arguments !== '{}' || id === '' || name !== call.name) call = undefined;
    }
    if (!call) this.#calls.push((call = { index, id, name: '', arguments: '', extras: {} }));
    call.id ||= id;
    if (name !== call.name) call.name += name;
    // Some servers open with `{}` and then send the real arguments.
    call.arguments = call.arguments === '{}' && args.startsWith('{') ? args : call.arguments + args;
    for (const [key, value] of Object.entries(extras)) if (value !== null) call.extras[key] = value;
  }

  /** Every call gets an id of its own. */
  finish(): ToolCall[] {
    const takenIds = new Set<string>();
    return this.#calls
      .filter((call) => call.name || call.arguments)
      .map((call) => {
        const id = call.id && !takenIds.has(call.id) ? call.id : newCallId();
        takenIds.add(id);
        return { ...call, id, arguments: call.arguments.trim() ? call.arguments : '{}' };
      });
  }

  #continued(index: number | undefined, id: string, name: string): ToolCall | undefined {
    const candidates = this.#calls.filter((call) => index === undefined || (call.index ?? index) === index);
    const known = id ? candidates.findLast((call) => call.id === id) : undefined;
    if (known) return known;
    if (!name) return (id ? this.#calls.findLast((call) => call.id === id) : undefined) ?? candidates.at(-1);
    const last = candidates.at(-1);
    if (!last?.name) return id && last?.id && id !== last.id ? undefined : last;
    if (id) return undefined;
    // A name with no id is the next piece of a name, the name once more, or the start of another call.
    const isPieceOfName = index !== undefined && last.arguments === '';
    return isPieceOfName || (name === last.name && !isJson(last.arguments)) ? last : undefined;
  }
}
