import { messageOf, StudioError } from '#shared/errors.ts';
import { plural, shorten } from '#shared/format.ts';
import { shownValue } from '#shared/records/values.ts';
import type { EventBody, EventOf } from '#shared/runs/events.ts';
import { conditionInWords, holds } from '#shared/workflows/conditions.ts';
import { PREVIOUS, ROUND } from '#shared/workflows/names.ts';
import {
  DEFAULT_ITEM,
  DEFAULT_PARALLEL,
  DEFAULT_ROUNDS,
  MOST_ITEMS,
  productStep,
  type Step,
  stepKind,
  type StepsByKind,
  stepTitle,
} from '#shared/workflows/steps.ts';
import { asText, fillValue, fillWords, type Values } from '#shared/workflows/template.ts';
import { asList } from '#shared/workflows/typed-values.ts';
import { WAITING } from '../run/run.ts';
import { type Progress, type StepOutcome, type StepRun, StepStop, type Turn } from './options.ts';
import { askUser, awaitApproval, pause } from './waiting-steps.ts';
import { callTool, runAgent } from './work-steps.ts';
import { isJsonObject } from '#shared/json.ts';
import { eventNumber } from '../run/journal.ts';

const TITLE_LENGTH = 120;

type Opening = Omit<EventBody & { type: 'step' }, 'type'>;
/** `values` are those in reach after it. */
type Passed = StepOutcome & { values?: Values };

/**
 * Every turn starts from the top. Work that has a result on record is not done again, and a branch or a loop takes
 * the same way, because it reads only such results.
 */
async function onRecord(
  turn: Turn,
  parent: EventOf<'step'> | null,
  opening: Opening,
  work: (at: EventOf<'step'>) => Promise<Passed | typeof WAITING>,
): Promise<Passed | typeof WAITING> {
  const { journal, signal, begun } = turn;
  signal.throwIfAborted();
  if (!begun.has(opening.key) && turn.isPausing?.()) return WAITING;
  const at = begun.get(opening.key) ?? journal.append(parent?.id ?? null, { type: 'step', ...opening });
  begun.set(at.key, at);
  const earlier = journal.child(at.id, 'step-result');
  const isDone = earlier && earlier.error === undefined;
  // Later steps read the outputs of a loop's last round, so those are gathered again.
  if (isDone && at.kind !== 'repeat' && at.kind !== 'round') return { output: earlier.output };
  try {
    const passed = await work(at);
    if (passed !== WAITING && !isDone)
      journal.append(at.id, { type: 'step-result', output: passed.output, ...(passed.took && { took: passed.took }) });
    return passed;
  } catch (error) {
    signal.throwIfAborted();
    const stop =
      error instanceof StepStop
        ? error
        : new StepStop(error instanceof StudioError ? 'step' : 'internal', messageOf(error));
    stop.title = at.kind === 'item' && stop.title ? `${at.title} › ${stop.title}` : (stop.title ?? at.title);
    journal.append(at.id, { type: 'step-result', error: stop.message });
    throw stop;
  }
}

/** Whether the loop stopped after this round, so that to be here again is a person's wish for more. */
function wasResumedAfter({ journal, begun }: Turn, loop: EventOf<'step'>, key: string): boolean {
  const [ended, stopped] = [begun.get(key), loop].map((each) => each && journal.child(each.id, 'step-result'));
  return ended !== undefined && stopped !== undefined && eventNumber(stopped) > eventNumber(ended);
}

async function repeat(step: StepsByKind['repeat'], { turn, at, values }: StepRun): Promise<Passed | typeof WAITING> {
  const limit = step.limit ?? DEFAULT_ROUNDS;
  let previous: unknown = null;
  for (let round = 1; ; round++) {
    const start = new Map([...values, [PREVIOUS, previous], [ROUND, round]]);
    const opening = { step: step.id, kind: 'round', key: `${at.key}#${round}`, title: `Round ${round}` } as const;
    const passed = await onRecord(turn, at, opening, (own) => runSteps(step.repeat, turn, own, start));
    if (passed === WAITING) return WAITING;
    const inside = passed.values ?? start;
    if (holds(step.until, inside) || (round >= limit && step.otherwise === 'continue')) {
      const outputs = [...inside].filter(([name]) => name !== PREVIOUS && name !== ROUND);
      return { output: passed.output, values: new Map([...values, ...outputs]) };
    }
    if (round % limit === 0 && !wasResumedAfter(turn, at, opening.key))
      throw new StepStop(
        'step',
        `After ${plural(round, 'round')}, this still does not hold: ${conditionInWords(step.until)}.`,
      );
    previous = Object.fromEntries(step.repeat.map(({ id }) => [id, inside.get(id)]));
  }
}

