import { useMutation, useQuery } from '@tanstack/react-query';
import { Sparkles, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { DeepEstimate, DeepStatus } from '#shared/conflicts/deep-check.ts';
import { formatAge, formatCost, formatCount, plural } from '#shared/format.ts';
import { type Cap, isActive } from '#shared/jobs/job.ts';
import { DEFAULT_MODEL } from '#shared/workspace/agent.ts';
import { api, rpc } from '../client/api.ts';
import { useCommands } from '../client/commands.ts';
import { saveEverything } from '../client/saving.ts';
import { CapFields } from '../jobs/CapFields.tsx';
import { JobBar } from '../jobs/JobBar.tsx';
import { ModelPicker } from '../models/ModelPicker.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Field } from '../ui/Field.tsx';
import { ErrorNotice, Notice } from '../ui/Notice.tsx';
import { Spinner } from '../ui/Progress.tsx';
import { nameOf, useWorkspace } from '../workspace/useWorkspace.ts';

function describeStatus(status: DeepStatus): string {
  switch (status.state) {
    case 'unchecked':
      return 'Not checked yet';
    case 'running':
      return 'Being checked';
    case 'failed':
      return 'Not finished';
    default:
      return `${plural(status.found, 'conflict')} in the opinion of ${status.model}, ${formatAge(status.checkedAt)}${status.state === 'stale' ? '. The text has changed since.' : ''}`;
  }
}

function describeEstimate({ calls, inputTokens, cost }: DeepEstimate): string {
  if (calls === 0) return 'This model has checked this very text, so there is nothing to pay for.';
  const price =
    cost === null
      ? 'The cost is unknown, because this model has no known price.'
      : `It will cost about ${formatCost(cost)}.`;
  return `${plural(calls, 'call')} with about ${formatCount(inputTokens)} tokens, and one small call for each suspect. ${price}`;
}

function DeepDialog({ agents, statuses, onClose }: { agents: string[]; statuses: DeepStatus[]; onClose: () => void }) {
  const workspace = useWorkspace();
  const [model, setModel] = useState(workspace.agents.find(({ id }) => id === agents[0])?.model ?? DEFAULT_MODEL);
  const estimate = useQuery(rpc.conflicts.deepEstimate.queryOptions({ input: { agents, model }, gcTime: 0 }));
  const [cap, setCap] = useState<Cap>();
  const [job] = statuses.flatMap((status) => ('job' in status ? status.job : []));
  const start = useMutation({
    mutationFn: () => saveEverything().then(() => api.conflicts.deepStart({ agents, model, cap })),
    meta: { inlineError: true },
  });
  const footer = (
    <Button
      variant="primary"
      icon={Sparkles}
      disabled={!estimate.data || estimate.isError || (job && isActive(job.status))}
      busy={start.isPending}
      onClick={() => start.mutate()}
    >
      Check
    </Button>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Deep check"
      description="A model reads each composed prompt for clashes that are paraphrased or implied. What it finds is its opinion."
      footer={footer}
    >
      <div className="grid grid-cols-[2fr_1fr_1fr] gap-3">
        <Field label="Model">
          <ModelPicker value={model} onChange={setModel} />
        </Field>
        <CapFields cap={cap} onChange={setCap} />
      </div>
      <ul className="divide-y rounded-lg border">
        {statuses.map((status) => (
          <li key={status.agent} className="flex gap-3 px-3 py-2">
            <span className="w-32 shrink-0 truncate font-medium">
              {nameOf(workspace, { kind: 'agent', id: status.agent })}
            </span>
            <span className={status.state === 'failed' ? 'wrap-anywhere text-danger' : 'text-muted'}>
              {describeStatus(status)}
            </span>
          </li>
        ))}
      </ul>
      {job ? <JobBar job={job} /> : estimate.data && <Notice>{describeEstimate(estimate.data)}</Notice>}
      <ErrorNotice error={estimate.error ?? start.error} />
    </Dialog>
  );
}

export function DeepCheck({ agents }: { agents: string[] }) {
  const [open, setOpen] = useState(false);
  const statuses =
    useQuery(rpc.conflicts.deepStatus.queryOptions()).data?.filter(({ agent }) => agents.includes(agent)) ?? [];
  const has = (state: DeepStatus['state']) => statuses.some((status) => status.state === state);
  const disabled = agents.length === 0;
  useCommands([
    {
      id: 'deep-check',
      title: 'Deep check with a model…',
      group: 'Editor',
      icon: Sparkles,
      disabled,
      run: () => setOpen(true),
    },
  ]);
  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        disabled={disabled}
        className={has('failed') ? 'text-danger' : undefined}
        onClick={() => setOpen(true)}
      >
        {has('running') ? <Spinner /> : has('failed') ? <TriangleAlert /> : <Sparkles />}
        {has('failed') ? 'Deep check stopped' : 'Deep check…'}
      </Button>
      {open && <DeepDialog agents={agents} statuses={statuses} onClose={() => setOpen(false)} />}
    </>
  );
}
