import { useMemo } from 'react';
import { formatDuration } from '#shared/format.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import { outputOutline } from '#shared/runs/request-outline.ts';
import { requestParts } from '#shared/runs/requests.ts';
import type { SpanOf } from '#shared/runs/spans.ts';
import { ErrorNotice, Notice } from '../../ui/Notice.tsx';
import { Loading } from '../../ui/Progress.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { ContextBar } from './ContextBar.tsx';
import { Body, type Fact, Facts, Part, usageFacts } from './parts.tsx';
import { Changes, Outline, Request } from './RequestView.tsx';
import { LongText, useStoredText } from './stored.tsx';
import { JsonSwitch, useDetailsView } from './view.tsx';

const TABS = [
  { value: 'usage', label: 'Usage' },
  { value: 'request', label: 'Request' },
  { value: 'changes', label: 'Changes' },
  { value: 'response', label: 'Response' },
] as const;

function Response({ result }: Pick<SpanOf<'model'>, 'result'>) {
  const { data, error } = useStoredText(result?.output ?? null);
  const output = useMemo((): unknown => data && JSON.parse(data), [data]);
  const asJson = useDetailsView((view) => view.asJson);
  return (
    <Body>
      <ErrorNotice error={result?.error ?? error} />
      {result?.reasoningText && (
        <Part title="Reasoning">
          <LongText text={result.reasoningText} name="reasoning.txt" />
        </Part>
      )}
      {data && asJson && <LongText text={JSON.stringify(output, null, 2)} name="output.json" />}
      {data && !asJson && <Outline key={result?.id} startsOpen head={[]} messages={outputOutline(output)} />}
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
  const tab = useDetailsView((view) => view.modelTab);
  const { event, result, prefixChanges = [] } = span;
  const request = useMemo(() => (isPartial ? null : requestParts(events, span.id)), [events, span.id, isPartial]);
  const facts: Fact[] = result ? usageFacts(result.usage, result.cost) : [];
  if (event.reasoning) facts.push(['Reasoning level', event.reasoning]);
  if (result?.firstTokenAt) facts.push(['First token after', formatDuration(result.firstTokenAt - event.time)]);

  const content = () => {
    if (tab === 'usage') {
      return (
        <Body>
          <ErrorNotice error={result?.error} />
          <Facts facts={facts} />
          {prefixChanges.length > 0 && (
            <Notice title="The cached prefix could not be reused in full">{prefixChanges.join('. ')}.</Notice>
          )}
          <ContextBar call={event} reported={result?.usage?.input} />
        </Body>
      );
    }
    if (!result || isPartial) return <Loading />;
    if (tab === 'response') return <Response result={result} />;
    if (!request) return <p className="m-auto text-muted">No request was recorded for this call.</p>;
    if (tab === 'request') return <Request key={span.id} parts={request.parts} />;
    if (!request.previous)
      return <p className="m-auto text-muted">This is the first call, so nothing has changed yet.</p>;
    return <Changes key={span.id} previous={request.previous} parts={request.parts} prefixChanges={prefixChanges} />;
  };
  return (
    <Tabs
      label="Model call"
      tabs={TABS}
      value={tab}
      onChange={(modelTab) => useDetailsView.setState({ modelTab })}
      actions={tab !== 'usage' && <JsonSwitch />}
    >
      {content()}
    </Tabs>
  );
}
