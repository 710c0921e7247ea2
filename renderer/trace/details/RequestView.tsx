import { useQuery } from '@tanstack/react-query';
import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { plural } from '#shared/format.ts';
import type { JsonObject } from '#shared/json.ts';
import { type OutlineEntry, outlineOf, type RequestOutline } from '#shared/runs/request-outline.ts';
import type { RequestParts } from '#shared/runs/requests.ts';
import { api } from '../../client/api.ts';
import { DiffEditor } from '../../monaco/editors.tsx';
import { Button } from '../../ui/Button.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { Body } from './parts.tsx';
import { LongText, unchanging } from './stored.tsx';
import { useDetailsView } from './view.tsx';

const PAGE = 50;
const PREVIEW_LENGTH = 200;

function useRequest(parts: RequestParts) {
  return useQuery({
    ...unchanging('request', parts),
    async queryFn() {
      const json = await api.threads.request(parts);
      return { json, outline: outlineOf(JSON.parse(json) as JsonObject) };
    },
  });
}

function Entry({ entry: { label, text }, startsOpen }: { entry: OutlineEntry; startsOpen: boolean }) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <li className="flex flex-col gap-1">
      <button
        type="button"
        aria-expanded={isOpen}
        className="-mx-1 flex h-6 items-center gap-1.5 rounded px-1 text-left text-xs hover:bg-hover"
        onClick={() => setOpen(!isOpen)}
      >
        <ChevronRight className={isOpen ? 'size-3 rotate-90 text-muted' : 'size-3 text-muted'} />
        <span className="min-w-20 shrink-0 font-medium">{label}</span>
        {!isOpen && <span className="truncate text-muted">{text.slice(0, PREVIEW_LENGTH)}</span>}
      </button>
      {isOpen && <LongText text={text} name="message.txt" />}
    </li>
  );
}

export function Outline({ head, messages, startsOpen = false }: RequestOutline & { startsOpen?: boolean }) {
  const [count, setCount] = useState(PAGE);
  return (
    <ol className="flex flex-col gap-1">
      {[...head, ...messages.slice(0, count)].map((entry, index) => (
        <Entry key={index} entry={entry} startsOpen={startsOpen} />
      ))}
      {messages.length > count && (
        <li>
          <Button size="sm" onClick={() => setCount(count * 4)}>
            Show more of the {plural(messages.length, 'message')}
          </Button>
        </li>
      )}
    </ol>
  );
}

export function Request({ parts }: { parts: RequestParts }) {
  const { data, error } = useRequest(parts);
  const asJson = useDetailsView((view) => view.asJson);
  return (
    <Body>
      <ErrorNotice error={error} />
      {data && (asJson ? <LongText text={data.json} name="request.json" /> : <Outline {...data.outline} />)}
    </Body>
  );
}

function asText({ head, messages }: RequestOutline): string {
  return [...head, ...messages].map(({ label, text }) => `── ${label}\n${text}\n`).join('\n');
}

interface ChangesProps {
  previous: RequestParts;
  parts: RequestParts;
  prefixChanges: string[];
}

/** What was appended or, if something earlier changed too, the difference between the two requests. */
export function Changes({ previous, parts, prefixChanges }: ChangesProps) {
  const [before, after] = [useRequest(previous), useRequest(parts)];
  const asJson = useDetailsView((view) => view.asJson);
  const isAppended = prefixChanges.length === 0;
  const added = plural(parts.messages.length - previous.messages.length, 'message');
  const difference = () => {
    if (!before.data || !after.data) return <ErrorNotice error={before.error ?? after.error} />;
    if (isAppended && !asJson) {
      return (
        <Body>
          <Outline startsOpen head={[]} messages={after.data.outline.messages.slice(previous.messages.length)} />
        </Body>
      );
    }
    return (
      <DiffEditor
        inline
        label="Changes since the previous call"
        before={asJson ? before.data.json : asText(before.data.outline)}
        after={asJson ? after.data.json : asText(after.data.outline)}
        language="plaintext"
        className="min-h-0 flex-1"
      />
    );
  };
  return (
    <>
      <p className="border-b px-3 py-1.5 text-xs text-muted">
        {isAppended ? `${added} added. All before them is unchanged.` : `${prefixChanges.join('. ')}.`}
      </p>
      {difference()}
    </>
  );
}
