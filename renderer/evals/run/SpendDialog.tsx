import { useMutation, type UseQueryResult } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Estimate } from '#shared/evals/run.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { saveEverything } from '../../client/saving.ts';
import { CapFields } from '../../jobs/CapFields.tsx';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { ErrorNotice } from '../../ui/Notice.tsx';
import { canStart, Forecast } from './Forecast.tsx';

interface Props {
  agent: string;
  title: string;
  description: string;
  action: string;
  estimate: UseQueryResult<Estimate>;
  onStart: (cap: Cap | undefined) => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

/** What a job will take and a cap for it, before anything is spent. */
export function SpendDialog({ agent, title, description, action, estimate, onStart, onClose, children }: Props) {
  const [cap, setCap] = useState<Cap>();
  const start = useMutation({
    mutationFn: () => saveEverything().then(() => onStart(cap)),
    onSuccess: onClose,
    meta: { inlineError: true },
  });
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={description}
      onSubmit={() => start.mutate()}
      footer={
        <Button type="submit" variant="primary" icon={Play} disabled={!canStart(estimate)} busy={start.isPending}>
          {action}
        </Button>
      }
    >
      {children}
      <Forecast agent={agent} estimate={estimate} />
      <div className="grid grid-cols-2 gap-3">
        <CapFields cap={cap} onChange={setCap} />
      </div>
      <ErrorNotice error={start.error} />
    </Dialog>
  );
}
