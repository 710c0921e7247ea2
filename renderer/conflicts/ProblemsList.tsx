import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import type { Finding } from '#shared/conflicts/finding.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { api } from '../client/api.ts';
import { Badge } from '../ui/Badge.tsx';
import { BundleChip } from '../ui/BundleChip.tsx';
import { Button } from '../ui/Button.tsx';
import { cn } from '../ui/cn.ts';
import { ListButton } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Loading } from '../ui/Progress.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { showError } from '../ui/toast.ts';
import { toneText } from '../ui/tone.ts';
import { useWorkspace } from '../workspace/useWorkspace.ts';
import { DeepCheck } from './DeepCheck.tsx';
import { describePlace, goToPlace, isIn, SEVERITY_LOOK, SOURCE_LABELS } from './places.ts';

const PAGE = 50;
const QUOTE_CHARACTERS = 300;

type Scope = 'here' | 'workspace' | 'dismissed';

function Row({ finding, onOpen }: { finding: Finding; onOpen: () => void }) {
  const workspace = useWorkspace();
  const { icon: Icon, tone, label } = SEVERITY_LOOK[finding.severity];
  const source = SOURCE_LABELS[finding.source];
  return (
    <li className="flex gap-2 px-3 py-2">
      <Icon role="img" aria-label={label} className={cn('mt-0.5', toneText[tone])} />
      <div className="min-w-0 flex-1">
        <p className="wrap-anywhere">
          {finding.message} {source && <Badge tone="accent">{source}</Badge>}
        </p>
        {finding.places.map((place, index) => (
          <ListButton
            key={index}
            className="-ml-1 px-1 py-0.5 text-xs text-muted"
            onClick={() => goToPlace(finding, place)}
          >
            <BundleChip id={place.origin} className="max-w-1/2 shrink-0 font-medium">
              {describePlace(workspace, place).name}
            </BundleChip>
            <span className="truncate">{place.text.slice(0, QUOTE_CHARACTERS)}</span>
          </ListButton>
        ))}
        {finding.dismissed !== undefined && <p className="text-xs text-muted">Dismissed: “{finding.dismissed}”</p>}
      </div>
      {finding.dismissed !== undefined ? (
        <Button size="sm" onClick={() => api.conflicts.restore({ id: finding.id }).catch(showError)}>
          Restore
        </Button>
      ) : (
        finding.severity !== 'error' && (
          <Button size="sm" onClick={onOpen}>
            Resolve…
          </Button>
        )
      )}
    </li>
  );
}

interface ProblemsListProps {
  target: ObjectRef;
  /** The agents that the text is part of. */
  agents: string[];
  findings: Finding[] | undefined;
  error: Error | null;
  onOpen: (finding: Finding) => void;
}

const NOTHING: Record<Scope, string> = {
  here: 'The rules find no clash here.',
  workspace: 'The rules find no clash in this workspace.',
  dismissed: 'Nothing has been dismissed.',
};

export function ProblemsList({ target, agents, findings, error, onOpen }: ProblemsListProps) {
  const [scope, setScope] = useState<Scope>('here');
  const [limit, setLimit] = useState(PAGE);
  const open = findings?.filter(({ dismissed }) => dismissed === undefined) ?? [];
  const lists: Record<Scope, Finding[]> = {
    here: open.filter(
      (finding) =>
        (target.kind === 'agent' && finding.agents.includes(target.id)) ||
        finding.places.some((place) => isIn(place, target)),
    ),
    workspace: open,
    dismissed: findings?.filter(({ dismissed }) => dismissed !== undefined) ?? [],
  };
  const shown = lists[scope];
  const tabs = [
    { value: 'here', label: 'Problems', count: lists.here.length },
    { value: 'workspace', label: 'Whole workspace', count: open.length },
    { value: 'dismissed', label: 'Dismissed', count: lists.dismissed.length },
  ] as const;
  return (
    <Tabs
      label="Findings"
      className="bg-surface"
      value={scope}
      onChange={setScope}
      tabs={tabs}
      actions={<DeepCheck agents={agents} />}
    >
      <ErrorNotice error={error} className="m-3" />
      {!findings && !error && <Loading label="Checking" />}
      {findings && !error && shown.length === 0 && (
        <p className="m-auto flex items-center gap-2 p-4 text-muted">
          <CircleCheck className="text-success" />
          {NOTHING[scope]}
        </p>
      )}
      <ul aria-label="Problems" className="divide-y">
        {shown.slice(0, limit).map((finding, index) => (
          <Row key={`${finding.id}${index}`} finding={finding} onOpen={() => onOpen(finding)} />
        ))}
      </ul>
      {shown.length > limit && (
        <Button size="sm" className="m-3 self-center" onClick={() => setLimit(limit + PAGE)}>
          Show more
        </Button>
      )}
    </Tabs>
  );
}
