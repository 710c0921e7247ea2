import { useMutation } from '@tanstack/react-query';
import { Pause, Play, X } from 'lucide-react';
import { useState } from 'react';
import { formatCost, formatCount, plural } from '#shared/format.ts';
import { isActive, isResumable, type Job } from '#shared/jobs/job.ts';
import { remedyFor } from '#shared/models/remedy.ts';
import { Card } from '../ui/Layout.tsx';
import { api, rpc } from '../client/api.ts';
import { RemedyButton } from '../models/RemedyButton.tsx';
import { Button } from '../ui/Button.tsx';
import { ProgressBar } from '../ui/Progress.tsx';
import { showError, toast } from '../ui/toast.ts';
import { RaiseCapDialog } from './RaiseCapDialog.tsx';
import { StatusBadge } from './StatusBadge.tsx';
import { useTimeLeft } from './time-left.ts';

export function describeUsage({ usage: { trials, reused, modelCalls, tokens, cost } }: Job): string {
  return [
    trials === 0 && modelCalls > 0
      ? plural(modelCalls, 'call')
      : plural(trials, 'trial') + (reused > 0 ? ` (${reused.toLocaleString('en')} reused)` : ''),
    tokens === null ? 'tokens unknown' : `${formatCount(tokens)} ${tokens === 1 ? 'token' : 'tokens'}`,
    cost === null ? 'cost unknown' : formatCost(cost),
  ].join(' · ');
}

interface JobBarProps {
  job: Job;
  /** Starts the same work anew. A job cannot go on with other model settings than it began with. */
  onRemedied?: () => void;
}

const askToStartAgain = () => toast.success('The setting is changed. Start this again.');

/** Progress and controls of a job that is not done. */
export function JobBar({ job, onRemedied = askToStartAgain }: JobBarProps) {
  const { id, status, progress, halt } = job;
  const [isRaising, setRaising] = useState(false);
  const resume = useMutation(rpc.jobs.resume.mutationOptions());
  const left = useTimeLeft(job);
  if (status === 'completed') return null;
  const isCapped = halt?.cause === 'cap';
  const refusal = isResumable(status) && halt?.cause === 'rejected-setting' && remedyFor(halt.message) && halt;
  const waiting = isActive(status) && progress.waiting;
  return (
    <Card className="flex flex-col gap-2.5 p-4">
      <div className="flex items-center gap-2">
        <StatusBadge status={status} />
        <span className="min-w-0 flex-1 font-medium wrap-anywhere">{halt?.message ?? progress.stage}</span>
        {status === 'running' && (
          <Button size="sm" icon={Pause} onClick={() => api.jobs.pause({ id }).catch(showError)}>
            Pause
          </Button>
        )}
        {refusal && <RemedyButton model={refusal.model ?? job.model} error={refusal.message} onApplied={onRemedied} />}
        {isResumable(status) && (
          <Button
            size="sm"
            variant={refusal ? undefined : 'primary'}
            icon={Play}
            busy={resume.isPending}
            onClick={() => (isCapped ? setRaising(true) : resume.mutate({ id }))}
          >
            {isCapped ? 'Raise the cap…' : 'Resume'}
          </Button>
        )}
        {status !== 'cancelled' && (
          <Button size="sm" icon={X} onClick={() => api.jobs.cancel({ id }).catch(showError)}>
            Cancel
          </Button>
        )}
      </div>
      <ProgressBar label="Progress" value={progress.total > 0 ? progress.done / progress.total : null} />
      <div className="flex justify-between gap-4 text-xs text-muted tabular-nums">
        <span className={waiting ? 'text-warning' : undefined}>
          {waiting
            ? `${waiting.detail} Waiting until ${new Date(waiting.until).toLocaleTimeString()}, then ${progress.concurrency} at once.`
            : `${progress.done.toLocaleString('en')} of ${progress.total.toLocaleString('en')} planned so far${left ? `, ${left}` : ''}`}
        </span>
        <span className="shrink-0">{describeUsage(job)}</span>
      </div>
      {isRaising && <RaiseCapDialog job={job} onClose={() => setRaising(false)} />}
    </Card>
  );
}
