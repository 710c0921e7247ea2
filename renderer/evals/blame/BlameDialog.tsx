import { useQuery } from '@tanstack/react-query';
import { useRef } from 'react';
import type { EvalRun } from '#shared/evals/run.ts';
import type { Cap } from '#shared/jobs/job.ts';
import { api, queryClient, rpc } from '../../client/api.ts';
import { nameOf } from '../figures/words.ts';
import { SpendDialog } from '../run/SpendDialog.tsx';

interface Props {
  run: EvalRun;
  bundle: string;
  suite: string;
  onClose: (hasStarted: boolean) => void;
}

export function BlameDialog({ run, bundle, suite, onClose }: Props) {
  const request = { agent: run.agent, run: run.id, bundle, suite };
  const estimate = useQuery(rpc.evals.estimateBlame.queryOptions({ input: request, gcTime: 0 }));
  const hasStarted = useRef(false);
  const start = async (cap: Cap | undefined) => {
    await api.evals.startBlame({ ...request, cap });
    await queryClient.invalidateQueries({ queryKey: rpc.evals.blames.key() });
    hasStarted.current = true;
  };
  return (
    <SpendDialog
      agent={run.agent}
      title="Find the cause"
      description={`Parts of ${nameOf(run, bundle)} are left out in turn, until the one that harms ${nameOf(run, suite)} is found.`}
      action="Start"
      estimate={estimate}
      onStart={start}
      onClose={() => onClose(hasStarted.current)}
    />
  );
}
