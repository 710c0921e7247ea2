import { type AgentOutputItem, type Model, type StreamEvent, Usage } from '@openai/agents-core';
import type { PortableAgent } from '#shared/exchange/portable-agent.ts';
import { listIn, objectIn } from '#shared/json.ts';
import { splitRef } from '#shared/models/capabilities.ts';
import { PROVIDER_TYPES, PROVIDERS } from '#shared/models/providers.ts';
import { type Delta, OUTPUT_LIMIT } from '../../models/backend.ts';
import { profileOf } from '../../models/capabilities.ts';
import { type CallObserver, type ChosenModel, ModelError } from '../../models/model.ts';
import { AnswerStream, splitThinking } from '../../models/wire/thinking.ts';

const firstChoice = (reply: unknown) => listIn(objectIn(reply).choices)[0];

function report(observer: CallObserver, usage: Usage): void {
  if (!usage.inputTokens) return;
  const count = (details: Record<string, number>[], name: string) => details[0]?.[name] ?? 0;
  const cached = count(usage.inputTokensDetails, 'cached_tokens');
  const reasoning = count(usage.outputTokensDetails, 'reasoning_tokens');
  observer.onUsage?.({ input: usage.inputTokens, output: usage.outputTokens, cached, cacheWrite: 0, reasoning }, null);
}

/** The SDK's Chat Completions model takes a cut-off answer, and a stream that closes early, for a whole one. */
function requireWhole(finishReason: unknown): void {
  if (finishReason === 'length') throw new ModelError(OUTPUT_LIMIT.cause, OUTPUT_LIMIT.message);
}

/** It also leaves in the answer the thinking that a server did not part from it. */
function withoutThinking<Item extends AgentOutputItem>(output: Item[]): Item[] {
  return output.map((item) => {
    if (item.type !== 'message' || item.role !== 'assistant') return item;
    const content = item.content.map((part) =>
      part.type === 'output_text' ? { ...part, text: splitThinking(part.text).answer } : part,
    );
    return { ...item, content };
  });
}

function streamEvents(deltas: Delta[]): StreamEvent[] {
  return deltas.map(({ kind, text: delta }) =>
    kind === 'text' ? { type: 'output_text_delta', delta } : { type: 'model', event: { type: `${kind}-delta`, delta } },
  );
}

function observed(find: () => Model | Promise<Model>, observer: CallObserver = {}): Model {
  return {
    async getResponse(request) {
      const response = await (await find()).getResponse(request);
      report(observer, new Usage(response.usage));
      requireWhole(objectIn(firstChoice(response.providerData)).finish_reason);
      return { ...response, output: withoutThinking(response.output) };
    },
    async *getStreamedResponse(request) {
      let [isChat, finishReason]: [boolean, unknown] = [false, undefined];
      const answer = new AnswerStream();
      for await (const event of (await find()).getStreamedResponse(request)) {
        const choice = event.type === 'model' && firstChoice(event.event);
        if (choice) [isChat, finishReason] = [true, objectIn(choice).finish_reason ?? finishReason];
        if (event.type === 'output_text_delta') yield* streamEvents(answer.add(event.delta));
        if (event.type !== 'response_done') continue;
        report(observer, new Usage(event.response.usage));
        requireWhole(finishReason);
        if (isChat && !finishReason)
          throw new ModelError('provider', 'The model’s answer ended before it was complete.');
        yield* streamEvents(answer.end());
        yield { ...event, response: { ...event.response, output: withoutThinking(event.response.output) } };
      }
    },
  };
}

/** What the runner needs to know of a model that the caller's program supplies. */
export async function callersModel(
  { config }: PortableAgent,
  id: string,
): Promise<(find: () => Model | Promise<Model>) => ChosenModel> {
  const type = PROVIDER_TYPES.find((known) => known === splitRef(config.model)?.connection) ?? 'generic';
  const connection = { id: type, type, baseUrl: PROVIDERS[type].address, secrets: [], models: [] };
  const { capabilities, costOf } = await profileOf(connection, id);
  const ref = `${type}/${id}`;
  return (find) => ({
    ref,
    reasoning: config.reasoning,
    isDryRun: false,
    identity: ref,
    stateOwner: ref,
    contextWindow: capabilities.contextWindow,
    takesImages: capabilities.takesImages,
    thinksApart: PROVIDERS[type].thinksApart?.test(id),
    notices: [],
    settings: {},
    redactKeys: (text) => text,
    costOf,
    open: (observer) => observed(find, observer),
  });
}
