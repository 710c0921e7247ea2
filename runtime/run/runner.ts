import { type Agent, ModelRefusalError, Runner, ToolCallError } from '@openai/agents-core';
import { messageOf } from '#shared/errors.ts';
import type { RecordsPatch } from '#shared/records/records.ts';
import { CANCELLED_MESSAGE, type EventOf } from '#shared/runs/events.ts';
import type { Variant } from '../harness/variant.ts';
import { type ChosenModel, ModelError } from '../models/model.ts';
import { RunRecords } from '../tools/records/run-records.ts';
import { buildAgent } from './agent.ts';
import { RunFailure, Spending } from './budget.ts';
import { RecordedModel } from './recorded-model.ts';
import { Conversation, type Run, WAITING } from './run.ts';

export interface RunOptions extends Omit<Run, 'model' | 'records' | 'delegate' | 'signal'> {
  variant: Variant;
  model: ChosenModel;
  /** Default: as the journal's calls have left the stores. */
  records?: RunRecords;
  /** Merged into the stores before the journal's calls, when `records` is not given. */
  startingRecords?: RecordsPatch;
  /** Cancels the run. If its reason is a `RunFailure`, the run fails with that instead. */
  signal?: AbortSignal;
  /** Before each of the agent's own model calls: the moment to add what the user has said meanwhile. */
  onStep?(): void;
  /** Streams the agent's own answers: the text so far, and an empty one when it has become an event. */
  onDraft?(text: string): void;
}

type Ending = Pick<EventOf<'completion'>, 'status' | 'output' | 'cause' | 'error'>;

const CANCELLED = new Error(CANCELLED_MESSAGE);

const agents = new WeakMap<Variant, Agent<Conversation>>();

function agentFor(variant: Variant): Agent<Conversation> {
  const agent = agents.get(variant) ?? buildAgent(variant);
  agents.set(variant, agent);
  return agent;
}

/** Why a run stops once its signal has aborted. */
export function cancellation(signal: AbortSignal | undefined): Error {
  return signal?.reason instanceof RunFailure ? signal.reason : CANCELLED;
}

export function endingFor(error: unknown): Ending {
  if (error === CANCELLED) return { status: 'cancelled', output: '' };
  if (error instanceof ModelRefusalError) {
    return { status: 'failed', output: error.refusal, cause: 'refusal', error: `The model refused: ${error.refusal}` };
  }
  const cause = error instanceof RunFailure || error instanceof ModelError ? error.failure : 'internal';
  return { status: 'failed', output: '', cause, error: messageOf(error) };
}

/** A run and its budget, for whichever loop drives the agent itself. Its sub-agents always run through `converse`. */
export function startRun(options: RunOptions) {
  const { variant, model, journal } = options;
  const stop = new AbortController();
  const spending = new Spending(variant.budget, journal.events, model);
  const beforeCall = () => {
    const exhausted = spending.exhausted();
    if (exhausted) throw exhausted;
  };

  const converse = async (conversation: Conversation): Promise<string | typeof WAITING> => {
    const isMain = conversation.view.scope === null;
    const recorded = new RecordedModel(model, conversation, {
      beforeCall,
      betweenSteps: () => isMain && options.onStep?.(),
      onDraft: options.onDraft && ((text) => isMain && options.onDraft?.(text)),
    });
    const runner = new Runner({
      model: recorded,
      tracingDisabled: true,
      toolNotFoundBehavior: 'return_error_to_model',
    });
    try {
      await runner.run(agentFor(conversation.view.variant), [], { context: conversation, maxTurns: null });
    } catch (error) {
      // A sub-agent's refusal is a result for its caller. Anything else that stops one stops all.
      if (isMain || !(error instanceof ModelRefusalError))
        stop.abort(error instanceof ToolCallError ? error.error : error);
      throw error;
    }
    return conversation.view.openCalls.size > 0 ? WAITING : recorded.answer;
  };

  const records =
    options.records ?? RunRecords.after(journal.events, variant.stores, variant.blobs, options.startingRecords);
  const run: Run = { ...options, records, signal: stop.signal, delegate: converse };
  return { run, stop, spending, beforeCall, converse };
}

/**
 * Lets the agent work on from the end of its journal until it answers, has to wait for a person, fails or is
 * cancelled, and records which. Threads, eval trials and hosted releases all run through here.
 */
export async function advance(options: RunOptions): Promise<EventOf<'completion'>> {
  const { variant, journal, signal } = options;
  const started = Date.now();
  const { run, stop, spending, converse } = startRun(options);
  const cancel = () => stop.abort(cancellation(signal));
  const timer = spending.watchTime((failure) => stop.abort(failure));
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  let ending: Ending;
  try {
    const answer = await converse(new Conversation(run, variant, null));
    ending = answer === WAITING ? { status: 'waiting', output: '' } : { status: 'completed', output: answer };
  } catch (error) {
    ending = endingFor(stop.signal.aborted ? stop.signal.reason : error);
    journal.closeOpenCalls(ending.status === 'cancelled' ? CANCELLED.message : 'The run stopped.');
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
  return journal.append(null, { type: 'completion', ...ending, ms: Date.now() - started });
}
