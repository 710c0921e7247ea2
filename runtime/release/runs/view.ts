import { citationsOf, sourcesOf } from '#shared/present/citations.ts';
import type { EventOf, RunEvent } from '#shared/runs/events.ts';
import { filesAfter } from '#shared/runs/files.ts';
import { totalsOf } from '#shared/runs/totals.ts';
import { type Wait, waitInWords, waitsIn } from '#shared/workflows/waits.ts';
import type { WorkflowRun, WorkflowWait } from '../workflow-types.ts';

/** Undefined while the run is at work, or was cut off. */
export function lastEnding(events: readonly RunEvent[]): EventOf<'completion'> | undefined {
  const last = events.at(-1);
  return last?.type === 'completion' && last.parent === null ? last : undefined;
}

function waitView(wait: Wait): WorkflowWait {
  const common = { id: wait.id, type: wait.kind, step: wait.step.step, item: wait.item, text: waitInWords(wait) };
  if (wait.kind === 'pause') {
    const { event, until } = wait.request;
    return { ...common, event, until: until === undefined ? undefined : new Date(until).toISOString() };
  }
  if (wait.kind === 'question') return { ...common, options: wait.request.options };
  const call = { tool: wait.call?.tool, arguments: wait.call?.arguments };
  return {
    ...common,
    ...call,
    ...(wait.kind === 'doubt' ? { options: wait.request.options } : { shown: wait.request.shown }),
  };
}

export function runView(
  id: string,
  events: readonly RunEvent[],
  explain: (ending: EventOf<'completion'>) => string,
): WorkflowRun {
  const ending = lastEnding(events);
  const { status = 'running', output = '', value, error } = ending ?? {};
  const waits = status === 'waiting' ? waitsIn(events).map(waitView) : [];
  const cited = [output, ...waits.flatMap((wait) => [wait.shown, wait.text, JSON.stringify(wait.arguments)])];
  return {
    id,
    status: status === 'cancelled' && error ? 'declined' : status,
    output,
    value,
    sources: citationsOf(cited.join('\n\n'), sourcesOf(events)).flatMap(({ source }) => source ?? []),
    files: [...filesAfter(events).keys()],
    waits,
    usage: totalsOf(events).usage,
    error: ending && status === 'failed' ? explain(ending) : error,
  };
}
