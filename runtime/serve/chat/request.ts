import { z } from 'zod';
import { HOSTING } from '#shared/evals/hosting.ts';
import { hashOf } from '../../base/hash.ts';
import type { Said } from '../conversation.ts';
import { badRequest } from '../http.ts';

const IMAGE = /^data:(image\/(?:png|jpeg|webp|gif));base64,/;
const AS_RELEASED = 'The release decides that';

const part = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), text: z.string() }),
  z.object({ type: z.literal('refusal'), refusal: z.string() }),
  z.object({
    type: z.literal('image_url'),
    image_url: z.object({
      url: z.string().regex(IMAGE, 'Send a PNG, JPEG, WebP or GIF as a data URL. No address is fetched'),
    }),
  }),
]);
const content = z.preprocess(
  (given) => (typeof given === 'string' ? [{ type: 'text', text: given }] : (given ?? [])),
  z.array(part),
);

const message = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content,
  tool_calls: z.array(z.object({ id: z.string() })).nullish(),
  tool_call_id: z.string().nullish(),
});

const ownTool = z.enum(
  [HOSTING.approvalTool, HOSTING.questionTool],
  'The release brings its own tools, and calls no others',
);

const requestSchema = z.object({
  messages: z.array(message).min(1),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  user: z.string().nullish(),
  safety_identifier: z.string().nullish(),
  n: z.literal(1, 'There is one answer to a request').nullish(),
  tools: z.array(z.object({ function: z.object({ name: ownTool }) })).nullish(),
  response_format: z.object({ type: z.literal('text', AS_RELEASED) }).nullish(),
});

export interface Message extends Said {
  /** The ids of the approvals and questions that an assistant's message holds. */
  asks: string[];
  /** For a tool message: the id that it replies to. */
  repliesTo?: string;
}

export interface ChatRequest {
  /** Up to the agent's last message. */
  earlier: Message[];
  fresh: Message[];
  stream: boolean;
  includeUsage: boolean;
  user?: string;
}

/** A system message is taken as the user's: a caller has no more say over the agent than its user has. */
function toMessage({ role, content: parts, tool_calls: calls, tool_call_id: id }: z.infer<typeof message>): Message {
  const images = parts.flatMap((each) => (each.type === 'image_url' ? each.image_url.url : []));
  return {
    role: role === 'assistant' ? role : 'user',
    text: parts
      .flatMap((each) => (each.type === 'text' ? each.text : each.type === 'refusal' ? each.refusal : []))
      .join('\n'),
    images: images.map((url) => ({
      mediaType: IMAGE.exec(url)?.[1] ?? '',
      content: Buffer.from(url.replace(IMAGE, ''), 'base64'),
    })),
    asks: calls?.map((call) => call.id) ?? [],
    ...(role === 'tool' && { repliesTo: id ?? '' }),
  };
}

export function isEmpty({ text, images }: Said): boolean {
  return !text.trim() && !images?.length;
}

export function parseChatRequest(body: unknown): ChatRequest {
  const { data, error } = requestSchema.safeParse(body);
  if (!data) throw badRequest(`${error.issues[0]?.path.join('.') || 'The request'}: ${error.issues[0]?.message}.`);
  const messages = data.messages.map(toMessage);
  const split = messages.findLastIndex(({ role }) => role === 'assistant') + 1;
  const fresh = messages.slice(split);
  if (fresh.every(isEmpty))
    throw badRequest('messages: End with a message from the user, or with replies to the agent’s tool calls.');
  return {
    earlier: messages.slice(0, split),
    fresh,
    stream: data.stream ?? false,
    includeUsage: data.stream_options?.include_usage ?? false,
    user: data.user ?? data.safety_identifier ?? undefined,
  };
}

/** What tells one conversation from another, whichever way a client writes its messages back. */
export function transcript(messages: Message[]): unknown[] {
  return messages.map(({ role, text, images = [], asks, repliesTo }) =>
    asks.length > 0 ? asks : [role, text.trim(), images.map((image) => hashOf(image.content)), repliesTo],
  );
}
