import { Copy, GitFork, Paperclip } from 'lucide-react';
import { memo } from 'react';
import type { EventOf } from '#shared/runs/events.ts';
import type { Source } from '#shared/runs/result.ts';
import type { SpanOf } from '#shared/runs/spans.ts';
import type { UserMessage } from '#shared/runs/thread.ts';
import { Answer } from '../present/Answer.tsx';
import { colorOf, stepOf } from '../trace/step.ts';
import { Badge } from '../ui/Badge.tsx';
import { IconButton } from '../ui/Button.tsx';
import { cn } from '../ui/cn.ts';
import { Spinner } from '../ui/Progress.tsx';
import { showError, toast } from '../ui/toast.ts';
import { toneText } from '../ui/tone.ts';

export function Bubble({ message: { text, attachments }, className }: { message: UserMessage; className?: string }) {
  return (
    <div className={cn('max-w-[85%] rounded-xl bg-accent-soft px-3 py-2 wrap-anywhere whitespace-pre-wrap', className)}>
      {text}
      {attachments?.map(({ name }) => (
        <span key={name} className="flex items-center gap-1 text-xs text-muted">
          <Paperclip className="size-3" />
          {name}
        </span>
      ))}
    </div>
  );
}

const onHover = 'opacity-0 group-focus-within:opacity-100 group-hover:opacity-100';

interface MessageProps {
  message: EventOf<'message'>;
  sources: Source[];
  onFork?: (at: EventOf<'message'>) => void;
}

export const Message = memo(function Message({ message, sources, onFork }: MessageProps) {
  const isUsers = message.role === 'user';
  const fork = onFork && (
    <IconButton
      size="sm"
      icon={GitFork}
      label={isUsers ? 'Edit and fork' : 'Fork from here'}
      className={onHover}
      onClick={() => onFork(message)}
    />
  );
  if (isUsers) {
    return (
      <div className="group mt-2 flex items-center justify-end gap-1">
        {fork}
        <Bubble message={message} />
      </div>
    );
  }
  const copy = () => navigator.clipboard.writeText(message.text).then(() => toast('Copied'), showError);
  return (
    <div className={cn('group', message.phase && 'text-muted')}>
      <Answer text={message.text} sources={sources} />
      {!message.phase && (
        <div className="-mb-2 flex items-center">
          {message.cutOff && <Badge tone="warning">Cut off</Badge>}
          <IconButton size="sm" icon={Copy} label="Copy" className={onHover} onClick={copy} />
          {fork}
        </div>
      )}
    </div>
  );
});

interface CallLineProps {
  span: SpanOf<'tool'>;
  isWaiting: boolean;
  onSelect: (id: string) => void;
}

/** A tool call in the conversation. It leads to its step in the trace. */
export function CallLine({ span, isWaiting, onSelect }: CallLineProps) {
  const { icon: Icon, title, preview, status } = stepOf(span);
  return (
    <button
      type="button"
      className="-mx-1.5 -my-1 flex h-6 items-center gap-1.5 rounded-md px-1.5 text-left text-xs hover:bg-hover"
      onClick={() => onSelect(span.id)}
    >
      {span.result || isWaiting ? (
        <Icon className="size-3.5" style={{ color: colorOf(span) }} />
      ) : (
        <Spinner className="size-3.5 text-muted" />
      )}
      <span className="truncate font-medium">{title}</span>
      <span className="min-w-0 flex-1 truncate text-muted">{preview}</span>
      {status && status.tone !== 'neutral' && <span className={toneText[status.tone]}>{status.label}</span>}
    </button>
  );
}

export function DivergenceMark() {
  return (
    <div
      role="separator"
      aria-label="First difference"
      className="flex items-center gap-2 text-2xs font-medium text-accent"
    >
      <GitFork className="size-3.5" />
      First difference
      <span className="h-px flex-1 bg-accent" />
    </div>
  );
}
