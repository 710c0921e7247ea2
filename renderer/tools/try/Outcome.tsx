import { CircleAlert, CircleCheck, ShieldX, TriangleAlert } from 'lucide-react';
import type { TriedCall } from '#shared/api/tools.ts';
import { formatDuration } from '#shared/format.ts';
import type { JsonObject } from '#shared/json.ts';
import { textOf } from '#shared/tools/exact-json.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { CodeBlock } from '../../ui/Layout.tsx';
import { Notice } from '../../ui/Notice.tsx';

const SHOWN_LENGTH = 20_000;

const STATUSES = {
  success: { tone: 'success', icon: CircleCheck, children: 'Success' },
  partial: { tone: 'warning', icon: TriangleAlert, children: 'Partial' },
  failure: { tone: 'danger', icon: CircleAlert, children: 'Failed' },
  refused: { tone: 'danger', icon: ShieldX, children: 'Refused by a guard' },
} as const;

const MODES = { live: 'Live', recorded: 'Recorded', simulated: 'Simulated' };

interface OutcomeProps {
  call: TriedCall;
  /** A search answers in its passages, not in its payload. */
  showsPassages: boolean;
  onNext: (args: JsonObject) => void;
}

export function Outcome({ call: { result, mode, guard, ms }, showsPassages, onNext }: OutcomeProps) {
  const { status, payload, error, warnings = [], sources = [], next } = result;
  const text = textOf(payload, 2);
  return (
    <>
      <div className="flex items-center gap-1.5">
        <Badge {...STATUSES[guard ? 'refused' : status]} />
        {!guard && <Badge>{MODES[mode]}</Badge>}
        <span className="ml-auto text-xs text-muted tabular-nums">{formatDuration(ms)}</span>
      </div>
      {error && <Notice tone="danger">{error}</Notice>}
      {warnings.length > 0 && <Notice tone="warning">{warnings.join('\n')}</Notice>}
      {result.summary && !(showsPassages && sources.length > 0) && <p className="text-muted">{result.summary}</p>}
      {showsPassages
        ? sources.map(({ id, title, page, passage }) => (
            <figure key={id} className="rounded-lg border p-2.5">
              <figcaption className="mb-1 flex items-center gap-2 text-xs">
                <span className="truncate font-medium">{page ? `${title}, page ${page}` : title}</span>
                <span className="ml-auto shrink-0 font-mono text-faint">{id}</span>
              </figcaption>
              <p className="wrap-anywhere whitespace-pre-line text-muted">{passage}</p>
            </figure>
          ))
        : text && (
            <CodeBlock>{text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}\n… and more` : text}</CodeBlock>
          )}
      {next && (
        <Button size="sm" className="self-start" onClick={() => onNext(next)}>
          Next page
        </Button>
      )}
    </>
  );
}
