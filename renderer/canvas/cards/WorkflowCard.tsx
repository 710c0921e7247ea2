import { use } from 'react';
import { useQuery } from '@tanstack/react-query';
import { Play, Pencil, CircleAlert, FlaskConical } from 'lucide-react';
import { plural } from '#shared/format.ts';
import { everyStep } from '#shared/workflows/steps.ts';
import type { Workflow } from '#shared/workflows/workflow.ts';
import { rpc } from '../../client/api.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { ProblemNote } from '../../workspace/ProblemNote.tsx';
import { RunBadge, openRuns } from '../../workflows/RunBadge.tsx';
import type { CardData } from '../graph.ts';
import { CardTitle } from './CardTitle.tsx';
import { keepFromCard } from './AgentCard.tsx';
import { openEditor } from '../actions.ts';
import { DetailContext } from '../detail.ts';
import { ObjectIcon } from './ObjectIcon.tsx';
import { subjectKey } from '#shared/evals/subject.ts';
import { navigate } from '../../client/route.ts';
import { VerdictBadge } from '../../evals/card/VerdictBadge.tsx';
import { WorkflowResults } from '../../evals/card/WorkflowResults.tsx';
import { FindingBadges } from '../FindingBadges.tsx';

export function WorkflowCard({ workflow, target, problems, findings }: CardData & { workflow: Workflow }) {
  const isNear = use(DetailContext) === 'full';
  const { id, name, produces, steps } = workflow;
  const { data: runs = [] } = useQuery(rpc.workflows.runs.queryOptions({ input: { workflow: id } }));
  const run = runs.find(({ status }) => status === 'waiting') ?? runs[0];
  return (
    <>
      {/* It goes on setting the card's height, so that zooming moves no card. */}
      <div
        className={isNear ? undefined : 'invisible'}
        onClick={keepFromCard}
        onDoubleClick={keepFromCard}
        onKeyDown={keepFromCard}
      >
        <div className="flex flex-col gap-2.5 p-3">
          <div className="flex items-center gap-2.5">
            <ObjectIcon workflow={workflow} />
            <div className="min-w-0 flex-1">
              <CardTitle>{name}</CardTitle>
              <p className="truncate text-xs text-muted">
                {[plural(everyStep(steps).length, 'step'), produces].filter(Boolean).join(' · ')}
              </p>
            </div>
          </div>
          <div className="flex gap-1.5 empty:hidden">
            <FindingBadges findings={findings} form="words" />
          </div>
          {problems[0] && <ProblemNote problem={problems[0]} more={problems.length - 1} />}
        </div>
        <WorkflowResults subject={subjectKey(target)} />
        <div className="flex items-center gap-1.5 rounded-b-[11px] border-t bg-sunken/60 px-3 py-2">
          <Button size="sm" icon={Play} className="nodrag" aria-label={`Run ${name}`} onClick={() => openRuns(id)}>
            Run
          </Button>
          <IconButton
            size="sm"
            icon={Pencil}
            className="nodrag"
            label={`Edit ${name}`}
            onClick={() => openEditor(target)}
          />
          <IconButton
            size="sm"
            icon={FlaskConical}
            className="nodrag"
            label={`Run evals of ${name}`}
            onClick={() => navigate({ screen: 'evals', agent: subjectKey(target), start: true })}
          />
          {run && (
            <button type="button" className="nodrag ml-auto flex rounded-md" onClick={() => openRuns(id, run.id)}>
              <RunBadge status={run.status} />
            </button>
          )}
        </div>
      </div>
      {!isNear && (
        <div className="ordinary-size flex flex-col items-start justify-center gap-0.5 overflow-hidden px-2">
          <CardTitle className="max-w-full text-2xs leading-4">{name}</CardTitle>
          {problems.length > 0 ? (
            <Badge tone="danger" icon={CircleAlert}>
              {problems.length}
            </Badge>
          ) : run?.status === 'waiting' ? (
            <RunBadge status="waiting" />
          ) : (
            <div className="flex gap-1 empty:hidden">
              <VerdictBadge agentId={subjectKey(target)} />
              <FindingBadges findings={findings} form="worst" />
            </div>
          )}
        </div>
      )}
    </>
  );
}
