import { useEffect, useMemo, useState } from 'react';
import type { EventOf, RunEvent } from '#shared/runs/events.ts';

const TICK_MS = 250;
/** A wait that is still going on is among the latest events, even while parallel calls add theirs. */
const RECENT_EVENTS = 50;

const RETRIES = {
  'rate-limit': 'The model is at its rate limit. Trying again in',
  retry: 'The model did not answer. Trying again in',
};

function latestWait(events: readonly RunEvent[]): EventOf<'wait'> | undefined {
  const recent = events.slice(-RECENT_EVENTS);
  const wait = recent.findLast((event) => event.type === 'wait');
  const isOver = recent.some(({ type, parent }) => parent === wait?.parent && type.endsWith('-result'));
  return isOver ? undefined : wait;
}

/** What holds the run up just now, counting down. `detail` is in the provider's or the tool's own words. */
export function useWait(events: readonly RunEvent[]): { text: string; detail: string } | null {
  const wait = useMemo(() => latestWait(events), [events]);
  const [now, setNow] = useState(Date.now);
  const left = wait && wait.reason !== 'job' ? wait.time + wait.ms - Math.max(now, wait.time) : 0;
  const isCounting = left > 0;
  useEffect(() => {
    const timer = isCounting ? setInterval(() => setNow(Date.now()), TICK_MS) : undefined;
    return () => clearInterval(timer);
  }, [isCounting]);
  if (!wait) return null;
  // A job is looked at again and again, and nobody knows for how long.
  if (wait.reason === 'job') return { text: 'Waiting for a job to finish.', detail: wait.detail };
  return isCounting ? { text: `${RETRIES[wait.reason]} ${Math.ceil(left / 1000)} s.`, detail: wait.detail } : null;
}
