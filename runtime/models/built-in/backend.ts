import type { Host } from '../../host/host.ts';
import type { Backend } from '../backend.ts';
import { ChatReader } from '../wire/chat-reply.ts';
import { type ChatBody, chatConversation, withoutUnset } from '../wire/chat-request.ts';
import type { ModelFile } from './library.ts';
import { THOUGHT_BUDGETS } from './profile.ts';
import { runtimeFor } from './runtime.ts';

const PEER = { name: 'The built-in runtime', redact: (text: string) => text };

export function builtInBackend(host: Host, file: ModelFile, contextSize: number, owner: string): Backend<ChatBody> {
  return {
    body(request) {
      const { reasoning, maxTokens } = request.modelSettings;
      const thoughts = reasoning?.effort ? THOUGHT_BUDGETS[reasoning.effort] : undefined;
      const settings = withoutUnset({ max_tokens: maxTokens, thinking_budget_tokens: thoughts });
      return { ...chatConversation(request, file.id, owner), ...settings };
    },
    async *send(body, signal) {
      const reader = new ChatReader(PEER, owner);
      for await (const chunk of runtimeFor(host, file.path).run({ type: 'chat', body, contextSize }, signal)) {
        yield* reader.event(chunk);
      }
      return reader.finish();
    },
  };
}
