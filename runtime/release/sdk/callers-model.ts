import { type Model, Usage } from '@openai/agents-core';
import type { PortableAgent } from '#shared/exchange/portable-agent.ts';
import { listIn, objectIn } from '#shared/json.ts';
import { splitRef } from '#shared/models/capabilities.ts';
import { PROVIDER_TYPES, PROVIDERS } from '#shared/models/providers.ts';
import { OUTPUT_LIMIT } from '../../models/backend.ts';
import { profileOf } from '../../models/capabilities.ts';
import { type CallObserver, type ChosenModel, ModelError } from '../../models/model.ts';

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

function observed(find: () => Model | Promise<Model>, observer: CallObserver = {}): Model {
  return {
    async getResponse(request) {
      const response = await (await find()).getResponse(request);
      report(observer, new Usage(response.usage));
      requireWhole(objectIn(firstChoice(response.providerData)).finish_reason);
      return response;
    },
    async *getStreamedResponse(request) {
      let [isChat, finishReason]: [boolean, unknown] = [false, undefined];
      for await (const event of (await find()).getStreamedResponse(request)) {
        const choice = event.type === 'model' && firstChoice(event.event);
        if (choice) [isChat, finishReason] = [true, objectIn(choice).finish_reason ?? finishReason];
        if (event.type === 'response_done') {
          report(observer, new Usage(event.response.usage));
          requireWhole(finishReason);
          if (isChat && !finishReason)
            throw new ModelError('provider', 'The model’s answer ended before it was complete.');
        }
        yield event;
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
    notices: [],
    settings: {},
    redactKeys: (text) => text,
    costOf,
    open: (observer) => observed(find, observer),
  });
}