/** A record is known by its first text, which is most often its name or number. */
function itemTitle(item: unknown, index: number): string {
  const words = isJsonObject(item) ? Object.values(item).find((field) => typeof field === 'string') : item;
  return (typeof words !== 'object' && shorten(asText(words).trim(), TITLE_LENGTH)) || `Item ${index + 1}`;
}

/** After a failure no item starts, and those under way finish. One that waits holds up no other, unless they go one by one. */
async function forEach(step: StepsByKind['for_each'], { turn, at, values }: StepRun): Progress {
  const given = fillValue(step.for_each, values);
  const items = given === null ? [] : asList(given)?.filter((item) => item !== null);
  if (!items) throw new StepStop('step', `It needs a list, and got ${shownValue(given)}.`);
  if (items.length > MOST_ITEMS)
    throw new StepStop('step', `The list has ${plural(items.length, 'item')}, and the limit is ${MOST_ITEMS}.`);

  const runItem = (item: unknown, index: number) => {
    const title = itemTitle(item, index);
    const opening = { step: step.id, kind: 'item', key: `${at.key}#${index + 1}`, title, items: items.length } as const;
    return onRecord(turn, at, opening, async (own) => {
      const passed = await runSteps(step.steps, turn, own, new Map([...values, [step.as ?? DEFAULT_ITEM, item]]));
      return passed === WAITING || !step.collect ? passed : { output: fillValue(step.collect, passed.values) };
    });
  };

  const outcomes: (Passed | typeof WAITING)[] = [];
  const failures: unknown[] = [];
  const queue = items.entries();
  const lane = async () => {
    for (const [index, item] of queue) {
      if (failures.length > 0 || (step.parallel === 1 && outcomes.at(-1) === WAITING)) return;
      await runItem(item, index).then(
        (outcome) => (outcomes[index] = outcome),
        (error: unknown) => failures.push(error),
      );
    }
  };
  await Promise.all(Array.from({ length: step.parallel ?? DEFAULT_PARALLEL }, lane));
  const isDeclined = (error: unknown) => error instanceof StepStop && error.reason === 'declined';
  if (failures.length > 0) throw failures.find(isDeclined) ?? failures[0];
  const finished = outcomes.filter((outcome) => outcome !== WAITING);
  return finished.length < items.length ? WAITING : { output: finished.map(({ output }) => output) };
}

async function perform(step: Step, run: StepRun): Promise<Passed | typeof WAITING> {
  if ('ask' in step) return askUser(step, run);
  if ('agent' in step) return runAgent(step, run);
  if ('tool' in step) return callTool(step, run);
  if ('approve' in step) return awaitApproval(step, run);
  if ('wait' in step) return pause(step, run);
  if ('repeat' in step) return repeat(step, run);
  if ('for_each' in step) return forEach(step, run);
  const taken = await runSteps(
    holds(step.if, run.values) ? step.then : (step.else ?? []),
    run.turn,
    run.at,
    run.values,
  );
  return taken === WAITING ? WAITING : { output: taken.output };
}

/** A title is only a label, so a value that it lacks does not stop the step. */
function titleFor(step: Step, values: Values): string {
  try {
    return shorten(fillWords(stepTitle(step), values), TITLE_LENGTH);
  } catch {
    return stepTitle({ id: step.id });
  }
}

export async function runSteps(
  steps: Step[],
  turn: Turn,
  parent: EventOf<'step'> | null,
  start: Values,
): Promise<{ output: unknown; values: Values } | typeof WAITING> {
  let values = start;
  for (const step of steps) {
    const before = values;
    const key = parent ? `${parent.key}/${step.id}` : step.id;
    const opening = { step: step.id, kind: stepKind(step), key, title: titleFor(step, before) };
    const passed = await onRecord(turn, parent, opening, (at) => perform(step, { turn, at, values: before }));
    if (passed === WAITING) return WAITING;
    values = new Map([...(passed.values ?? before), [step.id, passed.output]]);
  }
  return { output: values.get(productStep(steps)?.id ?? '') ?? null, values };
}
