import {
  type AgentInputItem,
  type AgentOutputItem,
  type Model,
  type ModelRequest,
  type ModelResponse,
  type StreamEvent,
  type StreamEventResponseCompleted,
  Usage,
} from '@openai/agents-core';
import { withDate } from '#shared/config/date.ts';
import { messageOf } from '#shared/errors.ts';
import { type JsonObject, objectIn } from '#shared/json.ts';
import { modelSettingsFor, outputTypeFor } from '../harness/settings.ts';
import { withSummary } from '../harness/summary.ts';
import { type ChosenModel, ModelError } from '../models/model.ts';
import { announce, screen } from './calls.ts';
import { consult, failIfRefused } from './hooks.ts';
import { inOutputSchema, messagesOf, reasoningOf, withUniqueCalls } from './output.ts';
import { RequestLog } from './request-log.ts';
import { Room } from './room.ts';
import type { Conversation } from './run.ts';
import { observeInto, type Outcome } from './side-call.ts';
import { ThinkingGuard } from './thinking-guard.ts';

const EMPTY_ANSWER: AgentOutputItem = {
  type: 'message',
  role: 'assistant',
  status: 'completed',
  content: [{ type: 'output_text', text: '' }],
};

export interface ModelHooks {
  /** Between two steps, when no call is open. It may add messages. */
  betweenSteps?(): void;
  /** Before each call to the provider. It throws to end the run. */
  beforeCall(): void;
  /** With this, answers are streamed. */
  onDraft?(text: string): void;
  /** For a caller that keeps the conversation: all of it. Default: what the journal says was said. */
  items?(): AgentInputItem[];
  /** For the same caller: the rest of what is sent. */
  compose?(request: ModelRequest): ModelRequest;
}

/**
 * The model as the SDK's loop sees it. It sends what the journal says was said, and puts each call on record.
 * When a run resumes, its first answer is the calls that were left open, so the loop takes them up again.
 */
export class RecordedModel implements Model {
  readonly #model: ChosenModel;
  readonly #conversation: Conversation;
  readonly #hooks: ModelHooks;
  readonly #requests?: RequestLog;
  readonly #room: Room;
  #isFirstAnswer = true;
  /** The text of the latest answer, without commentary. */
  answer = '';

