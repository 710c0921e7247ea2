import { StudioError } from '#shared/errors.ts';
import { typedValue } from '#shared/workflows/typed-values.ts';
import { DOUBT_CHOICES, waitsIn, type WaitResponse } from '#shared/workflows/waits.ts';
import type { Journal } from '../run/journal.ts';
import type { OutsideEvent, WorkflowOptions } from './options.ts';

/** Records a person's response between two turns. It counts once, and only for the wait that it names. */
export function respond(journal: Journal, { wait: id, approved, answer }: WaitResponse): void {
  const wait = waitsIn(journal.events).find((each) => each.id === id);
  if (!wait || wait.kind === 'pause')
    throw new StudioError('conflict', 'That request is no longer waiting, so nothing was done.');
  const { parent } = wait.request;
  if (wait.kind === 'approval') {
    if (approved === undefined) throw new StudioError('invalid', 'The run waits for an approval, not for an answer.');
    return void journal.append(parent, { type: 'decision', approval: id, approved, by: 'user' });
  }
  let text = answer;
  if (wait.kind === 'doubt') {
    const choice = answer ?? (approved === undefined ? '' : approved ? 'repeat' : 'stop');
    text = String(typedValue(choice, { options: [...DOUBT_CHOICES] }, 'The answer'));
  }
  if (!text?.trim()) throw new StudioError('invalid', 'The run waits for an answer to its question.');
  // An agent's own question takes any answer, whatever options it offered.
  if (parent === wait.step.id)
    typedValue(text, { type: wait.request.wants, options: wait.request.options }, 'The answer');
  journal.append(parent, { type: 'answer', question: id, text, by: 'user' });
}

export interface WorkflowScript {
  /** Replies to questions, in order. Further questions go unanswered. */
  answers?: readonly string[];
  /** The ids of steps and the names of tools that are approved. Every other approval is declined. */
  approve?: readonly string[];
  /** They are there from the start. */
  events?: readonly Pick<OutsideEvent, 'name' | 'data' | 'time'>[];
}

/** The options that put a script in the place of the person and the world outside. */
export function scripted(script: WorkflowScript): Required<Pick<WorkflowOptions, 'standIn' | 'outsideEvents'>> {
  const { approve = [], events = [] } = script;
  const answers = [...(script.answers ?? [])];
  return {
    standIn: {
      approve: (step, call) => approve.includes(step) || (call !== undefined && approve.includes(call.tool)),
      answer: () => answers.shift(),
    },
    outsideEvents: () => events.map((event, index) => ({ ...event, id: String(index + 1) })),
  };
}
