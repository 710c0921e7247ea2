import { MODEL_SETTINGS } from '#shared/advice.ts';
import type { JsonObject } from '#shared/json.ts';
import type { ModelApi } from '#shared/models/providers.ts';
import type { Backend, Delta, Reply } from '../backend.ts';
import { type Endpoint, readJson } from '../endpoint.ts';
import { BrokenConnection, endedEarly } from '../failures.ts';
import { callAsTextFault } from './calls-as-text.ts';
import { ChatReader } from './chat-reply.ts';
import { chatBody } from './chat-request.ts';
import type { Dialect } from './dialect.ts';
import { eventsOf } from './events.ts';
import type { ReplyReader } from './reader.ts';
import { ResponsesReader } from './responses-reply.ts';
import { responsesBody } from './responses-request.ts';

/** Hardly any text has more characters to a token, so a count by this is too low rather than too high. */
const MOST_CHARACTERS_A_TOKEN = 6;

async function firstCharacter(response: Response): Promise<string> {
  const copy = response.clone().body?.pipeThrough(new TextDecoderStream());
  for await (const text of copy ?? []) if (text.trim()) return text.trim().charAt(0);
  return '';
}

/** Goes by the reply rather than by what was asked for: some servers always stream, some never, and some give no type. */
async function isStream(response: Response): Promise<boolean> {
  const type = response.headers.get('content-type') ?? '';
  if (/event-stream|json|html/.test(type)) return type.includes('event-stream');
  // A stream opens with a comment or with one of its fields: data, event, id or retry.
  return /[:deir]/.test(await firstCharacter(response).catch(() => ':'));
}

async function* read(endpoint: Endpoint, response: Response, reader: ReplyReader): AsyncGenerator<Delta> {
  try {
    // A key may straddle two pieces, so whoever joins them hides it: see `ChosenModel.redactKeys`.
    for await (const event of eventsOf(endpoint, response)) yield* reader.event(event);
  } catch (error) {
    const lostOnlyUsage = reader.hasEnded && error instanceof BrokenConnection;
    if (!lostOnlyUsage) throw error;
  }
  if (!reader.hasEnded) throw endedEarly(endpoint);
}

/** A prompt that was cut looks like a model that ignores its instructions, so it must not pass for an answer. */
function cutPromptFault(endpoint: Endpoint, dialect: Dialect, body: JsonObject, { usage }: Reply): Reply['incomplete'] {
  const { silentContext } = dialect.adapter;
  if (!silentContext || !usage) return undefined;
  const text = JSON.stringify(body, (key, value: unknown) => (/^(image_url|reasoning)/.test(key) ? undefined : value));
  const atLeast = Math.floor(text.length / MOST_CHARACTERS_A_TOKEN);
  if (atLeast <= Math.max(usage.input, dialect.capabilities.contextWindow ?? silentContext)) return undefined;
  const message = `${endpoint.name} read only ${usage.input} tokens of a prompt of more than ${atLeast}. Raise its context length, then enter that under ${MODEL_SETTINGS}, Model details.`;
  return { cause: 'provider', message };
}

/** A model never sees the key, but a gateway may pass off its own error, key and all, as the answer. */
function withoutKeys({ output }: Reply, endpoint: Endpoint): Reply['output'] {
  const hide = (_key: string, value: unknown) => (typeof value === 'string' ? endpoint.redactKeys(value) : value);
  // A call's arguments stay, since a tool may need a secret that the user gave in a message.
  return output.map((item) =>
    item.type === 'function_call' ? item : (JSON.parse(JSON.stringify(item), hide) as typeof item),
  );
}

const APIS = {
  chat: { path: 'chat/completions', bodyOf: chatBody, Reader: ChatReader },
  responses: { path: 'responses', bodyOf: responsesBody, Reader: ResponsesReader },
};

export function httpBackend(endpoint: Endpoint, api: ModelApi, dialect: Dialect): Backend {
  const { path, bodyOf, Reader } = APIS[api];
  return {
    body: (request, stream) => bodyOf(request, stream, dialect),
    async *send(body, signal) {
      const reader = new Reader(endpoint, dialect.stateOwner);
      const response = await endpoint.request(path, body, signal);
      try {
        if (await isStream(response)) yield* read(endpoint, response, reader);
        else reader.whole(await readJson(endpoint, response));
      } finally {
        signal?.throwIfAborted();
      }
      const reply = reader.finish();
      const incomplete =
        cutPromptFault(endpoint, dialect, body, reply) ?? reply.incomplete ?? callAsTextFault(endpoint, body, reply);
      return { ...reply, output: withoutKeys(reply, endpoint), incomplete };
    },
  };
}
