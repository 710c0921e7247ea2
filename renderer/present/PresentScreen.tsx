import { Presentation, RotateCcw } from 'lucide-react';
import { useMemo } from 'react';
import { messageOf } from '#shared/errors.ts';
import { isDryRun } from '#shared/present/story.ts';
import { stoppedAt } from '#shared/runs/ending.ts';
import type { RunEvent } from '#shared/runs/events.ts';
import type { ThreadSummary } from '#shared/runs/thread.ts';
import { type Agent, DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import { api } from '../client/api.ts';
import { navigate, type RouteOf } from '../client/route.ts';
import { useModelDescription } from '../models/useModels.ts';
import { isBusy, openQuestion, type Outgoing, reply, startThreads } from '../thread/actions.ts';
import { useThread } from '../thread/useThread.ts';
import { useWait } from '../thread/useWait.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Loading } from '../ui/Progress.tsx';
import { showError } from '../ui/toast.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { Composer } from './Composer.tsx';
import { PresentBar } from './PresentBar.tsx';
import { Replay } from './Replay.tsx';
import { Stage } from './Stage.tsx';
import { TaskPicker } from './TaskPicker.tsx';
import { useFullScreen } from './useFullScreen.ts';
import { WorkflowStage } from './WorkflowStage.tsx';

function NothingToPresent({ title, children }: { title: string; children: string }) {
  const back = <Button onClick={() => navigate({ screen: 'canvas' })}>Back to the studio</Button>;
  return (
    <EmptyState icon={Presentation} title={title} action={back}>
      {children}
    </EmptyState>
  );
}

function Opening({ agent }: { agent: Agent }) {
  const model = useModelDescription(agent.model);
  const start = async (message: Outgoing, title?: string) => {
    const [id] = await startThreads([{ agent: agent.id, options: {}, title }], message);
    navigate({ screen: 'present', agent: agent.id, thread: id });
  };
  return (
    <>
      <PresentBar agentId={agent.id} isDryRun={model?.ref === DRY_RUN_MODEL} />
      <TaskPicker agent={agent} onStart={start} />
    </>
  );
}

function Waiting({ events, draft }: { events: readonly RunEvent[]; draft: string }) {
  const wait = useWait(events, draft);
  return (
    wait && (
      <p role="status" className="px-5 text-base text-muted">
        {wait.text}
      </p>
    )
  );
}

function Live({ thread, events, draft }: { thread: ThreadSummary; events: readonly RunEvent[]; draft: string }) {
  const { id, status, queued } = thread;
  const question = useMemo(() => openQuestion(events), [events]);
  const stop = () => void api.threads.cancel({ id }).catch(showError);
  return (
    <Stage events={events} thread={id} draft={draft}>
      {stoppedAt(thread, events) && (
        <Button icon={RotateCcw} className="self-center" onClick={() => api.threads.resume({ id }).catch(showError)}>
          Carry on
        </Button>
      )}
      {status === 'running' && <Waiting events={events} draft={draft} />}
      {queued.map(({ text }, index) => (
        <p key={index} className="truncate px-5 text-base text-muted">
          Next: {text}
        </p>
      ))}
      <Composer
        draftKey={id}
        placeholder={question ? 'Answer the question' : 'Ask a follow-up'}
        onSend={(message) => reply(id, events, message)}
        onStop={isBusy(thread) ? stop : undefined}
      />
    </Stage>
  );
}

function Conversation({ id, replay }: { id: string; replay?: boolean }) {
  const { thread, events, draft, isComplete, error } = useThread(id);
  if (error) return <NothingToPresent title="This conversation cannot be opened">{messageOf(error)}</NothingToPresent>;
  if (!thread || !isComplete) return <Loading />;
  const isRecording = replay || thread.foreign;
  return (
    <>
      <PresentBar agentId={thread.agent} thread={id} isRecording={isRecording} isDryRun={isDryRun(events)} />
      {isRecording ? <Replay events={events} /> : <Live thread={thread} events={events} draft={draft} />}
    </>
  );
}

function Presented({ route }: { route: RouteOf<'present'> }) {
  const { agents } = useWorkspace();
  if (route.thread) return <Conversation key={route.thread} id={route.thread} replay={route.replay} />;
  const agent = agents.find(({ id }) => id === route.agent) ?? agents[0];
  if (agent && route.run)
    return <WorkflowStage key={route.run} id={route.run} agent={agent.id} replay={route.replay} />;
  if (agent) return <Opening key={agent.id} agent={agent} />;
  return <NothingToPresent title="There is no agent to present">Make one on the canvas first.</NothingToPresent>;
}

export function PresentScreen({ route }: { route: RouteOf<'present'> }) {
  useFullScreen();
  // A large screen is read from across the room.
  return (
    <div className="flex min-h-0 flex-1 flex-col min-[1800px]:[zoom:1.25]">
      <Presented route={route} />
    </div>
  );
}
