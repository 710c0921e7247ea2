import { messageOf } from '#shared/errors.ts';
import { recordChangesIn } from '#shared/records/stores.ts';
import { type EventOf, eventsOf } from '#shared/runs/events.ts';
import { filesAfter } from '#shared/runs/files.ts';
import { asText, fillValue } from '#shared/workflows/template.ts';
import { readInputs } from '#shared/workflows/typed-values.ts';
import { WAITING } from '../run/run.ts';
import { RunRecords } from '../tools/records/run-records.ts';
import { Sandbox } from '../tools/sandbox/sandbox.ts';
import { systemClock } from '../base/clock.ts';
import { StepStop, type Turn, type WorkflowOptions } from './options.ts';
import { runSteps } from './steps.ts';
import { closeOpenSteps } from './cancel.ts';

/** `output` is the result as text, and `value` the same where it is not text. A run that was declined is `cancelled`. */
export type WorkflowEnding = Pick<EventOf<'completion'>, 'status' | 'output' | 'value' | 'cause' | 'error'>;

function begin({ journal, attachments = [], blobs }: WorkflowOptions, inputs: Record<string, unknown>): void {
  const files = new Sandbox(blobs);
  const changes = attachments.map(({ name, id }) => files.userEdit(name, blobs.get(id)));
  const lines = Object.entries(inputs).map(([name, value]) => `${name}: ${[value].flat().map(asText).join(', ')}`);
  journal.append(null, { type: 'message', role: 'user', text: lines.join('\n') || 'Start' });
  if (changes.length > 0) journal.append(null, { type: 'files', changes });
}

export function recordsAfter({ workflow, records, journal }: WorkflowOptions): RunRecords {
  return new RunRecords(workflow.stores).merge(records).apply(recordChangesIn(journal.events));
}

/** All of a run's state is in its journal. */
function takeUp(options: WorkflowOptions): Turn {
  const { journal, blobs, clock = systemClock, signal = new AbortController().signal } = options;
  const { events, lastTime } = journal;
  for (const { id } of eventsOf(events, 'model-call')) {
    if (journal.child(id, 'model-result')) continue;
    journal.append(id, { type: 'model-result', usage: null, cost: null, error: 'The run was cut off.' }, lastTime);
  }
  const files = new Sandbox(blobs);
  for (const [path, hash] of filesAfter(events)) files.userEdit(path, blobs.get(hash));
  return {
    ...options,
    clock,
    signal,
    files,
    records: recordsAfter(options),
    begun: new Map(eventsOf(events, 'step').map((event) => [event.key, event])),
    taken: new Set(eventsOf(events, 'step-result').flatMap(({ took }) => took ?? [])),
  };
}

function endingFor(error: unknown): WorkflowEnding {
  if (!(error instanceof StepStop)) return { status: 'failed', output: '', cause: 'step', error: messageOf(error) };
  const ending = { output: '', error: `${error.title}: ${error.message}` };
  return error.reason === 'declined'
    ? { ...ending, status: 'cancelled' }
    : { ...ending, status: 'failed', cause: error.reason };
}

/**
 * Works on from the end of the journal until the workflow ends, fails or has to wait, and records which. Call it again
 * after a response, an outside event, a wake time, a failure or a kill. It throws only for inputs that do not fit.
 */
export async function advanceWorkflow(options: WorkflowOptions): Promise<WorkflowEnding> {
  const { journal, signal } = options;
  const { workflow } = options.workflow.snapshot;
  const inputs = readInputs(workflow, options.inputs);
  const last = journal.child(null, 'completion');
  if (last?.status === 'completed' || last?.status === 'cancelled') return last;
  if (journal.events.length === 0) begin(options, inputs);
  let ending: WorkflowEnding = { status: 'waiting', output: '' };
  try {
    const passed = await runSteps(workflow.steps, takeUp(options), null, new Map(Object.entries(inputs)));
    if (passed !== WAITING) {
      const value = workflow.result ? fillValue(workflow.result, passed.values) : passed.output;
      ending = { status: 'completed', output: asText(value), ...(typeof value !== 'string' && { value }) };
    }
  } catch (error) {
    if (signal?.aborted) return { status: 'cancelled', output: '' };
    ending = endingFor(error);
  }
  if (ending.status === 'cancelled') closeOpenSteps(journal);
  if (ending.status === 'completed') journal.append(null, { type: 'message', role: 'assistant', text: ending.output });
  return journal.append(null, { type: 'completion', ...ending });
}
