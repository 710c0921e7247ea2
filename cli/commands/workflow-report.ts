import { pauseJob, type RunningJob } from '#engine/jobs/control.ts';
import type { Studio } from '#engine/studio/studio.ts';
import { readRun } from '#engine/workflows/store.ts';
import { citationsOf, sourcesOf } from '#shared/present/citations.ts';
import { endOf } from '#shared/runs/ending.ts';
import { totalsOf } from '#shared/runs/totals.ts';
import type { WorkflowStatus } from '#shared/workflows/run.ts';
import { type Wait, waitInWords, waitsIn } from '#shared/workflows/waits.ts';
import { EXIT, progress, type Report } from '../command.ts';
import { progressLine } from './run.ts';

const SHOW_MS = 300;

const EXIT_CODES: Partial<Record<WorkflowStatus, number>> = {
  completed: EXIT.ok,
  waiting: EXIT.inconclusive,
  running: EXIT.inconclusive,
};

function waitLines(wait: Wait, id: string, isOneOfMany: boolean): string[] {
  const which = isOneOfMany ? ` --wait ${wait.id}` : '';
  const resume = `workflow resume ${id}${which}`;
  const said = [wait.item, waitInWords(wait)].filter(Boolean).join(': ');
  if (wait.kind === 'pause') {
    const name = wait.request.event?.replace(/.*\s.*/, '"$&"');
    return [said, `  ${name ? `workflow event ${id} ${name}${which}` : `Then: workflow resume ${id}`}`];
  }
  if (wait.kind === 'question') return [said, `  ${resume} --answer ${wait.request.options?.join('|') ?? 'TEXT'}`];
  const shown = wait.call ? JSON.stringify(wait.call.arguments) : wait.kind === 'approval' && wait.request.shown;
  const how =
    wait.kind === 'doubt'
      ? '--answer happened to go on, --approve to send it again, or --decline'
      : '--approve, or --decline';
  return [...(shown ? [shown] : []), said, `  ${resume} ${how}`];
}

/** Follows a run to the end of its turn. Ctrl+C stops it at once, to be resumed by hand. */
export async function followRun(
  studio: Studio,
  id: string,
  running: RunningJob | undefined,
  signal: AbortSignal,
  from = 0,
): Promise<Report> {
  if (from === 0) progress(`Run ${id}`);
  let shown = from;
  const show = () => {
    const run = readRun(studio, id);
    for (const line of run.events.slice(shown).flatMap((event) => progressLine(event) ?? [])) progress(line);
    shown = run.events.length;
    return run;
  };
  const stop = () => {
    pauseJob(studio, id);
    running?.stop('paused', null, 0);
  };
  if (signal.aborted) stop();
  signal.addEventListener('abort', stop);
  const timer = setInterval(show, SHOW_MS);
  await running?.done.finally(() => clearInterval(timer));
  clearInterval(timer);

  const { events, job, workflow, ...run } = show();
  const ending = endOf(events);
  // As for `run`, a cap or a lack of credit is a failure.
  const status = run.status === 'paused' && job.halt?.cause !== 'user' ? 'failed' : run.status;
  const waits = status === 'waiting' ? waitsIn(events) : [];
  const error = status === 'waiting' ? undefined : job.halt?.message;
  if (error) progress(error);
  if (status === 'failed' || status === 'paused') progress(`Go on with: workflow resume ${id}`);
  waits.flatMap((wait) => waitLines(wait, id, waits.length > 1)).forEach(progress);
  const { output = '', value } = status === 'completed' && ending ? ending : {};
  const { usage, cost } = totalsOf(events);
  const json = {
    ...{ id, workflow, status, output, value, cause: status === 'failed' ? ending?.cause : undefined, error },
    waiting: waits.map((wait) => ({
      ...{ id: wait.id, kind: wait.kind, step: wait.step.step, item: wait.item },
      text: waitInWords(wait),
    })),
    citations: citationsOf(output, sourcesOf(events)),
    ...{ model: job.model || null, usage, cost, events },
  };
  return { json, text: output, exitCode: EXIT_CODES[status] ?? EXIT.failed };
}
