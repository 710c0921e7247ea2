import type { EventOf, RunEvent } from './events.ts';

/** A wait that is still going on is among the latest events, even while parallel calls add theirs. */
const RECENT_EVENTS = 50;
const SILENCE_MS = 15_000;

const RETRIES = {
  'rate-limit': 'The model is at its rate limit. Trying again in',
  retry: 'The model did not answer. Trying again in',
};

/** `detail` is in the provider's or the tool's own words, where there are any. */
export interface HoldUp {
  text: string;
  detail: string;
}

const minutesAndSeconds = (seconds: number) =>
  seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;

/** What a run is waiting for, other than a person. `wroteAt` is when the model last added to its answer. */
export function holdUpAt(now: number, events: readonly RunEvent[], wroteAt = 0): HoldUp | null {
  const recent = events.slice(-RECENT_EVENTS);
  const isOpen = (call: string | null) =>
    !recent.some(({ type, parent }) => parent === call && type.endsWith('-result'));
  const wait = recent.findLast((event): event is EventOf<'wait'> => event.type === 'wait' && isOpen(event.parent));
  // A job is looked at again and again, and nobody knows for how long.
  if (wait?.reason === 'job') return { text: 'Waiting for a job to finish.', detail: wait.detail };
  const retriedAt = wait ? wait.time + wait.ms : 0;
  if (wait && now < retriedAt) {
    const left = retriedAt - Math.max(now, wait.time);
    return { text: `${RETRIES[wait.reason]} ${Math.ceil(left / 1000)} s.`, detail: wait.detail };
  }
  const call = recent.findLast(({ type, id }) => type === 'model-call' && isOpen(id));
  const silence = call ? now - Math.max(call.time, retriedAt, wroteAt) : 0;
  if (silence < SILENCE_MS) return null;
  return {
    text: `The model has not answered for ${minutesAndSeconds(Math.floor(silence / 1000))}.`,
    detail: 'It may be thinking, loading or overloaded. Wait, or stop the run and continue it.',
  };
}
