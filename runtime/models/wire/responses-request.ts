import type { ModelRequest } from '@openai/agents-core';
import type { JsonObject } from '#shared/json.ts';
import { isToolMode, withoutUnset } from './chat-request.ts';
import type { Dialect } from './dialect.ts';
import { type Content, functionsOf, type Said, type Turn, turnsOf } from './history.ts';

function inputContent({ text, images }: Content): string | JsonObject[] {
  if (images.length === 0) return text;
  return [
    { type: 'input_text', text },
    ...images.map((url) => ({ type: 'input_image', image_url: url, detail: 'auto' })),
  ];
}

/** Reasoning and the items that it led to name each other by id, so ids are sent with it and never without. */
function assistantItems(said: Said[]): JsonObject[] {
  const hasReasoning = said.some((item) => item.type === 'reasoning');
  return said.map((item) => {
    if (item.type === 'reasoning') return item.state;
    const id = hasReasoning ? item.state?.id : undefined;
    if (item.type === 'call') {
      return withoutUnset({
        type: 'function_call',
        id,
        call_id: item.callId,
        name: item.name,
        arguments: item.arguments,
      });
    }
    const { text, phase } = item;
    if (!id) return withoutUnset({ type: 'message', role: 'assistant', content: text, phase });
    const content = [{ type: 'output_text', text, annotations: [], logprobs: [] }];
    return withoutUnset({ type: 'message', id, role: 'assistant', status: 'completed', content, phase });
  });
}

function itemsOf(turn: Turn): JsonObject[] {
  if (turn.role === 'assistant') return assistantItems(turn.said);
  if (turn.role === 'tool') return [{ type: 'function_call_output', call_id: turn.callId, output: inputContent(turn) }];
  return [{ type: 'message', role: turn.role, content: inputContent(turn) }];
}

export function responsesBody(request: ModelRequest, stream: boolean, dialect: Dialect): JsonObject {
  const { model, adapter, connection, capabilities, stateOwner } = dialect;
  const { reasoning, temperature, maxTokens, toolChoice, parallelToolCalls } = request.modelSettings;
  const effort = reasoning?.effort ?? undefined;
  const reasons = capabilities.levels?.length !== 0;
  const summary = connection.summaries && reasons && effort !== 'none' ? 'auto' : undefined;
  // `strict` is always sent: left out, the server would try to make the author's schema strict.
  const tools = functionsOf(request).map(({ name, description, parameters, strict }) => ({
    type: 'function',
    name,
    description,
    parameters,
    strict,
  }));
  const fields = {
    instructions: request.systemInstructions || undefined,
    store: false,
    include: reasons ? ['reasoning.encrypted_content'] : undefined,
    reasoning: (effort ?? summary) && withoutUnset({ effort, summary }),
    temperature,
    max_output_tokens: maxTokens,
    ...(tools.length > 0 && {
      tools,
      tool_choice: isToolMode(toolChoice) ? toolChoice : { type: 'function', name: toolChoice },
      parallel_tool_calls: parallelToolCalls,
    }),
    ...(stream && { stream }),
  };
  return { model, input: turnsOf(request.input, stateOwner).flatMap(itemsOf), ...withoutUnset(fields, adapter.lacks) };
}
