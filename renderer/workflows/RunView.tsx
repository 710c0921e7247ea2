import { useState, useMemo } from 'react';
import { useQuery, useMutation } from '@tanstack/react-query';
import { Hourglass, Play, CircleAlert, CircleCheck, Circle, Ban, ChartNoAxesGantt, Pause, X } from 'lucide-react';
import { type JobStatus, isActive, isResumable } from '#shared/jobs/job.ts';
import { eventsOf } from '#shared/runs/events.ts';
import { waitsIn } from '#shared/workflows/waits.ts';
import type { WorkflowRunDetails } from '#shared/workflows/run.ts';
import { api, rpc } from '../client/api.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Notice, ErrorNotice } from '../ui/Notice.tsx';
import { Split } from '../ui/Split.tsx';
import { cn } from '../ui/cn.ts';
import { useSteady } from '../ui/useSteady.ts';
import { Loading, Spinner } from '../ui/Progress.tsx';
import { showError } from '../ui/toast.ts';
import { Remedy } from '../tools/trust/Remedy.tsx';
import { describeUsage } from '../jobs/JobBar.tsx';
import { RaiseCapDialog } from '../jobs/RaiseCapDialog.tsx';
import { Trace } from '../trace/Trace.tsx';
import { WaitCard } from './WaitCard.tsx';
import { RunResult } from './RunResult.tsx';
import { RunBadge } from './RunBadge.tsx';
import { cancelRun } from './cancel-run.ts';
import { endOf } from '#shared/runs/ending.ts';

const SHOWN_WAITS = 20;

/** For a step that has not ended. One that has not begun has no status. */
function OpenMark({ status }: { status?: JobStatus }) {
  if (!status) return <Circle className="text-faint" />;
  if (isActive(status)) return <Spinner className="text-accent" />;
  if (status === 'failed') return <CircleAlert className="text-danger" />;
  return status === 'cancelled' ? <Ban className="text-muted" /> : <Hourglass className="text-warning" />;
}

function Plan({ run: { plan, events, job } }: { run: WorkflowRunDetails }) {
  const begun = eventsOf(events, 'step');
  const results = new Map(eventsOf(events, 'step-result').map((result) => [result.parent, result]));
  const isDone = (id: string) => results.get(id)?.output !== undefined;
  return (
    <ol aria-label="Progress" className="flex flex-col gap-1.5">
      {plan.map(({ step, title }) => {
        const at = begun.find(({ key }) => key === step);
        const items = begun.filter(({ parent, kind }) => parent === at?.id && kind === 'item');
        return (
          <li key={step} className={cn('flex items-center gap-2', !at && 'text-muted')}>
            {at && isDone(at.id) ? <CircleCheck className="text-success" /> : <OpenMark status={at && job.status} />}
            <span className="min-w-0 flex-1 truncate">{at?.title ?? title}</span>
            {items[0] && (
              <span className="text-xs text-muted tabular-nums">
                {items.filter(({ id }) => isDone(id)).length} of {items[0].items}
              </span>
            )}
          </li>
        );
      })}
    </ol>
  );
}

function Controls({ run: { id, job, status, foreign } }: { run: WorkflowRunDetails }) {
  const [isRaising, setRaising] = useState(false);
  const resume = useMutation(rpc.jobs.resume.mutationOptions());
  const isCapped = job.halt?.cause === 'cap';
  const hasEnded = status === 'completed' || status === 'cancelled';
  return (
    <>
      {status === 'running' && (
        <Button size="sm" icon={Pause} onClick={() => api.jobs.pause({ id }).catch(showError)}>
          Pause
        </Button>
      )}
      {status !== 'waiting' && isResumable(status) && !foreign && (
        <Button
          size="sm"
          variant="primary"
          icon={Play}
          busy={resume.isPending}
          onClick={() => (isCapped ? setRaising(true) : resume.mutate({ id }))}
        >
          {isCapped ? 'Raise the cap…' : 'Resume'}
        </Button>
      )}
      {!hasEnded && (
        <Button size="sm" icon={X} onClick={() => cancelRun(id)}>
          Cancel
        </Button>
      )}
      {isRaising && <RaiseCapDialog job={job} onClose={() => setRaising(false)} />}
    </>
  );
}

export function RunView({ id, name }: { id: string; name: string }) {
  const { data: run, error } = useQuery(rpc.workflows.run.queryOptions({ input: { id } }));
  const waits = useMemo(() => waitsIn(run?.events ?? []), [run?.events]);
  const isSteady = useSteady(waits.map((wait) => wait.id).join());
  const [wantsTrace, setWantsTrace] = useState<boolean>();
  if (!run) return error ? <ErrorNotice error={error} className="m-4" /> : <Loading />;
  const { job, status, events } = run;
  // A table needs the room.
  const showsTrace = wantsTrace ?? !Array.isArray(endOf(events)?.value);
  const isPlain = status === 'waiting' || (status !== 'cancelled' && job.halt?.cause === 'user');
  const trouble = run.holdUp ?? (isPlain ? undefined : job.halt?.message);
  return (
    <Split id="workflow-run" firstSize="52%" minSize={360} hideSecond={!showsTrace}>
      <div className="relative flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-5 *:shrink-0">
        <div className="flex flex-wrap items-center gap-2">
          <RunBadge status={status} />
          {job.dryRun && <Badge>Dry run</Badge>}
          {run.live && <Badge tone="warning">Live</Badge>}
          <span className="min-w-0 flex-1 truncate text-xs text-muted tabular-nums">
            {job.usage.modelCalls > 0 && describeUsage(job)}
          </span>
          <Controls run={run} />
          <IconButton
            size="sm"
            icon={ChartNoAxesGantt}
            label={showsTrace ? 'Hide the trace' : 'Show the trace'}
            onClick={() => setWantsTrace(!showsTrace)}
          />
        </div>
        <Plan run={run} />
        {run.foreign && <Notice>Another installation made this run, so it cannot go on here.</Notice>}
        {trouble && (
          <Notice tone={status === 'failed' ? 'danger' : 'neutral'} action={<Remedy message={trouble} />}>
            {trouble}
          </Notice>
        )}
        <div className={cn('flex flex-col gap-3 empty:hidden', !isSteady && 'pointer-events-none')}>
          {waits.length > 0 && isActive(job.status) && (
            <p className="text-xs text-muted">You can respond once the items under way have ended or wait too.</p>
          )}
          {waits.slice(0, SHOWN_WAITS).map((wait) => (
            <WaitCard key={wait.id} run={run} wait={wait} />
          ))}
          {waits.length > SHOWN_WAITS && <p className="text-muted">{waits.length - SHOWN_WAITS} more are waiting.</p>}
        </div>
        <RunResult events={events} title={name} />
      </div>
      <Trace events={events} follow={isActive(job.status)} />
    </Split>
  );
}
