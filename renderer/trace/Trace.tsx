import type { RunEvent } from '#shared/runs/events.ts';
export function Trace(_props: { events: RunEvent[] }) {
  return null;
}
