import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { formatAge } from '#shared/format.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import { rpc } from '../client/api.ts';
import { Page, Section, ListButton } from '../ui/Layout.tsx';
import { ArrowList } from '../ui/ArrowList.tsx';
import { InputsForm } from './InputsForm.tsx';
import { RunView } from './RunView.tsx';
import { RunBadge, openRuns } from './RunBadge.tsx';

export function RunsTab({ workflow, run }: { workflow: Workflow; run?: string }) {
  const { data: runs = [] } = useQuery(rpc.workflows.runs.queryOptions({ input: { workflow: workflow.id } }));
  return (
    <div className="flex min-h-0 flex-1">
      <ArrowList
        selects
        role="group"
        aria-label="Runs"
        className="flex w-56 shrink-0 flex-col gap-0.5 overflow-y-auto border-r bg-surface p-1.5 *:shrink-0"
      >
        <ListButton selected={!run} onClick={() => openRuns(workflow.id)}>
          <Plus className="text-muted" /> New run
        </ListButton>
        {runs.map(({ id, title, status, job }) => (
          <ListButton key={id} selected={id === run} onClick={() => openRuns(workflow.id, id)}>
            <span className="flex min-w-0 flex-1 flex-col gap-1">
              <span className="truncate font-medium">{title}</span>
              <span className="flex items-center justify-between text-xs text-muted">
                <RunBadge status={status} /> {formatAge(job.startedAt)}
              </span>
            </span>
          </ListButton>
        ))}
      </ArrowList>
      {run ? (
        <RunView key={run} id={run} name={workflow.name} />
      ) : (
        <Page className="max-w-xl">
          <Section title="New run">
            <InputsForm hasOptions workflow={workflow} onStarted={(id) => openRuns(workflow.id, id)} />
          </Section>
        </Page>
      )}
    </div>
  );
}
