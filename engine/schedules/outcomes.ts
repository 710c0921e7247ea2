import { withoutCitations, withoutMarkdown } from '#shared/checks/text/markdown.ts';
import { StudioError } from '#shared/errors.ts';
import { shorten } from '#shared/format.ts';
import type { Job } from '#shared/jobs/job.ts';
import { eventsOf } from '#shared/runs/events.ts';
import type { Outcome, Schedule } from '#shared/schedules/schedule.ts';
import type { Studio } from '../studio/studio.ts';
import { threadsOf } from '../threads/threads.ts';
import { findRun, storedEvents } from '../workflows/store.ts';

/** For a line of a list or a banner, where marks would show as they were typed. */
function excerpt(answer: string): string {
  const lines = withoutMarkdown(withoutCitations(answer.slice(0, 2000)))
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return shorten(
    lines.map((line, at) => (at < lines.length - 1 && !/[.:!?;,。]$/.test(line) ? `${line} ·` : line)).join(' '),
    500,
  );
}

export function jobOutcome({ status, halt }: Job): Outcome {
  if (status === 'running' || status === 'pausing') return { status: 'running' };
  if (status === 'cancelled' || status === 'interrupted' || !halt)
    return { status: status === 'cancelled' ? status : 'interrupted', text: halt?.message };
  return { status: halt.cause === 'waiting' || halt.cause === 'user' ? 'waiting' : 'failed', text: halt.message };
}

export function threadOutcome(studio: Studio, id: string): Outcome {
  const threads = threadsOf(studio);
  const { status } = threads.get(id);
  if (status === 'running' || status === 'idle') return { status: 'running' };
  if (status === 'waiting') return { status, text: 'It needs your approval or answer.' };
  const endings = eventsOf(threads.events(id), 'completion').filter(({ parent }) => !parent);
  // What a person asks in the thread afterwards is no part of the run.
  const answer = endings.find((ending) => ending.status === 'completed');
  return answer ? { status: 'completed', text: excerpt(answer.output) } : { status, text: endings.at(-1)?.error };
}

export function workflowOutcome(studio: Studio, id: string): Outcome {
  const { status, job } = findRun(studio, id);
  if (status !== 'completed') return jobOutcome(job);
  return {
    status,
    text: excerpt(eventsOf(storedEvents(studio, id), 'completion').at(-1)?.output ?? ''),
  };
}

export function presentOutcome(studio: Studio, schedule: Schedule, run: string): Outcome | undefined {
  if (schedule.eval) return undefined;
  try {
    return (schedule.workflow ? workflowOutcome : threadOutcome)(studio, run);
  } catch (error) {
    if (error instanceof StudioError && error.kind === 'not-found')
      return { status: 'cancelled', text: 'Its run was deleted.' };
    throw error;
  }
}
