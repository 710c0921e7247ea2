import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { describeMissing } from '#shared/evals/harms.ts';
import type { SuiteResult } from '#shared/evals/measurements.ts';
import type { EvalRun } from '#shared/evals/run.ts';
import type { Job } from '#shared/jobs/job.ts';
import { rpc } from '../../client/api.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { ReviewTab } from '../review/ReviewTab.tsx';

/** The trials of a comparison or a recheck that have no result yet, and the ways to give them one. */
export function MissingResults({ job, suites }: { job: Job & Pick<EvalRun, 'names'>; suites: SuiteResult[] }) {
  const [isReviewing, setReviewing] = useState(false);
  const retry = useMutation(rpc.evals.retryErrors.mutationOptions());
  const total = (count: 'errors' | 'unscored' | 'unsure') => suites.reduce((sum, suite) => sum + suite[count], 0);
  const [errors, unscored, unsure] = [total('errors'), total('unscored'), total('unsure')];
  const actions = (
    <div className="flex gap-2">
      {errors + unscored > 0 && (
        <Button size="sm" busy={retry.isPending} onClick={() => retry.mutate({ id: job.id })}>
          Retry errors
        </Button>
      )}
      {unsure > 0 && (
        <Button size="sm" onClick={() => setReviewing(true)}>
          Review…
        </Button>
      )}
    </div>
  );
  return (
    <>
      {job.status === 'completed' && errors + unscored + unsure > 0 && (
        <Notice
          tone="warning"
          title={`${describeMissing({ errors, unscored, unsure })} could change these scores`}
          action={actions}
        >
          {suites.find(({ problem }) => problem)?.problem}
        </Notice>
      )}
      {isReviewing && (
        <Dialog open size="lg" title="Review" onOpenChange={() => setReviewing(false)}>
          <div className="flex h-[60vh] flex-col">
            <ReviewTab run={{ ...job, source: 'history' }} />
          </div>
        </Dialog>
      )}
    </>
  );
}
