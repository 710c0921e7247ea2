import type { ServerResponse } from 'node:http';
import { isJsonObject } from '#shared/json.ts';
import { NO_TOTALS } from '#shared/runs/totals.ts';
import type { TokenUsage } from '#shared/runs/usage.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import type { ReleasedRuns } from '../../release/runs/runs.ts';
import type { Identity } from '../callers.ts';
import { decisionIn } from '../chat/completions.ts';
import { type Message, parseChatRequest } from '../chat/request.ts';
import { type Answer, CompletionStream, sendCompletion } from '../chat/response.ts';
import { conversationIdIn } from '../conversation.ts';
import { badRequest, HttpError } from '../http.ts';
import { noLongerWaiting } from '../service.ts';
import { ownerKey, requestsIn, responseTo, runInWords } from './requests.ts';

/** A JSON object names the inputs. Any other text is the one input that needs a value, or else the only one. */
function inputsIn(text: string, { inputs }: Workflow): Record<string, unknown> {
  const given = jsonOrText(text);
  const names = Object.keys(inputs);
  if (isJsonObject(given)) return given;
  if (names.length === 0) return {};
  const needed = names.filter((name) => inputs[name]?.default === undefined);
  const [only, ...others] = needed.length > 0 ? needed : names;
  if (only && others.length === 0) return { [only]: text };
  throw badRequest(`messages: Send a JSON object with the inputs ${names.join(', ')}.`);
}

function takeReplies(runs: ReleasedRuns, owner: string, replies: Message[]) {
  const id = conversationIdIn(replies[0]?.repliesTo ?? '');
  const before = runs.get(owner, id);
  const waiting = requestsIn(before);
  const responses = replies.map(({ repliesTo, text }) => {
    const request = waiting.find((each) => each.id === repliesTo);
    if (!request) throw noLongerWaiting();
    return responseTo(request.id, request.type === 'approval' ? decisionIn(text) : text.trim());
  });
  return { id, turn: runs.respond(owner, id, responses), spent: before.usage };
}

function usageSince(before: TokenUsage | null, now: TokenUsage | null): TokenUsage | null {
  if (!before || !now) return null;
  const added = (key: keyof TokenUsage) => now[key] - before[key];
  return {
    input: added('input'),
    cached: added('cached'),
    cacheWrite: added('cacheWrite'),
    output: added('output'),
    reasoning: added('reasoning'),
  };
}

/** A user's message starts a run, and replies to its tool calls go on with it. */
export async function workflowCompletion(
  runs: ReleasedRuns,
  identity: Identity,
  body: unknown,
  response: ServerResponse,
): Promise<void> {
  const { earlier, fresh, stream: isStreamed, includeUsage, user } = parseChatRequest(body);
  const owner = ownerKey(identity);
  const replies = fresh.filter(({ repliesTo }) => repliesTo !== undefined);
  // Taken as the start of another run, a reply in the wrong place would repeat the work so far.
  if (replies.length < fresh.length && (replies.length > 0 || earlier.at(-1)?.asks.length))
    throw badRequest('messages: A run waits. Send the replies to its tool calls alone, or begin another conversation.');
  if (fresh.some(({ images }) => images?.length)) throw badRequest('messages: A workflow takes files at /v1/runs.');
  const { release, workflow } = runs.opened;
  const start = () =>
    runs.start(owner, inputsIn(fresh.at(-1)?.text ?? '', workflow.snapshot.workflow), { ...identity, user });
  const { id, turn, spent } =
    replies.length > 0 ? takeReplies(runs, owner, replies) : { ...start(), spent: NO_TOTALS.usage };
  response.setHeader('bundle-studio-run', id);
  const stream = isStreamed ? new CompletionStream(response, release.agent) : undefined;
  const run = await turn;
  if (run.status === 'failed') throw new HttpError(422, 'step_failed', runInWords(run));
  const requests = requestsIn(run);
  const answer: Answer = {
    content: runInWords(run),
    requests,
    finishReason: requests.length > 0 ? 'tool_calls' : 'stop',
    usage: usageSince(spent, run.usage),
  };
  if (!stream) return sendCompletion(response, release.agent, answer);
  stream.text(answer.content);
  stream.end(answer, includeUsage);
}
