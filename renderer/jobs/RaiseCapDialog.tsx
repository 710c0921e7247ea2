import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { formatCost, plural } from '#shared/format.ts';
import type { Cap, Job } from '#shared/jobs/job.ts';
import { rpc } from '../client/api.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { CapFields } from './CapFields.tsx';

export function RaiseCapDialog({ job, onClose }: { job: Job; onClose: () => void }) {
  const { id, charged, progress } = job;
  const [cap, setCap] = useState<Cap>({
    cost: job.cap?.cost && job.cap.cost * 2,
    tokens: job.cap?.tokens && job.cap.tokens * 2,
  });
  const isLifted = cap.cost === undefined && cap.tokens === undefined;
  const resume = useMutation(rpc.jobs.resume.mutationOptions({ onSuccess: onClose, meta: { inlineError: true } }));
  const spent = [job.cap?.cost && formatCost(charged.cost), plural(charged.tokens, 'token')]
    .filter(Boolean)
    .join(' and ');
  return (
    <Dialog
      open
      size="sm"
      onOpenChange={onClose}
      title="Raise the cap"
      description={`So far ${spent} went to ${progress.done} of the ${progress.total} planned. The new cap includes that.`}
      onSubmit={() => resume.mutate({ id, cap: isLifted ? null : cap })}
      footer={
        <Button type="submit" variant="primary" icon={Play} busy={resume.isPending}>
          {isLifted ? 'Resume with no cap' : 'Resume'}
        </Button>
      }
    >
      <div className="grid grid-cols-2 gap-3">
        <CapFields cap={cap} onChange={setCap} emptyMeans="none" />
      </div>
      <ErrorNotice error={resume.error} />
    </Dialog>
  );
}
