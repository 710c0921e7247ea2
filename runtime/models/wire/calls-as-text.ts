import { isJson, isJsonObject, type JsonObject, listIn, objectIn } from '#shared/json.ts';
import { withCodeBlanked } from '../../formats/markdown-code.ts';
import type { Reply } from '../backend.ts';
import { type Peer, quote } from '../failures.ts';

/** How model families open a call, at the start of a line or a sentence. */
const OPENING = new RegExp(
  String.raw`(?<=^|[.!?:。：] ?)[ \t]{0,8}(?:` +
    [
      String.raw`<(?:\w+[:_])?(?:tool_calls?|function_calls?|TOOLCALL)>`,
      String.raw`<function=[\w.-]+>`,
      String.raw`\[TOOL_(?:CALLS|REQUEST)\]`,
      String.raw`functools(?=\[)`,
      String.raw`<[|｜](?:tool[_▁]calls?(?:[_▁](?:section_)?(?:begin|start))?|python_(?:tag|start)|START_ACTION|action_start)[|｜]?>`,
      '<｜DSML｜(?:function|tool)_calls>',
      '<start_function_call>',
      String.raw`(?:<\|channel\|>)?commentary(?= to=functions\.)`,
    ].join('|') +
    ')',
  'm',
);

/** Llama writes its calls with no mark: as a list in Python, or as JSON with `parameters`. */
const UNMARKED =
  /^(?:\[([\w.-]+)\([^]*\)\]|\{\s*(?:"type":\s*"function",\s*)?"name":\s*"([^"]+)",\s*"parameters":[^]*\})$/;

/** The call that an answer consists of or ends with. One that it quotes, in code or in a sentence, is none. */
export function callWrittenIn(answer: string, isTool: (name: string) => boolean): string | undefined {
  const text = answer.trim();
  const unmarked = UNMARKED.exec(text);
  if (unmarked) return isTool(unmarked[1] ?? unmarked[2] ?? '') ? text : undefined;
  const opening = OPENING.exec(withCodeBlanked(text));
  if (!opening) return undefined;
  const call = text.slice(opening.index).trimStart();
  const namesTool = call
    .slice(0, 300)
    .match(/[\w-]+/g)
    ?.some(isTool);
  if (opening.index > 0) return namesTool && /[>}\]]$/.test(call) ? call : undefined;
  const goesOnInProse = /^ \p{Ll}+ /u.test(text.slice(opening[0].length));
  return !goesOnInProse && (namesTool || /[>}\]]$/.test(call)) ? call : undefined;
}

/** A call that no parser could read is the model's doing. Any other is the server's. */
export function unparsedCall(peer: Peer, call: string): NonNullable<Reply['incomplete']> {
  const json = /^<tool_call>\s*(\{[^]*?)(?:<\/tool_call>|$)/.exec(call)?.[1];
  if (json !== undefined && !isJson(json)) {
    return {
      cause: 'malformed-call',
      message: `The model wrote a tool call that is not valid JSON: ${quote(peer, call)}`,
    };
  }
  const remedy =
    'Start llama-server with --jinja and a chat template that has tool calls, or vLLM with --enable-auto-tool-choice and --tool-call-parser.';
  return {
    cause: 'provider',
    message: `${peer.name} returned the model’s tool call as text, so it has no tool parser for this model. ${remedy} It sent: ${quote(peer, call)}`,
  };
}

/** A call that came back as text is no answer. */
export function callAsTextFault(peer: Peer, body: JsonObject, { output }: Reply): Reply['incomplete'] {
  const message = output.at(-1);
  if (message?.type !== 'message' || body.tool_choice === 'none') return undefined;
  const tools = listIn(body.tools).map(objectIn);
  if (tools.length === 0 || output.some(({ type }) => type === 'function_call')) return undefined;
  const text = message.content.map((part) => (part.type === 'output_text' ? part.text : '')).join('');
  const call = callWrittenIn(text, (name) =>
    tools.some((tool) => (objectIn(tool.function).name ?? tool.name) === name),
  );
  if (!call) return undefined;
  // The user may have asked to see this very text.
  const asked = listIn(body.messages ?? body.input).findLast((item) => isJsonObject(item) && item.role === 'user');
  return JSON.stringify(asked ?? '').includes(JSON.stringify(call).slice(1, -1)) ? undefined : unparsedCall(peer, call);
}
