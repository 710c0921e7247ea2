import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { type EventOf, eventsOf, type RunEvent } from '#shared/runs/events.ts';
import type { ToolResult } from '#shared/runs/result.ts';
import { Value } from '../../trace/details/Value.tsx';

export function Said({ by, children }: { by: string; children: ReactNode }) {
  return (
    <li>
      <p className="text-xs font-medium text-muted">{by}</p>
      <p className="wrap-anywhere whitespace-pre-wrap">{children}</p>
    </li>
  );
}

function ToolStep({ call, result }: { call: EventOf<'tool-call'>; result?: ToolResult }) {
  return (
    <li className="rounded-md border text-xs">
      <p className="flex gap-1.5 px-2.5 py-1.5 font-mono">
        <Wrench role="img" aria-label="Tool call" className="mt-0.5 size-3 text-muted" />
        <span className="min-w-0 wrap-anywhere">
          <span className="font-semibold">{call.tool}</span> {JSON.stringify(call.arguments ?? {})}
        </span>
      </p>
      {result && (
        <div
          tabIndex={0}
          role="group"
          aria-label={`Result of ${call.tool}`}
          className="max-h-36 overflow-y-auto rounded-b-md border-t bg-sunken px-2.5 py-1.5"
        >
          {result.error ? (
            <p className="text-danger">{result.error}</p>
          ) : (
            <Value value={result.payload ?? result.summary ?? result.status} />
          )}
        </div>
      )}
    </li>
  );
}

/** A conversation as the judge reads it: the messages, and each tool call with its result. */
export function Transcript({ events }: { events: RunEvent[] }) {
  const results = new Map(eventsOf(events, 'tool-result').map(({ parent, result }) => [parent, result]));
  return events.map((event) => {
    if (event.type === 'tool-call') return <ToolStep key={event.id} call={event} result={results.get(event.id)} />;
    if (event.type !== 'message' || event.parent !== null) return null;
    return (
      <Said key={event.id} by={event.role === 'user' ? 'The user said' : 'The agent said'}>
        {event.text}
      </Said>
    );
  });
}
