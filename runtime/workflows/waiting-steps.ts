import { formatMoment } from '#shared/format.ts';
import type { EventBody } from '#shared/runs/events.ts';
import type { StepsByKind } from '#shared/workflows/steps.ts';
import { asText, fillValue, fillWords, type Values } from '#shared/workflows/template.ts';
import { readDuration, readMoment } from '#shared/workflows/times.ts';
import { typedValue } from '#shared/workflows/typed-values.ts';
import { WAITING } from '../run/run.ts';
import { type Progress, type StepRun, StepStop } from './options.ts';
import { isMeantFor } from './outside-events.ts';

function questionFor(
  { ask, type, options = [] }: StepsByKind['ask'],
  values: Values,
): EventBody & { type: 'question' } {
  const choices = options.flatMap((option) => fillValue(option, values) ?? []).map(asText);
  return {
    type: 'question',
    text: fillWords(ask, values),
    ...(choices.length > 0 && { options: choices }),
    ...(type !== 'text' && type && { wants: type }),
  };
}

export async function askUser(step: StepsByKind['ask'], { turn: { journal, standIn }, at, values }: StepRun): Progress {
  const question = journal.child(at.id, 'question') ?? journal.append(at.id, questionFor(step, values));
  const given = journal.child(at.id, 'answer');
  const text = given?.text ?? (standIn ? await standIn.answer(step.id, question) : WAITING);
  if (text === WAITING) return WAITING;
  if (text === undefined) throw new StepStop('step', `Nobody answered “${question.text}”`);
  const chosen = typedValue(text, { options: question.options }, 'The answer');
  const output = typedValue(chosen, { type: step.type }, 'The answer');
  if (!given) journal.append(at.id, { type: 'answer', question: question.id, text, by: 'case' });
  return { output };
}

export async function awaitApproval(step: StepsByKind['approve'], { turn, at, values }: StepRun): Progress {
  const { journal, standIn } = turn;
  const shown = step.show ? { shown: fillWords(step.show, values) } : {};
  const approval =
    journal.child(at.id, 'approval') ??
    journal.append(at.id, { type: 'approval', text: fillWords(step.approve, values), ...shown });
  const given = journal.child(at.id, 'decision');
  const approved = given?.approved ?? (standIn ? await standIn.approve(step.id) : WAITING);
  if (approved === WAITING) return WAITING;
  if (!given) journal.append(at.id, { type: 'decision', approval: approval.id, approved, by: 'case' });
  if (!approved && step.otherwise !== 'continue') throw new StepStop('declined', 'It was declined.');
  return { output: approved };
}

function pauseFor({ wait }: StepsByKind['wait'], { turn, values }: StepRun): EventBody & { type: 'pause' } {
  return {
    type: 'pause',
    ...(wait.for !== undefined && { until: turn.clock.now() + readDuration(fillWords(String(wait.for), values)) }),
    ...(wait.until !== undefined && { until: readMoment(fillWords(wait.until, values)) }),
    ...(wait.event !== undefined && { event: fillWords(wait.event, values).trim() }),
  };
}

/** The deadline is put on record when the wait begins, so a restart does not move it. One that failed begins anew. */
export async function pause(step: StepsByKind['wait'], run: StepRun): Progress {
  const { journal, clock, signal, taken } = run.turn;
  const last = journal.children(run.at.id).at(-1);
  const own = last?.type === 'pause' ? last : journal.append(run.at.id, pauseFor(step, run));
  const { until, event } = own;
  const take = () => {
    const arrived = run.turn.outsideEvents?.().find((each) => !taken.has(each.id) && isMeantFor(own, each));
    if (arrived) taken.add(arrived.id);
    return arrived && { output: arrived.data ?? true, took: arrived.id };
  };
  const early = take();
  if (early) return early;
  if (until === undefined || (clock.now() < until && !(await clock.reach(until, signal)))) return WAITING;
  if (event === undefined) return { output: new Date(until).toISOString() };
  const late = take();
  if (late || step.otherwise === 'continue') return late ?? { output: null };
  throw new StepStop('step', `“${event}” had not come by ${formatMoment(until)}.`);
}
