import type { ChatHistoryItem, ChatModelResponse } from 'node-llama-cpp';
import { isJson } from '#shared/json.ts';
import { type ChatMessage, textOf } from '../wire/chat-request.ts';

const parsed = (text: string): unknown => (isJson(text) ? JSON.parse(text) : text);

function responseOf(message: ChatMessage, messages: ChatMessage[]): ChatModelResponse['response'] {
  const { reasoning_content: thoughts, tool_calls: calls = [] } = message;
  const text = textOf(message);
  return [
    ...(typeof thoughts === 'string'
      ? [{ type: 'segment', segmentType: 'thought', text: thoughts, ended: true } as const]
      : []),
    ...(text ? [text] : []),
    ...calls.map(({ id, function: call }, index) => {
      const result = messages.find(({ tool_call_id }) => tool_call_id === id);
      return {
        type: 'functionCall' as const,
        name: call.name,
        params: parsed(call.arguments),
        result: result && parsed(textOf(result)),
        startsNewChunk: index === 0,
      };
    }),
  ];
}

/** llama.cpp takes all of a turn's calls, results and text as one response, which it goes on writing. */
export function chatHistory(messages: ChatMessage[]): ChatHistoryItem[] {
  const history: ChatHistoryItem[] = [];
  const respond = (response: ChatModelResponse['response']) => {
    const last = history.at(-1);
    if (last?.type === 'model') last.response.push(...response);
    else history.push({ type: 'model', response });
  };
  for (const message of messages) {
    if (message.role === 'assistant') respond(responseOf(message, messages));
    else if (message.role !== 'tool') history.push({ type: message.role, text: textOf(message) });
  }
  respond([]);
  return history;
}
