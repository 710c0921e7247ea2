import { skipToken, useQuery } from '@tanstack/react-query';
import { Bot, FlaskConical, Play } from 'lucide-react';
import type { EvalRun } from '#shared/evals/run.ts';
import { type EvalSubject, evalSubjects } from '#shared/evals/subjects.ts';
import { rpc } from '../client/api.ts';
import { type EvalsTab, navigate, type RouteOf } from '../client/route.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Loading } from '../ui/Progress.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { CellView } from './cell/CellView.tsx';
import { CompareTab } from './compare/CompareTab.tsx';
import { ContextTab } from './ContextTab.tsx';
import { EvalsHeader } from './EvalsHeader.tsx';
import { HistoryTab } from './HistoryTab.tsx';
import { ReleasesTab } from './releases/ReleasesTab.tsx';
import { Results } from './results/Results.tsx';
import { ReviewTab } from './review/ReviewTab.tsx';
import { StartDialog } from './run/StartDialog.tsx';
import { FailuresTab } from './failures/FailuresTab.tsx';
import { FixesTab } from './fixes/FixesTab.tsx';

type EvalsRoute = RouteOf<'evals'>;

function RunTab({ tab, run, route }: { tab: EvalsTab; run: EvalRun; route: EvalsRoute }) {
  if (tab === 'failures') return <FailuresTab run={run} />;
  if (tab === 'review') return <ReviewTab run={run} />;
  if (tab === 'context') return <ContextTab run={run} />;
  if (tab === 'history') return <HistoryTab run={run} />;
  return route.cell ? (
    <CellView key={JSON.stringify([route.cell.suite, route.cell.removed])} run={run} cell={route.cell} />
  ) : (
    <Results run={run} />
  );
}

function AgentEvals({ agent, route }: { agent: EvalSubject; route: EvalsRoute }) {
  const cards = useQuery(rpc.evals.cards.queryOptions());
  const id = route.run ?? cards.data?.[agent.id]?.id;
  const { data: run, error } = useQuery(rpc.evals.run.queryOptions({ input: id ? { id } : skipToken }));
  const searchable = useWorkspace().agents.find((each) => each.id === agent.id);
  const { tab: wanted = 'results' } = route;
  const tab = wanted === 'fixes' && !searchable ? 'results' : wanted;
  const here = { ...route, agent: agent.id };
  const hasUnsure = id !== undefined && run?.source === 'history' && run.suites.some(({ unsure }) => unsure > 0);
  const queue = useQuery(rpc.evals.review.queryOptions({ input: hasUnsure ? { run: id } : skipToken }));

  function content() {
    if (tab === 'fixes' && searchable) return <FixesTab agent={searchable} run={run} route={here} />;
    if (tab === 'compare') return <CompareTab agent={agent} />;
    if (tab === 'releases') return <ReleasesTab agent={agent} />;
    if (run) return <RunTab tab={tab} run={run} route={route} />;
    if (error ?? cards.error) return <ErrorNotice error={error ?? cards.error} className="m-6" />;
    if (id || cards.isPending) return <Loading />;
    const start = (
      <Button variant="primary" icon={Play} onClick={() => navigate({ ...here, start: 'quick' })}>
        Run the first eval
      </Button>
    );
    return (
      <EmptyState icon={FlaskConical} title={`${agent.name} has not been evaluated yet`} action={start}>
        An eval runs every suite on the whole config and with each bundle left out, to show which bundle harms which.
      </EmptyState>
    );
  }

  return (
    <>
      <EvalsHeader agent={agent} run={run} route={here} />
      <Tabs<EvalsTab>
        label="Views"
        value={tab}
        onChange={(next) => navigate({ ...here, tab: next, cell: undefined })}
        tabs={[
          { value: 'results', label: 'Results' },
          { value: 'failures', label: 'Failures' },
          ...(searchable ? [{ value: 'fixes', label: 'Fixes' } as const] : []),
          { value: 'review', label: 'Review', count: queue.data?.open },
          { value: 'context', label: 'Context cost' },
          { value: 'history', label: 'History' },
          { value: 'compare', label: 'Compare' },
          { value: 'releases', label: 'Releases' },
        ]}
      >
        {content()}
      </Tabs>
      {route.start && (
        <StartDialog
          agent={agent}
          plan={route.start === true ? 'quick' : route.start}
          onClose={() => navigate({ ...here, start: undefined }, { replace: true })}
        />
      )}
    </>
  );
}

export function EvalsScreen({ route }: { route: EvalsRoute }) {
  const agents = evalSubjects(useWorkspace());
  const cards = useQuery(rpc.evals.cards.queryOptions());
  const startedAt = ({ id }: EvalSubject) => cards.data?.[id]?.startedAt ?? 0;
  const agent =
    agents.find(({ id }) => id === route.agent) ?? agents.toSorted((a, b) => startedAt(b) - startedAt(a))[0];
  if (agent) return <AgentEvals key={agent.id} agent={agent} route={route} />;
  return (
    <EmptyState
      icon={Bot}
      title="There is no agent to evaluate"
      action={
        <Button variant="primary" onClick={() => navigate({ screen: 'canvas' })}>
          Go to the canvas
        </Button>
      }
    >
      Put an agent together first.
    </EmptyState>
  );
}
