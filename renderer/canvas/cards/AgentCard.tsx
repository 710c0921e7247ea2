import { FlaskConical, Play, PowerOff } from 'lucide-react';
import type { KeyboardEvent, MouseEvent } from 'react';
import { plural } from '#shared/format.ts';
import { type Agent, DEFAULT_MODEL, DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import { CheckingNote } from '../../conflicts/CheckingNote.tsx';
import { AgentResults } from '../../evals/card/AgentResults.tsx';
import { VerdictBadge } from '../../evals/card/VerdictBadge.tsx';
import { useModelsOverview } from '../../models/useModels.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';
import { ProblemNote } from '../../workspace/ProblemNote.tsx';
import { useSwitchedOff } from '../../workspace/useSwitchedOff.ts';
import { FindingBadges } from '../FindingBadges.tsx';
import { runEvals, testAgent } from '../actions.ts';
import type { CardData } from '../graph.ts';
import { CardTitle } from './CardTitle.tsx';
import { ContextBar } from './ContextBar.tsx';
import { ObjectIcon } from './ObjectIcon.tsx';

const BRIEF_ROWS = 3;

const shortName = (ref: string) => (ref === DRY_RUN_MODEL ? 'Dry run' : ref.replace(/^[^/]+\//, ''));

function ModelName({ model }: { model: string }) {
  const chosen = useModelsOverview().data?.defaultModel;
  if (model !== DEFAULT_MODEL) return shortName(model);
  return chosen ? `${shortName(chosen)} (default)` : 'Default model';
}

/** A click on a control must not also select the card, which would bring the canvas back. */
export function keepFromCard(event: MouseEvent | KeyboardEvent): void {
  const isOnControl = event.target instanceof Element && event.target.closest('button, a, [role=dialog], [role=menu]');
  if (isOnControl && (!('key' in event) || event.key === 'Enter' || event.key === ' ')) event.stopPropagation();
}

export function AgentCard({ agent, problems, findings, isBrief }: CardData & { agent: Agent }) {
  const off = useSwitchedOff(agent.id);
  return (
    <div onClick={keepFromCard} onDoubleClick={keepFromCard} onKeyDown={keepFromCard}>
      <div className="flex flex-col gap-3 p-4 pb-3.5">
        <div className="flex items-center gap-2.5">
          <ObjectIcon agent={agent} />
          <div className="min-w-0 flex-1">
            <CardTitle className="-mt-1.5 -mb-0.5 text-[max(15px,12px*var(--enlargement))] leading-7">
              {agent.name}
            </CardTitle>
            <p className="truncate text-xs leading-4 text-muted">
              <ModelName model={agent.model} />
              {agent.reasoning && ` · reasoning ${agent.reasoning}`}
            </p>
          </div>
          <div className="flex h-0 items-center [zoom:var(--enlargement)]">
            <VerdictBadge agentId={agent.id} />
          </div>
        </div>
        <ContextBar agent={agent} off={off} />
        {problems[0] && <ProblemNote problem={problems[0]} more={problems.length - 1} />}
      </div>
      <ErrorBoundary>
        <AgentResults agentId={agent.id} mostRows={isBrief ? BRIEF_ROWS : undefined} />
      </ErrorBoundary>
      <div className="flex items-center gap-1.5 rounded-b-[11px] border-t bg-sunken/60 px-4 py-2.5">
        <Button size="sm" icon={Play} className="nodrag" onClick={() => testAgent(agent.id)}>
          Test
        </Button>
        <Button size="sm" icon={FlaskConical} className="nodrag" onClick={() => runEvals(agent.id)}>
          Run evals
        </Button>
        <div className="flex min-w-0 flex-1 flex-wrap justify-end gap-1">
          {off.length > 0 && <Badge icon={PowerOff}>{plural(off.length, 'bundle')} off</Badge>}
          <CheckingNote target={{ kind: 'agent', id: agent.id }} />
          <FindingBadges findings={findings} form="words" />
        </div>
      </div>
    </div>
  );
}
