import { MODEL_SETTINGS } from '#shared/advice.ts';
import type { JsonObject } from '#shared/json.ts';
import type { ModelApi } from '#shared/models/providers.ts';
import type { Backend, Delta, Reply } from '../backend.ts';
import { type Endpoint, readJson } from '../endpoint.ts';
import { BrokenConnection, endedEarly } from '../failures.ts';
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
    for await (const event of eventsOf(endpoint, response)) {
      // What was shown is kept if the stream breaks off, so it cannot wait for `hideKeysIn`.
      yield* reader.event(event).map(({ kind, text }) => ({ kind, text: endpoint.redactKeys(text) }));
    }
  } catch (error) {
    const lostOnlyUsage = reader.hasEnded && error instanceof BrokenConnection;
    if (!lostOnlyUsage) throw error;
  }
  if (!reader.hasEnded) throw endedEarly(endpoint);
}

/** A prompt that was cut looks like a model that ignores its instructions, so it must not pass for an answer. */
function cutPromptFault(endpoint: Endpoint, dialect: Dialect, body: JsonObject, { usage }: Reply): string | undefined {
  const { silentContext } = dialect.adapter;
  if (!silentContext || !usage) return undefined;
  const text = JSON.stringify(body, (key, value: unknown) => (/^(image_url|reasoning)/.test(key) ? undefined : value));
  const atLeast = Math.floor(text.length / MOST_CHARACTERS_A_TOKEN);
  if (atLeast <= Math.max(usage.input, dialect.capabilities.contextWindow ?? silentContext)) return undefined;
  return `${endpoint.name} read only ${usage.input} tokens of a prompt of more than ${atLeast}. Raise its context length, then enter that under ${MODEL_SETTINGS}, Model details.`;
}

/** A model never sees the key, but a gateway may pass off its own error, key and all, as the answer. */
function hideKeysIn({ output }: Reply, endpoint: Endpoint): void {
  const parts = output.flatMap((item) => (item.type === 'message' ? item.content : []));
  for (const part of parts) {
    if (part.type === 'output_text') part.text = endpoint.redactKeys(part.text);
    else if (part.type === 'refusal') part.refusal = endpoint.redactKeys(part.refusal);
  }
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
      hideKeysIn(reply, endpoint);
      return { ...reply, incomplete: cutPromptFault(endpoint, dialect, body, reply) ?? reply.incomplete };
    },
  };
}
