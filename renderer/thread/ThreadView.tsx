import { SlidersHorizontal, Square } from 'lucide-react';
import { useMemo, useState } from 'react';
import { filesAfter } from '#shared/runs/files.ts';
import { pendingOf } from '#shared/runs/pending.ts';
import type { ThreadSummary } from '#shared/runs/thread.ts';
import { api } from '../app/api.ts';
import { useCommands } from '../app/commands.ts';
import { Trace } from '../trace/Trace.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Popover } from '../ui/Popover.tsx';
import { Loading } from '../ui/Progress.tsx';
import { Split } from '../ui/Split.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { showError } from '../ui/toast.ts';
import { isBusy, send, type ThreadConfig, type Upload } from './actions.ts';
import { Composer } from './Composer.tsx';
import { ConfigForm } from './ConfigForm.tsx';
import { Conversation } from './Conversation.tsx';
import { ForkDialog, type ForkPoint } from './ForkDialog.tsx';
import { SandboxFiles } from './SandboxFiles.tsx';
import { ThreadHeader } from './ThreadHeader.tsx';
import { ThreadLabels, ThreadNotices } from './ThreadLabels.tsx';
import { Unavailable } from './Unavailable.tsx';
import { useThread } from './useThread.ts';

function Settings({ thread }: { thread: ThreadSummary }) {
  const [config, setConfig] = useState<ThreadConfig>(thread);
  const change = (next: ThreadConfig) => {
    setConfig(next);
    api.threads.update({ id: thread.id, options: next.options }).catch(showError);
  };
  return (
    <>
      <p className="mb-3 text-xs text-muted">For this thread only, from its next message on.</p>
      <ConfigForm fixedAgent withEffects config={config} onChange={change} />
    </>
  );
}

export function ThreadView({ id }: { id: string }) {
  const { thread, events, draft, isComplete, error } = useThread(id);
  const [tab, setTab] = useState<'trace' | 'files'>('trace');
  const [selected, setSelected] = useState<string | null>(null);
  const [forkPoint, setForkPoint] = useState<ForkPoint | null>(null);
  const fileCount = useMemo(() => (isComplete ? filesAfter(events).size : 0), [events, isComplete]);
  const pending = useMemo(() => pendingOf(events), [events]);
  const stop = thread && isBusy(thread) ? () => void api.threads.cancel({ id }).catch(showError) : undefined;
  useCommands([
    {
      id: 'stop-run',
      title: 'Stop the run',
      group: 'Thread',
      icon: Square,
      shortcut: 'Mod+.',
      whileTyping: true,
      disabled: !stop,
      run: () => stop?.(),
    },
  ]);
  if (!thread || error) return <Unavailable error={error} />;

  const question = pending.length === 1 && pending[0]?.request.type === 'question' ? pending[0].request.id : undefined;
  const submit = (text: string, uploads: Upload[]) =>
    question && uploads.length === 0 ? api.threads.answer({ id, question, text }) : send(id, text, uploads);
  const showStep = (step: string) => {
    setSelected(step);
    setTab('trace');
  };
  const tabs = [
    { value: 'trace', label: 'Trace' },
    { value: 'files', label: 'Files', count: fileCount },
  ] as const;
  return (
    <>
      <ThreadHeader thread={thread} />
      <Split id="thread" firstSize="44%" minSize={340}>
        <>
          <div className="flex min-h-10 shrink-0 items-center gap-2 border-b bg-surface pr-2 pl-4">
            <ThreadLabels thread={thread} />
            <Popover
              label="Thread settings"
              align="end"
              className="w-96"
              trigger={
                <IconButton
                  size="sm"
                  icon={SlidersHorizontal}
                  label="Thread settings"
                  disabled={isBusy(thread) || thread.foreign}
                />
              }
            >
              <Settings thread={thread} />
            </Popover>
          </div>
          <ThreadNotices thread={thread} />
          <Conversation {...{ thread, events, draft }} onSelect={showStep} onFork={setForkPoint} />
          {!thread.foreign && (
            <Composer
              className="mx-auto w-full max-w-3xl px-4 pb-4"
              placeholder={
                question ? 'Answer the question' : stop ? 'Add a message for the next step' : 'Message the agent'
              }
              onSend={submit}
              onStop={stop}
            />
          )}
        </>
        <Tabs label="Beside the conversation" tabs={tabs} value={tab} onChange={setTab} className="bg-surface">
          {tab === 'trace' ? (
            <Trace
              follow
              events={events}
              isPartial={!isComplete}
              selected={selected}
              onSelect={setSelected}
              onFork={setForkPoint}
            />
          ) : isComplete ? (
            <SandboxFiles thread={thread} events={events} />
          ) : (
            <Loading />
          )}
        </Tabs>
      </Split>
      {forkPoint && <ForkDialog thread={thread} at={forkPoint} onClose={() => setForkPoint(null)} />}
    </>
  );
}
