import { CircleAlert, CircleDot, FlaskConical, Hand, type LucideIcon, Unplug, Zap, X } from 'lucide-react';
import { useState } from 'react';
import type { ThreadStatus, ThreadSummary } from '#shared/runs/thread.ts';
import { DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import { Badge } from '../ui/Badge.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Spinner } from '../ui/Progress.tsx';
import { type Tone, toneText } from '../ui/tone.ts';
import { nameOf, useWorkspace } from '../workspace/useWorkspace.ts';
import { partName } from './ConfigForm.tsx';

const STATUSES: Partial<Record<ThreadStatus, { label: string; icon: LucideIcon; tone: Tone }>> = {
  waiting: { label: 'Waiting for you', icon: Hand, tone: 'warning' },
  failed: { label: 'Failed', icon: CircleAlert, tone: 'danger' },
  interrupted: { label: 'Interrupted', icon: Unplug, tone: 'warning' },
};

export function StatusIcon({ status }: { status: ThreadStatus }) {
  if (status === 'running') return <Spinner className="size-3.5 text-muted" />;
  const shown = STATUSES[status];
  return shown && <shown.icon role="img" aria-label={shown.label} className={`size-3.5 ${toneText[shown.tone]}`} />;
}

/** The agent, the model, and every way in which the thread departs from the agent's config. */
export function ThreadLabels({ thread: { agent, model, options } }: { thread: ThreadSummary }) {
  const workspace = useWorkspace();
  const without = options.without?.map((id) => partName(workspace, id)).join(', ');
  return (
    <div className="flex min-w-0 flex-1 flex-wrap items-center gap-1.5 py-1.5 text-xs">
      <span className="font-medium">{nameOf(workspace, { kind: 'agent', id: agent })}</span>
      {model === DRY_RUN_MODEL ? (
        <Badge
          tone="accent"
          icon={FlaskConical}
          title="A stand-in that checks the wiring. It says nothing about quality."
        >
          Dry run
        </Badge>
      ) : (
        <span className="truncate text-muted">{[model, options.reasoning].filter(Boolean).join(' · ')}</span>
      )}
      {without && (
        <Badge title={without} className="max-w-full">
          <span className="truncate">Without {without}</span>
        </Badge>
      )}
      {Object.entries(options.context ?? {}).map(([name, value]) => (
        <Badge key={name} title="From the thread’s context" className="max-w-full">
          <span className="truncate">{`${name}: ${value}`}</span>
        </Badge>
      ))}
      {options.live && (
        <Badge tone="warning" icon={Zap}>
          Live effects
        </Badge>
      )}
      {options.record && <Badge icon={CircleDot}>Recording reads</Badge>}
    </div>
  );
}

export function ThreadNotices({ thread: { notices, foreign } }: { thread: ThreadSummary }) {
  const [hidden, setHidden] = useState<string[]>([]);
  return (
    <div className="flex flex-col gap-2 px-4 pt-3 empty:hidden">
      {foreign && (
        <Notice>Another installation made this thread. You can read it, or fork it at a message to go on.</Notice>
      )}
      {notices
        .filter((notice) => !hidden.includes(notice))
        .map((notice) => (
          <Notice
            key={notice}
            tone="warning"
            className="pr-1.5 text-xs"
            action={
              <IconButton size="sm" icon={X} label="Hide this note" onClick={() => setHidden([...hidden, notice])} />
            }
          >
            {notice}
          </Notice>
        ))}
    </div>
  );
}
