import type { protocol } from '@openai/agents-core';
import { isJsonObject } from '#shared/json.ts';
import { DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import type { Backend } from '../backend.ts';
import { type ChatBody, chatConversation, type ChatFunction, textOf } from '../wire/chat-request.ts';
import { assistantMessage } from '../wire/history.ts';
import { isJson } from '../wire/tool-calls.ts';
import { fillArguments } from './arguments.ts';
import { overlap, wordsOf } from './words.ts';

const MAX_CALLS = 3;
const MAX_QUOTE = 1200;
const NAME_WEIGHT = 3;
/** After the first call, another needs more than a passing likeness. */
const FOLLOW_UP_SCORE = 5;

function scoreOf({ name, description, parameters }: ChatFunction, words: Set<string>): number {
  const properties = isJsonObject(parameters.properties) ? Object.entries(parameters.properties) : [];
  const terms = properties.flatMap(([key, schema]) => [
    key,
    isJsonObject(schema) ? JSON.stringify(schema.enum ?? '') : '',
  ]);
  return NAME_WEIGHT * overlap(name, words) + overlap([description, ...terms].join(' '), words);
}

function quoted(name: string, result: string): string {
  const text = result.length > MAX_QUOTE ? `${result.slice(0, MAX_QUOTE).toWellFormed()}…` : result;
  return `\`${name}\` returned:\n\n${text.replace(/^/gm, '    ')}`;
}

function nextStep({ messages, tools = [] }: ChatBody): protocol.OutputModelItem {
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const request = messages[start] ? textOf(messages[start]) : '';
  const turn = messages.slice(start + 1);
  const called = turn.flatMap((message) => message.tool_calls ?? []).map((call) => call.function.name);
  const results = turn.filter(({ role }) => role === 'tool').map(textOf);

  const words = wordsOf(request);
  const [best] = tools
    .map((tool) => ({ ...tool.function, score: scoreOf(tool.function, words) }))
    .filter(({ name, score }) => !called.includes(name) && score >= (called.length > 0 ? FOLLOW_UP_SCORE : 1))
    .sort((a, b) => b.score - a.score);
  if (best && called.length < MAX_CALLS) {
    const parsed = results.filter(isJson).map((result): unknown => JSON.parse(result));
    const args = JSON.stringify(fillArguments(best.parameters, request, parsed));
    return {
      type: 'function_call',
      callId: `dry_${messages.length}`,
      name: best.name,
      arguments: args,
      status: 'completed',
    };
  }
  if (results.length === 0)
    return assistantMessage('Dry run found no tool that fits this message. A real model would answer here.');
  return assistantMessage(
    ['Dry run quotes the results.', ...results.map((result, index) => quoted(called[index] ?? '', result))].join(
      '\n\n',
    ),
  );
}

/** A stand-in with no model behind it: the same conversation always gets the same answer. It uses no tokens. */
export const dryRunBackend: Backend<ChatBody> = {
  body: (request) => chatConversation(request, DRY_RUN_MODEL, DRY_RUN_MODEL),
  async *send(body, signal) {
    signal?.throwIfAborted();
    const step = nextStep(body);
    for (const part of step.type === 'message' ? step.content : []) {
      if (part.type === 'output_text') yield { kind: 'text', text: part.text };
    }
    return { output: [step], usage: { input: 0, cached: 0, cacheWrite: 0, output: 0, reasoning: 0 } };
  },
};