  constructor(model: ChosenModel, conversation: Conversation, hooks: ModelHooks) {
    const { run, view } = conversation;
    this.#model = model;
    this.#conversation = conversation;
    this.#hooks = hooks;
    if (!run.isProduction) this.#requests = new RequestLog(view.blobs, run.journal.events, view.scope);
    this.#room = new Room(
      model,
      conversation,
      () => this.#items(),
      () => hooks.beforeCall(),
    );
    conversation.beforeStep = async () => {
      if (conversation.view.openCalls.size > 0) return;
      hooks.betweenSteps?.();
      await this.#room.make();
    };
  }

  async getResponse(request: ModelRequest): Promise<ModelResponse> {
    this.#conversation.run.signal.throwIfAborted();
    const reopened = this.#isFirstAnswer ? this.#reopen() : [];
    this.#isFirstAnswer = false;
    return reopened.length > 0 ? { usage: new Usage(), output: reopened } : this.call(request);
  }

  getStreamedResponse(): AsyncIterable<StreamEvent> {
    throw new Error('Text is streamed through onDraft, so that threads and trials share one loop.');
  }

  #reopen(): AgentOutputItem[] {
    const conversation = this.#conversation;
    const { openCalls, history } = conversation.view;
    return [...openCalls.values()].flatMap((call) => {
      const item = history.callItem(call.callId);
      if (item) conversation.announced.set(call.callId, announce(conversation, item, call));
      return item ?? [];
    });
  }

  #items(): AgentInputItem[] {
    return this.#hooks.items?.() ?? this.#conversation.view.history.items();
  }

  #compose(request: ModelRequest): ModelRequest {
    const { run, view } = this.#conversation;
    const { settings } = view.variant;
    const modelSettings = modelSettingsFor(settings, this.#model.settings);
    const own = this.#hooks.compose?.(request) ?? {
      ...request,
      modelSettings,
      outputType: outputTypeFor(settings) ?? 'text',
    };
    return {
      ...own,
      ...(settings.today && {
        systemInstructions: withDate(own.systemInstructions ?? '', settings, run.isProduction, run.session.clock),
      }),
      input: withSummary(this.#items(), view.history.summary),
      signal: run.signal,
    };
  }

  /** One step of the agent. If the provider finds it too long, it is made once more after a summary. */
  async call(request: ModelRequest): Promise<ModelResponse> {
    try {
      return await this.#callOnce(request);
    } catch (error) {
      const isTooLong = error instanceof ModelError && error.failure === 'context-limit';
      if (isTooLong && (await this.#room.afterOverflow())) return this.#callOnce(request);
      throw error;
    }
  }

  async #callOnce(request: ModelRequest): Promise<ModelResponse> {
    this.#hooks.beforeCall();
    const conversation = this.#conversation;
    const { journal, signal, hooks: { beforeModel, afterModel } = {} } = conversation.run;
    const { scope, variant, blobs, usedCallIds } = conversation.view;
    const { ref, reasoning, contextWindow } = this.#model;
    const sent = this.#compose(request);
    if (beforeModel) {
      const event = { instructions: sent.systemInstructions ?? variant.prompt, input: [sent.input].flat() };
      failIfRefused(await consult(beforeModel, conversation, event));
    }
    const context = conversation.view.shares();
    const call = journal.append(scope, { type: 'model-call', model: ref, reasoning, context, contextWindow });
    const outcome: Outcome = { type: 'model-result', usage: null, cost: null };
    let body: JsonObject | undefined;
    let draft = '';
    const record = (rest: Partial<Outcome>) =>
      journal.append(call.id, { ...outcome, ...(body && { request: this.#requests?.add(body) }), ...rest });
    const provider = this.#model.open({
      ...observeInto(outcome, journal, call.id),
      onRequest: (sent) => (body = sent),
    });
    // What may yet be refused is not shown while it is written.
    const showsDrafts = this.#hooks.onDraft && !afterModel && !variant.settings.output;
    const guard = conversation.run.isProduction && !this.#model.thinksApart ? new ThinkingGuard() : undefined;
    let response: ModelResponse;
    let output: AgentOutputItem[];
    try {
      response = showsDrafts
        ? await streamed(provider, sent, guard, (text) => {
            outcome.firstTokenAt ??= Date.now();
            if (text === draft) return;
            draft = text;
            this.#hooks.onDraft?.(this.#model.redactKeys(draft));
          })
        : await provider.getResponse(sent);
      output = withUniqueCalls(response.output, usedCallIds);
      if (afterModel) failIfRefused(await consult(afterModel, conversation, answerForHook(output, outcome)));
    } catch (error) {
      record({ error: messageOf(signal.aborted ? signal.reason : error) });
      const text = this.#model.redactKeys(draft);
      if (text) journal.append(scope, { type: 'message', role: 'assistant', text, cutOff: true });
      throw error;
    } finally {
      this.#hooks.onDraft?.('');
    }
    const reasoningText = reasoningOf(output);
    record({ output: blobs.put(JSON.stringify(output)), ...(reasoningText && { reasoningText }) });
    const messages = messagesOf(output).map((message) => journal.append(scope, message));
    output = inOutputSchema(output, variant.settings.output);
    this.answer = messagesOf(output)
      .flatMap(({ phase, text }) => (phase ? [] : text))
      .join('\n\n');
    const calls = output.filter((item) => item.type === 'function_call');
    for (const item of calls) {
      const announced = announce(conversation, item);
      conversation.announced.set(item.callId, announced);
      await screen(conversation, announced);
    }
    // On an answer with nothing in it the SDK would ask again until the budget is gone.
    return { ...response, output: calls.length + messages.length > 0 ? output : [EMPTY_ANSWER] };
  }
}

function answerForHook(output: AgentOutputItem[], { usage, cost }: Outcome) {
  const text = messagesOf(output).map((message) => message.text);
  const calls = output.flatMap((item) =>
    item.type === 'function_call' ? { name: item.name, arguments: item.arguments } : [],
  );
  return { text: text.join('\n\n'), calls, usage, cost };
}

/** `onProgress` gets the answer so far, also on progress that is not part of it, such as reasoning. */
async function streamed(
  model: Model,
  request: ModelRequest,
  guard: ThinkingGuard | undefined,
  onProgress: (text: string) => void,
): Promise<ModelResponse> {
  let done: StreamEventResponseCompleted['response'] | undefined;
  let text = '';
  for await (const event of model.getStreamedResponse(request)) {
    if (event.type === 'response_done') done = event.response;
    else if (event.type === 'output_text_delta') text += event.delta;
    else if (event.type === 'model') {
      const { type, delta } = objectIn(event.event);
      if (type === 'reasoning-delta') guard?.sawThought(String(delta));
      if (type === 'retraction-delta') {
        text = '';
        guard?.sawEnd();
      }
    } else continue;
    if (done) guard?.sawEnd();
    if (!done || text) onProgress(guard?.allowed(text) ?? text);
  }
  if (!done) throw new ModelError('provider', 'The model’s answer ended before it was complete.');
  return { output: done.output, usage: new Usage(done.usage), responseId: done.id };
}
