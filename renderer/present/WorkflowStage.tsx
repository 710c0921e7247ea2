import { useQuery } from '@tanstack/react-query';
import { RotateCcw, Square } from 'lucide-react';
import { isResumable } from '#shared/jobs/job.ts';
import { isDryRun } from '#shared/present/story.ts';
import { waitsIn } from '#shared/workflows/waits.ts';
import { api, rpc } from '../client/api.ts';
import { showError } from '../ui/toast.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Loading } from '../ui/Progress.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { PresentBar } from './PresentBar.tsx';
import { Stage } from './Stage.tsx';
import { Replay } from './Replay.tsx';
import { cancelRun } from '../workflows/cancel-run.ts';
import { WaitCard } from '../workflows/WaitCard.tsx';

export function WorkflowStage({ id, agent, replay }: { id: string; agent: string; replay?: boolean }) {
  const { workflows } = useWorkspace();
  const { data: run, error } = useQuery(rpc.workflows.run.queryOptions({ input: { id } }));
  const bar = <PresentBar agentId={agent} hasBegun isRecording={replay} isDryRun={isDryRun(run?.events ?? [])} />;
  if (!run)
    return (
      <>
        {bar}
        {error ? <ErrorNotice error={error} className="m-8" /> : <Loading />}
      </>
    );
  const { events, status, foreign } = run;
  const name = workflows.find((each) => each.id === run.workflow)?.name ?? run.workflow;
  if (replay)
    return (
      <>
        {bar}
        <Replay events={events} workflow={name} />
      </>
    );
  const [pause] = status === 'waiting' ? waitsIn(events).filter(({ kind }) => kind === 'pause') : [];
  const canResume = status !== 'waiting' && (status === 'failed' || isResumable(status));
  return (
    <>
      {bar}
      <Stage events={events} workflow={name} thread={foreign ? undefined : id}>
        {pause && <WaitCard key={pause.id} run={run} wait={pause} />}
        {run.holdUp && (
          <p role="status" className="text-center text-base text-muted">
            {run.holdUp}
          </p>
        )}
        {canResume && !foreign && (
          <Button icon={RotateCcw} className="self-center" onClick={() => api.jobs.resume({ id }).catch(showError)}>
            Carry on
          </Button>
        )}
        {(status === 'running' || status === 'waiting') && !foreign && (
          <Button variant="ghost" icon={Square} className="self-center" onClick={() => cancelRun(id)}>
            Stop
          </Button>
        )}
      </Stage>
    </>
  );
}
