import { useMutation, useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useState } from 'react';
import type { JobOptions } from '#shared/evals/run.ts';
import { formatCost, plural } from '#shared/format.ts';
import type { Agent } from '#shared/workspace/agent.ts';
import { api, rpc } from '../../client/api.ts';
import { navigate } from '../../client/route.ts';
import { saveEverything } from '../../client/saving.ts';
import { Remedy } from '../../tools/trust/Remedy.tsx';
import { Button } from '../../ui/Button.tsx';
import { cn } from '../../ui/cn.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { showError } from '../../ui/toast.ts';
import { CapFields } from '../../jobs/CapFields.tsx';

function AgentEstimate({ agent }: { agent: Agent }) {
  const { data, error } = useQuery(
    rpc.evals.estimate.queryOptions({ input: { agent: agent.id, plan: 'quick' }, gcTime: 0 }),
  );
  const problem = error ?? data?.problems.find(({ severity }) => severity === 'error');
  const forecast = data?.forecast;
  return (
    <li className="flex gap-3 px-3 py-2">
      <span className="w-36 shrink-0 truncate font-medium">{agent.name}</span>
      <span className={cn('min-w-0 flex-1 wrap-anywhere', problem ? 'text-danger' : 'text-muted')}>
        {problem?.message ??
          (forecast
            ? `About ${plural(forecast.trials.expected, 'trial')} on ${forecast.model}, cost ${formatCost(forecast.cost)}`
            : 'Estimating…')}
      </span>
      {problem && <Remedy message={problem.message} />}
    </li>
  );
}

export function EvaluateUsersDialog({
  bundle,
  agents,
  onClose,
}: {
  bundle: string;
  agents: Agent[];
  onClose: () => void;
}) {
  const [cap, setCap] = useState<JobOptions['cap']>();
  const start = useMutation({
    mutationFn: () => saveEverything().then(() => api.evals.startForBundle({ bundle, cap })),
    onSuccess(started) {
      for (const { problem } of started) if (problem) showError(problem);
      // If none could start, the cap may be why, and it is changed here.
      if (started.some(({ id }) => id !== null)) navigate({ screen: 'canvas' });
    },
  });
  const footer = (
    <Button type="submit" variant="primary" icon={Play} busy={start.isPending}>
      Start all
    </Button>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Evaluate every agent that uses this bundle"
      description="Each gets a quick eval. Progress and verdicts show on their cards."
      onSubmit={() => start.mutate()}
      footer={footer}
    >
      <ul className="divide-y rounded-lg border">
        {agents.map((agent) => (
          <AgentEstimate key={agent.id} agent={agent} />
        ))}
      </ul>
      <div className="grid grid-cols-2 gap-x-3 gap-y-1.5">
        <CapFields cap={cap} onChange={setCap} />
        <p className="col-span-2 text-xs text-muted">
          {cap?.cost
            ? `A cap is for each agent, so together they spend at most ${formatCost(cap.cost * agents.length)}.`
            : 'A cap is for each agent.'}
        </p>
      </div>
    </Dialog>
  );
}
