import type { EventOf, FailureCause, RunEvent } from '#shared/runs/events.ts';
import type { ChosenModel } from '../models/model.ts';
import type { OpenRelease } from '../release/open.ts';
import { advance, type RunOptions } from '../run/runner.ts';
import type { Identity } from './callers.ts';
import { HostedConversation } from './conversation.ts';
import { HttpError } from './http.ts';
import type { ConversationMemory } from './memory.ts';

export interface Turn {
  ending: EventOf<'completion'>;
  /** What this request added. */
  events: RunEvent[];
}

interface ServiceParts {
  opened: OpenRelease;
  model: ChosenModel;
  memory: ConversationMemory;
  trace?(conversation: HostedConversation): void;
  log(line: string): void;
}

export function noLongerWaiting(): HttpError {
  const why = 'It was answered already, has expired, or belongs to another token, user or context';
  return new HttpError(409, 'not_waiting', `That request is not waiting, so nothing was done. ${why}.`);
}

const CALLERS_BUSINESS: readonly (FailureCause | undefined)[] = [
  'refusal',
  'output-limit',
  'malformed-call',
  'output-schema',
  'cap',
];

/** A provider's own words may name its address or account, so they go to the log alone. */
export function errorForCaller({ cause, error = '' }: EventOf<'completion'>): HttpError {
  const code = cause?.replaceAll('-', '_') ?? 'cancelled';
  if (cause === 'context-limit')
    return new HttpError(400, 'context_length_exceeded', 'The conversation is too long for the model.');
  if (cause?.endsWith('-budget'))
    return new HttpError(422, code, `The agent used up its ${cause.replace('-', ' ')} before it had an answer.`);
  if (CALLERS_BUSINESS.includes(cause)) return new HttpError(422, code, error);
  if (!cause) return new HttpError(503, code, 'The run was stopped.');
  const what = cause === 'internal' ? 'The run' : 'The model’s provider';
  return new HttpError(cause === 'internal' ? 500 : 502, code, `${what} failed. The host’s log says why.`);
}

/** A release at work, whichever protocol its callers speak. */
export class ReleaseService {
  readonly memory: ConversationMemory;
  readonly release: OpenRelease['release'];
  readonly #parts: ServiceParts;
  readonly #atWork = new Set<Promise<unknown>>();

  constructor(parts: ServiceParts) {
    this.#parts = parts;
    this.memory = parts.memory;
    this.release = parts.opened.release;
  }

  begin(identity: Identity): HostedConversation {
    return new HostedConversation(this.#parts.opened.variant, identity);
  }

  async work(conversation: HostedConversation, watch: Pick<RunOptions, 'signal' | 'onDraft'>): Promise<Turn> {
    const { opened, model } = this.#parts;
    const { journal, sandbox, session, blobs, identity } = conversation;
    const from = journal.events.length;
    const running = advance({
      ...opened.rules,
      ...watch,
      variant: opened.variant,
      model,
      journal,
      sandbox,
      session,
      blobs,
      context: identity.context,
    });
    this.#atWork.add(running);
    const ending = await running.finally(() => this.#atWork.delete(running));
    if (ending.status === 'failed')
      this.#parts.log(`Conversation ${conversation.id} failed (${ending.cause}). ${ending.error}`);
    this.#parts.trace?.(conversation);
    return { ending, events: journal.events.slice(from) };
  }

  async idle(): Promise<void> {
    await Promise.allSettled(this.#atWork);
  }
}
