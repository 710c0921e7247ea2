import { isJson, type JsonObject, objectIn } from '#shared/json.ts';
import { type ChatMessage, textOf } from '../../wire/chat-request.ts';
import { writeCalls } from './calls.ts';
import type { CallFormat } from './formats.ts';
import { printed } from './jinja.ts';

/** What a template would refuse or leave out, so that the conversation has to be put another way. */
export interface Gaps {
  /** The system prompt goes at the head of the first question. */
  lacksSystem?: boolean;
  /** Each call gets a turn of its own, with its result. */
  lacksParallelCalls?: boolean;
  /** Earlier calls are written into the text, in this format. */
  lacksCalls?: CallFormat;
  /** Text beside a call counts as thought. */
  lacksTextBesideCalls?: boolean;
}

const joined = (...texts: unknown[]) => texts.filter((text) => typeof text === 'string' && text).join('\n\n');

function oneCallAtATime(messages: ChatMessage[]): ChatMessage[] {
  return messages.flatMap((message, at): ChatMessage[] => {
    if (message.role === 'tool') return [];
    if (!message.tool_calls) return [message];
    return message.tool_calls.flatMap((call, index): ChatMessage[] => [
      { ...(index === 0 ? message : { role: 'assistant', content: '' }), tool_calls: [call] },
      ...[messages.slice(at).find(({ tool_call_id }) => tool_call_id === call.id) ?? []].flat(),
    ]);
  });
}

/** Many templates take a system message only at the start, and no two turns in a row from one side. */
function alternating(messages: ChatMessage[], { lacksSystem }: Gaps): ChatMessage[] {
  const turns: ChatMessage[] = [];
  for (const message of messages) {
    const last = turns.at(-1);
    const isSystemAllowed = !lacksSystem && (!last || last.role === 'system');
    const role = message.role === 'system' && !isSystemAllowed ? 'user' : message.role;
    if (last?.role === role && role !== 'tool' && !last.tool_calls) {
      Object.assign(last, message, { role, content: joined(last.content, textOf(message)) });
    } else turns.push({ ...message, role, content: textOf(message) });
  }
  return turns;
}

/** A conversation as chat templates expect it. */
export function templateMessages(messages: ChatMessage[], gaps: Gaps): JsonObject[] {
  const known = new Map<string, { id: string; name: string }>();
  let count = 0;
  return alternating(gaps.lacksParallelCalls ? oneCallAtATime(messages) : messages, gaps).map((message) => {
    const { role, content, reasoning_content: thought } = message;
    if (role === 'tool') {
      const { id, name } = known.get(message.tool_call_id ?? '') ?? {};
      return { role, content, name, tool_call_id: id };
    }
    // Each template reads the thought under one of these names.
    const withThought = (text: string) => text && { reasoning_content: text, thinking: text };
    if (!message.tool_calls) return { role, content, ...withThought(joined(thought)) };

    const calls = message.tool_calls.map(({ id: givenId, function: { name, arguments: args } }) => {
      // Mistral takes nine letters and digits. Counting also keeps random ids out of the cached prompt.
      const id = `call${String(++count).padStart(5, '0')}`;
      known.set(givenId, { id, name });
      return { id, type: 'function', function: { name, arguments: objectIn(isJson(args) && JSON.parse(args)) } };
    });
    if (gaps.lacksCalls) {
      const written = calls.map(({ function: call }) => ({ ...call, arguments: printed(call.arguments) }));
      return { role, content: joined(content, writeCalls(written, gaps.lacksCalls)), ...withThought(joined(thought)) };
    }
    if (gaps.lacksTextBesideCalls)
      return { role, content: '', tool_calls: calls, ...withThought(joined(thought, content)) };
    return { role, content, tool_calls: calls, ...withThought(joined(thought)) };
  });
}
