import type { ModelRequest } from '@openai/agents-core';
import type { JsonObject } from '#shared/json.ts';
import { type Adapter, PLAIN } from '#shared/models/providers/adapter.ts';
import type { Reasoning } from '#shared/workspace/agent.ts';
import type { Dialect } from './dialect.ts';
import { type Content, functionsOf, type Said, type Turn, turnsOf } from './history.ts';

type ChatPart = { type: 'text'; text: string } | { type: 'image_url'; image_url: { url: string } };

export type ChatMessage = JsonObject & {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string | ChatPart[] | null;
  tool_calls?: { id: string; type: 'function'; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
};

export interface ChatFunction {
  name: string;
  description: string;
  parameters: JsonObject;
}

export type ChatBody = JsonObject & {
  model: string;
  messages: ChatMessage[];
  tools?: { type: 'function'; function: ChatFunction }[];
};

export function textOf({ content }: ChatMessage): string {
  return Array.isArray(content) ? content.map((part) => ('text' in part ? part.text : '')).join('') : (content ?? '');
}

function chatContent({ text, images }: Content): string | ChatPart[] {
  if (images.length === 0) return text;
  return [{ type: 'text', text }, ...images.map((url): ChatPart => ({ type: 'image_url', image_url: { url } }))];
}

function assistantTurn(said: Said[], adapter: Adapter): ChatMessage {
  const text = said.flatMap((item) => (item.type === 'text' ? item.text : [])).join('\n\n');
  const calls = said.filter((item) => item.type === 'call');
  const message: ChatMessage = { role: 'assistant', content: text || (calls.length > 0 ? null : '') };
  if (adapter.requiredThoughts) message[adapter.requiredThoughts] = '';
  for (const item of said) if (item.type === 'reasoning') Object.assign(message, item.state);
  if (calls.length === 0) return message;
  message.tool_calls = calls.map(({ callId, name, arguments: args, state }) => ({
    id: callId,
    type: 'function',

    function: { name, arguments: args },
    ...(state ?? adapter.unsignedCall),
  }));
  return message;
}

function messagesOf(turns: Turn[], adapter: Adapter): ChatMessage[] {
  const messages: ChatMessage[] = [];
  let images: string[] = [];
  for (const [index, turn] of turns.entries()) {
    if (turn.role === 'assistant') messages.push(assistantTurn(turn.said, adapter));
    else if (turn.role !== 'tool') messages.push({ role: turn.role, content: chatContent(turn) });
    else {
      const name = adapter.namesToolResults && { name: turn.name };
      messages.push({ role: 'tool', tool_call_id: turn.callId, content: turn.text, ...name });
      images.push(...turn.images);
    }
    // A tool message cannot hold an image, and nothing may come between the results of one turn.
    if (images.length > 0 && turns[index + 1]?.role !== 'tool') {
      messages.push({ role: 'user', content: chatContent({ text: 'Images from the tool results above.', images }) });
      images = [];
    }
  }
  return messages;
}

/** The conversation and the tools, with no settings. */
export function chatConversation(request: ModelRequest, model: string, owner: string, adapter = PLAIN): ChatBody {
  const messages = messagesOf(turnsOf(request.input, owner), adapter);
  if (request.systemInstructions) messages.unshift({ role: 'system', content: request.systemInstructions });
  const tools = functionsOf(request).map(({ name, description, parameters, strict }) => ({
    type: 'function' as const,
    function: { name, description, parameters, ...(strict && { strict }) },
  }));
  return { model, messages, ...(tools.length > 0 && { tools }) };
}

export function withoutUnset(fields: JsonObject, lacking: string[] = []): JsonObject {
  return Object.fromEntries(
    Object.entries(fields).filter(([key, value]) => value !== undefined && !lacking.includes(key)),
  );
}

export function isToolMode(choice: string | undefined): boolean {
  return choice === undefined || ['auto', 'required', 'none'].includes(choice);
}

export function chatBody(request: ModelRequest, stream: boolean, dialect: Dialect): ChatBody {
  const { model, adapter, connection, stateOwner } = dialect;
  const { reasoning, temperature, maxTokens, toolChoice, parallelToolCalls } = request.modelSettings;
  const level: Reasoning | undefined = reasoning?.effort ?? undefined;
  const conversation = chatConversation(request, model, stateOwner, adapter);
  const settings = {
    ...adapter.fields(connection),
    ...(level && adapter.reasoningFields(level)),
    temperature,
    [adapter.outputCap]: maxTokens,
    ...(conversation.tools && {
      tool_choice: isToolMode(toolChoice) ? toolChoice : { type: 'function', function: { name: toolChoice } },
      parallel_tool_calls: parallelToolCalls ?? (adapter.asksForParallelCalls || undefined),
    }),
    ...(stream && { stream, stream_options: { include_usage: true } }),
  };
  return { ...conversation, ...withoutUnset(settings, adapter.lacks) };
}
