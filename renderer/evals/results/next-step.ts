import type { EvalRun } from '#shared/evals/run.ts';
import type { NextStep } from '#shared/evals/verdict.ts';
import { AGENT_SUITE_ID, type ObjectRef, SYSTEM_ID } from '#shared/workspace/ids.ts';
import { api } from '../../client/api.ts';
import { type EvalCell, navigate } from '../../client/route.ts';
import { saveEverything } from '../../client/saving.ts';

/** The agent or bundle that holds a suite, or the text that a blame points into. */
export function ownerOf(agent: string, id: string): ObjectRef {
  return id === AGENT_SUITE_ID || id === SYSTEM_ID ? { kind: 'agent', id: agent } : { kind: 'bundle', id };
}

export function openCell(run: EvalRun, cell: EvalCell | undefined, replace = false): void {
  navigate({ screen: 'evals', agent: run.agent, run: run.id, cell }, { replace });
}

export async function startBlame(agent: string, bundle: string, suite: string): Promise<void> {
  await saveEverything();
  await api.evals.startBlame({ agent, bundle, suite });
}

/** Shows the cause of a harm, and starts looking for it unless that was done since this run. */
export async function findCause(run: EvalRun, bundle: string, suite: string): Promise<void> {
  const blames = await api.evals.blames({ agent: run.agent });
  const isKnown = blames.some(
    (blame) => blame.bundle === bundle && blame.suite === suite && blame.startedAt >= run.startedAt,
  );
  if (!isKnown) await startBlame(run.agent, bundle, suite);
  openCell(run, { suite, removed: [bundle], cause: true });
}

export async function takeStep(run: EvalRun, step: NextStep): Promise<void> {
  const here = { screen: 'evals', agent: run.agent, run: run.id } as const;
  switch (step.action) {
    case 'blame':
      return findCause(run, step.bundle, step.suite);
    case 'open-suite':
      return openCell(run, { suite: step.suite });
    case 'add-cases':
      return navigate({ screen: 'editor', target: ownerOf(run.agent, step.suite), tab: 'cases' });
    case 'run':
      return navigate({ ...here, start: step.plan });
    case 'choose-model':
      return navigate({ screen: 'settings', section: 'models' });
    case 'retry-errors':
      return api.evals.retryErrors({ id: run.id });
    case 'review':
      return navigate({ ...here, tab: 'review' });
    case 'release':
      return navigate({ ...here, tab: 'releases' });
  }
}
