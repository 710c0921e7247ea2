import { isWorkStep } from '#shared/workflows/resolve.ts';
import { DEFAULT_ROUNDS, everyStep, nestedSteps, type Step, type StepsByKind } from '#shared/workflows/steps.ts';
import { isSame } from '#shared/merge/items.ts';

interface Loosening {
  step: string;
  /** What it was changed to. */
  change: unknown;
  text: string;
}

/** What decides whether each step is reached, by its id. */
function conditionsAround(steps: readonly Step[], around: unknown[] = []): [string, unknown[]][] {
  return steps.flatMap((step): [string, unknown[]][] => [
    [step.id, around],
    ...nestedSteps(step).flatMap(([key, inner]) => {
      if ('repeat' in step) return conditionsAround(inner, around);
      return conditionsAround(inner, [...around, [key, 'if' in step ? step.if : 'for_each' in step && step.for_each]]);
    }),
  ]);
}

/** The work that comes after a step. */
function workAfter(steps: readonly Step[], id: string): string[] {
  const all = everyStep(steps);
  return all
    .slice(all.findIndex((step) => step.id === id))
    .filter(isWorkStep)
    .map((step) => step.id);
}

function loosenedApproval(then: StepsByKind['approve'], before: Step[], after: Step[]): Omit<Loosening, 'step'>[] {
  const now = everyStep(after).find(({ id }) => id === then.id);
  const what = `The approval “${then.id}”`;
  if (!now || !('approve' in now)) return [{ change: null, text: `${what} was removed` }];
  const [was, is] = [before, after].map((steps) => new Map(conditionsAround(steps)).get(then.id) ?? []);
  const stillHeld = workAfter(after, then.id);
  const freed = workAfter(before, then.id).filter(
    (id) => !stillHeld.includes(id) && everyStep(after).some((step) => step.id === id),
  );
  return [
    ...(now.otherwise === 'continue' && then.otherwise !== 'continue'
      ? [{ change: 'continue', text: `${what} no longer stops the run when it is declined` }]
      : []),
    ...(is?.some((each) => !was?.some((earlier) => isSame(earlier, each)))
      ? [{ change: is, text: `${what} is now asked for under another condition` }]
      : []),
    ...freed.map((id) => ({ change: id, text: `The step “${id}” no longer waits for the approval “${then.id}”` })),
  ];
}

function loosenedLoop(then: StepsByKind['repeat'], after: Step[]): Omit<Loosening, 'step'>[] {
  const now = everyStep(after).find(({ id }) => id === then.id);
  const what = `The check that ends “${then.id}”`;
  if (!now || !('repeat' in now)) return [{ change: null, text: `${what} was removed` }];
  const [was = DEFAULT_ROUNDS, is = DEFAULT_ROUNDS] = [then.limit, now.limit];
  return [
    ...(isSame(then.until, now.until) ? [] : [{ change: now.until, text: `${what} was changed` }]),
    ...(now.otherwise === 'continue' && then.otherwise !== 'continue'
      ? [{ change: 'continue', text: `${what} no longer has to hold` }]
      : []),
    ...(is > was ? [{ change: is, text: `The rounds of “${then.id}” were raised from ${was} to ${is}` }] : []),
  ];
}

function loosenedCall({ id, otherwise }: StepsByKind['tool'], after: Step[]): Omit<Loosening, 'step'>[] {
  const now = everyStep(after).find((step) => step.id === id);
  const isLooser = now && 'tool' in now && now.otherwise === 'continue' && otherwise !== 'continue';
  return isLooser ? [{ change: 'continue', text: `The call “${id}” no longer stops the run when it is declined` }] : [];
}

function loosened(step: Step, before: Step[], after: Step[]): Omit<Loosening, 'step'>[] {
  if ('approve' in step) return loosenedApproval(step, before, after);
  if ('tool' in step) return loosenedCall(step, after);
  return 'repeat' in step ? loosenedLoop(step, after) : [];
}

/** Each way in which a workflow's own approvals and checks let more through than they did. */
export function loosenedSteps(before: Step[], after: Step[]): Loosening[] {
  return everyStep(before).flatMap((step) => loosened(step, before, after).map((each) => ({ ...each, step: step.id })));
}
