import { withoutCitations, withoutMarkdown } from '#shared/checks/text/markdown.ts';
import { messageOf, StudioError } from '#shared/errors.ts';
import { plural, shorten } from '#shared/format.ts';
import type { Job } from '#shared/jobs/job.ts';
import { eventsOf } from '#shared/runs/events.ts';
import type { Outcome, Schedule } from '#shared/schedules/schedule.ts';
import type { Studio } from '../studio/studio.ts';
import { threadsOf } from '../threads/threads.ts';
import { findRun, storedEvents } from '../workflows/store.ts';
import { service } from '#runtime/base/scope.ts';
import { jobsOf } from '../evals/store/jobs.ts';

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

function jobOutcome({ status, halt }: Job): Outcome {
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

function driftOutcome(studio: Studio, id: string): Outcome {
  const stored = jobsOf(studio).get(id, 'recheck');
  const { release, compared = 0, released = 0 } = stored.about.drift ?? {};
  const { outcome, sentence } = jobsOf(studio).result(stored);
  const basis = compared < released ? ` ${compared} of its ${plural(released, 'case')} could still be compared.` : '';
  if (outcome === 'agrees')
    return { status: 'completed', text: `Release ${release} holds its scores on fresh trials.${basis}` };
  if (outcome === 'differs') return { status: 'drifted', text: `Release ${release} has drifted. ${sentence}${basis}` };
  return { status: 'failed', text: `It cannot be told whether release ${release} has drifted. ${sentence}` };
}

export async function gateOutcome(studio: Studio, id: string): Promise<Outcome> {
  const { gate } = await (await import('../evals/views.ts')).readRun(studio, id);
  return { status: gate?.verdict === 'pass' ? 'completed' : 'failed', text: gate?.sentence };
}

/** Undefined for a finished eval of a draft, which its gate decides. */
export function evalOutcome(studio: Studio, id: string): Outcome | undefined {
  const { job } = jobsOf(studio).get(id);
  if (job.status !== 'completed') return jobOutcome(job);
  return job.kind === 'recheck' ? driftOutcome(studio, id) : undefined;
}

const knownGates = service((_studio: Studio) => new Map<string, Outcome | undefined>());

/** A tick cannot wait for a gate, so it is worked out once, for the next. */
function knownGate(studio: Studio, id: string): Outcome | undefined {
  const known = knownGates(studio);
  const key = `${id} ${jobsOf(studio).get(id).job.updatedAt}`;
  if (!known.has(key)) {
    known.set(key, undefined);
    gateOutcome(studio, id).then(
      (outcome) => known.set(key, outcome),
      (error: unknown) => known.set(key, { status: 'failed', text: messageOf(error) }),
    );
  }
  return known.get(key);
}

export function presentOutcome(studio: Studio, schedule: Schedule, run: string): Outcome | undefined {
  try {
    if (schedule.eval) return evalOutcome(studio, run) ?? knownGate(studio, run);
    return (schedule.workflow ? workflowOutcome : threadOutcome)(studio, run);
  } catch (error) {
    if (error instanceof StudioError && error.kind === 'not-found')
      return { status: 'cancelled', text: 'Its run was deleted.' };
    throw error;
  }
}
