import { skipToken, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { formatDuration, plural } from '#shared/format.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import { prefixChanges, type RequestParts, requestParts } from '#shared/runs/requests.ts';
import type { SpanOf } from '#shared/runs/spans.ts';
import { api } from '../../app/api.ts';
import { DiffEditor } from '../../monaco/editors.tsx';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { ContextBar } from './ContextBar.tsx';
import { Body, type Fact, Facts, Part, usageFacts } from './parts.tsx';
import { LongText, unchanging, useStoredText } from './stored.tsx';

const TABS = [
  { value: 'usage', label: 'Usage' },
  { value: 'request', label: 'Request' },
  { value: 'changes', label: 'Changes' },
  { value: 'response', label: 'Response' },
] as const;

function useRequestText(parts: RequestParts | null) {
  return useQuery({ ...unchanging('request', parts), queryFn: parts ? () => api.threads.request(parts) : skipToken });
}

function Request({ parts }: { parts: RequestParts }) {
  const { data, error } = useRequestText(parts);
  return (
    <Body>{data === undefined ? <ErrorNotice error={error} /> : <LongText text={data} name="request.json" />}</Body>
  );
}

function Changes({ previous, parts }: { previous: RequestParts; parts: RequestParts }) {
  const [before, after] = [useRequestText(previous), useRequestText(parts)];
  const changes = prefixChanges(previous, parts);
  const added = plural(parts.messages.length - previous.messages.length, 'message');
  return (
    <>
      <p className="border-b px-3 py-1.5 text-xs text-muted">
        {changes.length > 0 ? `${changes.join('. ')}.` : `${added} added. All before them is unchanged.`}
      </p>
      <ErrorNotice error={before.error ?? after.error} />
      {before.data && after.data && (
        <DiffEditor
          inline
          label="Changes since the previous call"
          before={before.data}
          after={after.data}
          language="plaintext"
          className="min-h-0 flex-1"
        />
      )}
    </>
  );
}

function Response({ result }: Pick<SpanOf<'model'>, 'result'>) {
  const { data, error } = useStoredText(result?.output ?? null);
  const output = useMemo(() => data && JSON.stringify(JSON.parse(data), null, 2), [data]);
  return (
    <Body>
      <ErrorNotice error={result?.error ?? error} />
      {result?.reasoningText && (
        <Part title="Reasoning">
          <LongText text={result.reasoningText} name="reasoning.txt" />
        </Part>
      )}
      {output && (
        <Part title="Output">
          <LongText text={output} name="output.json" />
        </Part>
      )}
    </Body>
  );
}

export function ModelDetails({
  span,
  events,
  isPartial,
}: {
  span: SpanOf<'model'>;
  events: RunEvent[];
  isPartial: boolean;
}) {
  const [tab, setTab] = useState<(typeof TABS)[number]['value']>('usage');
  const { event, result } = span;
  const request = useMemo(() => (isPartial ? null : requestParts(events, span.id)), [events, span.id, isPartial]);
  const changes = request?.previous ? prefixChanges(request.previous, request.parts) : [];
  const facts: Fact[] = result ? usageFacts(result.usage, result.cost) : [];
  if (event.reasoning) facts.push(['Reasoning level', event.reasoning]);
  if (result?.firstTokenAt) facts.push(['First token after', formatDuration(result.firstTokenAt - event.time)]);

  const content = () => {
    if (tab === 'usage') {
      return (
        <Body>
          <ErrorNotice error={result?.error} />
          <Facts facts={facts} />
          {changes.length > 0 && (
            <Notice title="The cached prefix could not be reused in full">{changes.join('. ')}.</Notice>
          )}
          <ContextBar call={event} reported={result?.usage?.input} />
        </Body>
      );
    }
    if (!result || isPartial) return <Loading />;
    if (tab === 'response') return <Response result={result} />;
    if (!request) return <p className="m-auto text-muted">No request was recorded for this call.</p>;
    if (tab === 'request') return <Request parts={request.parts} />;
    if (!request.previous)
      return <p className="m-auto text-muted">This is the first call, so nothing has changed yet.</p>;
    return <Changes previous={request.previous} parts={request.parts} />;
  };
  return (
    <Tabs label="Model call" tabs={TABS} value={tab} onChange={setTab}>
      {content()}
    </Tabs>
  );
}
