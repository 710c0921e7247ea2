import { BookOpen, FileText, Paperclip, Scissors } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { sourcesOf } from '#shared/present/citations.ts';
import { documentsOf, type DraftedDocument } from '#shared/present/documents.ts';
import { aroundSteps, CUT_OFF_NOTE, storyOf, type Turn } from '#shared/present/story.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import type { Source } from '#shared/runs/result.ts';
import { useCommands } from '../client/commands.ts';
import { Badge } from '../ui/Badge.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useSteady } from '../ui/useSteady.ts';
import { Answer } from './Answer.tsx';
import { ApprovalCard, QuestionCard } from './Cards.tsx';
import { DocumentPanel } from './DocumentPanel.tsx';
import { SidePanel } from './SidePanel.tsx';
import { SourceText } from './SourceText.tsx';
import { Steps } from './Steps.tsx';
import { workflowStory } from '#shared/present/workflow-story.ts';
import { ProductDownload } from './Downloads.tsx';

function Request({ turn }: { turn: Turn }) {
  return (
    <div className="max-w-[85%] animate-appear self-end rounded-2xl rounded-br-md bg-accent-soft px-4.5 py-2.5">
      <p className="wrap-anywhere whitespace-pre-wrap">{turn.request}</p>
      {turn.attachments.map((name, index) => (
        <p key={index} className="flex items-center gap-1.5 text-sm text-muted">
          <Paperclip />
          {name}
        </p>
      ))}
    </div>
  );
}

function DocumentButton({ name, label, onClick }: { name: string; label: string; onClick: () => void }) {
  return (
    <button
      type="button"
      onClick={onClick}
      className="flex w-fit max-w-full items-center gap-3 rounded-xl border bg-surface py-2.5 pr-5 pl-3 text-left shadow-card hover:bg-hover"
    >
      <span className="grid size-9 shrink-0 place-items-center rounded-lg bg-accent-soft text-accent">
        <FileText />
      </span>
      <span className="min-w-0">
        <span className="block truncate text-base font-medium">{name}</span>
        <span className="block text-sm text-muted">{label}</span>
      </span>
    </button>
  );
}

const lastChange = ({ versions }: DraftedDocument) => versions.at(-1)?.at ?? 0;

/** The document beside the conversation. Each new version opens its document, whatever was chosen or closed before. */
function useOpenDocument(documents: DraftedDocument[]) {
  const newest = documents.toSorted((a, b) => lastChange(a) - lastChange(b)).at(-1);
  const now = newest && lastChange(newest);
  const [choice, setChoice] = useState<{ path: string | null; since: number | undefined }>();
  const shown = choice && choice.since === now ? documents.find(({ path }) => path === choice.path) : newest;
  return [shown, (path: string | null) => setChoice({ path, since: now })] as const;
}

interface StageProps {
  events: readonly RunEvent[];
  /** The thread that takes answers and decisions. A replay has none. */
  thread?: string;
  /** The name of the workflow, where the events are those of its run and `thread` is that run. */
  workflow?: string;
  /** The answer that is being written. */
  draft?: string;
  /** Stays below the conversation. */
  children: ReactNode;
}

/** A conversation as its audience sees it, with the drafted document or an opened source beside it. */
export function Stage({ events, thread, workflow, draft = '', children }: StageProps) {
  const turns = useMemo(() => (workflow ? workflowStory(events, workflow) : storyOf(events)), [events, workflow]);
  const sources = useMemo(() => sourcesOf(events), [events]);
  const documents = useMemo(() => documentsOf(events), [events]);
  const [document, openDocument] = useOpenDocument(documents);
  const [source, setSource] = useState<Source | null>(null);
  const isSteady = useSteady(
    turns
      .at(-1)
      ?.parts.map(({ id, endedAt }) => `${id} ${endedAt}`)
      .join(),
  );
  const close = () => (source ? setSource(null) : openDocument(null));
  const disabled = !source && !document;
  useCommands([
    { id: 'present.close', title: 'Close the side panel', group: 'Present', shortcut: 'Escape', disabled, run: close },
  ]);

  // The column is reversed, so the browser keeps its end in view for as long as the reader has not scrolled up.
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => void scroller.current?.scrollTo({ top: 0 }), [turns.length]);

  const answer = (text: string) => <Answer text={text} title={workflow} sources={sources} onOpenSource={setSource} />;
  const show = (part: Turn['parts'][number]) => {
    if (part.kind === 'reply') {
      return (
        <div key={part.id} className="flex flex-col gap-2">
          {answer(part.text)}
          {part.title && <ProductDownload title={part.title} text={part.text} sources={sources} />}
          {part.cutOff && (
            <Badge tone="warning" icon={Scissors} className="self-start">
              {CUT_OFF_NOTE}
            </Badge>
          )}
        </div>
      );
    }
    if (part.kind === 'question')
      return <QuestionCard key={part.id} question={part} isWorkflow={!!workflow} {...{ thread, isSteady }} />;
    return <ApprovalCard key={part.id} approval={part} isWorkflow={!!workflow} {...{ thread, isSteady }} />;
  };
  const documentButtons = (from: number, to = Infinity) =>
    documents.map(({ path, name, versions }) => {
      const version = versions.findLast(({ at }) => at >= from && at < to);
      const open = () => {
        setSource(null);
        openDocument(path);
      };
      return version && <DocumentButton key={path} name={name} label={version.label} onClick={open} />;
    });

  return (
    <div className="flex min-h-0 flex-1">
      <div className="flex min-w-0 flex-1 flex-col">
        <div
          ref={scroller}
          tabIndex={0}
          className="flex min-h-0 flex-1 flex-col-reverse overflow-y-auto not-focus-visible:mask-t-from-[calc(100%-1.5rem)] -outline-offset-2"
        >
          <div
            role="log"
            aria-label="Conversation"
            className="mx-auto mb-auto flex w-full max-w-3xl flex-col gap-12 px-8 py-8 text-[16px]/6.5"
          >
            {turns.map((turn, index) => {
              const writing = turn.endedAt === null && draft !== '';
              const { before, after } = aroundSteps(turn);
              return (
                <article key={turn.id} className="flex flex-col gap-5">
                  <Request turn={turn} />
                  {/* One list, so that a card keeps the focus when it is answered and moves above the steps. */}
                  {[...before.map(show), <Steps key="steps" turn={turn} writing={writing} />, ...after.map(show)]}
                  {writing && answer(draft)}
                  {documentButtons(turn.at, turns[index + 1]?.at)}
                  {turn.stop && (
                    <Notice tone="warning" className="text-base [&_svg]:mt-1">
                      {turn.stop}
                    </Notice>
                  )}
                </article>
              );
            })}
          </div>
        </div>
        <div className="mx-auto flex w-full max-w-3xl flex-col gap-2 px-8 pb-5">{children}</div>
      </div>
      {source ? (
        <SidePanel label="Source" icon={BookOpen} title={source.title} onClose={close}>
          <SourceText source={source} />
        </SidePanel>
      ) : (
        document && (
          <DocumentPanel
            key={`${document.path}:${lastChange(document)}`}
            document={document}
            sources={sources}
            onOpenSource={setSource}
            onClose={close}
          />
        )
      )}
    </div>
  );
}
