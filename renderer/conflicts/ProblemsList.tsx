import { BellOff, CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { type Entry, groupFindings } from '#shared/conflicts/entries.ts';
import type { Checking, Finding } from '#shared/conflicts/finding.ts';
import { plural } from '#shared/format.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { Button } from '../ui/Button.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { Loading, ProgressBar } from '../ui/Progress.tsx';
import { Tabs } from '../ui/Tabs.tsx';
import { Checkbox } from '../ui/Toggles.tsx';
import { useSettled } from '../ui/useSettled.ts';
import { AsYouWrite } from './AsYouWrite.tsx';
import { DeepCheck } from './DeepCheck.tsx';
import { DismissDialog } from './DismissDialog.tsx';
import { isIn } from './places.ts';
import { ProblemEntry } from './ProblemEntry.tsx';

const PAGE = 50;

type Scope = 'here' | 'workspace' | 'dismissed';

const canDismiss = ({ severity, dismissed }: Finding) => severity !== 'error' && dismissed === undefined;

interface ProblemsListProps {
  target: ObjectRef;
  text: string;
  /** The agents that the text is part of. */
  agents: string[];
  findings: Finding[] | undefined;
  checking?: Checking;
  error: Error | null;
  onOpen: (finding: Finding) => void;
}

const NOTHING: Record<Scope, string> = {
  here: 'No clash was found here.',
  workspace: 'No clash was found in this workspace.',
  dismissed: 'Nothing has been dismissed.',
};

export function ProblemsList({ target, text, agents, findings, checking, error, onOpen }: ProblemsListProps) {
  const [scope, setScope] = useState<Scope>('here');
  const [limit, setLimit] = useState(PAGE);
  const [selectedIds, setSelectedIds] = useState<ReadonlySet<string>>(new Set());
  const [dismissing, setDismissing] = useState<Finding[]>();
  // The moment that a keystroke takes is not worth a progress bar.
  const isLong = useSettled(checking !== undefined, 400) && checking !== undefined;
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
  const shown = groupFindings(lists[scope]);
  const dismissible = lists[scope].filter(canDismiss);
  const selected = dismissible.filter(({ id }) => selectedIds.has(id));
  const select = (changed: Finding[], isSelected: boolean) => {
    const ids = new Set(changed.map(({ id }) => id));
    setSelectedIds(isSelected ? selectedIds.union(ids) : selectedIds.difference(ids));
  };
  const isSelected = ({ findings: own }: Entry) =>
    own.every(canDismiss) ? own.every(({ id }) => selectedIds.has(id)) : undefined;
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
      actions={
        <>
          <AsYouWrite key={`${target.kind} ${target.id}`} target={target} text={text} />
          <DeepCheck agents={agents} />
        </>
      }
    >
      <ErrorNotice error={error} className="m-3" />
      {!findings && !error && <Loading label="Checking" />}
      {isLong && !error && (
        <div className="flex items-center gap-3 border-b px-3 py-2 text-xs text-muted">
          Checking…
          <ProgressBar label="Checking for conflicts" value={checking.done} className="flex-1" />
        </div>
      )}
      {findings && !error && !checking && shown.length === 0 && (
        <p className="m-auto flex items-center gap-2 p-4 text-muted">
          <CircleCheck className="text-success" />
          {NOTHING[scope]}
        </p>
      )}
      <ul aria-label="Problems" className="divide-y">
        {shown.slice(0, limit).map((entry, index) => (
          <ProblemEntry
            key={`${entry.findings[0].id}${index}`}
            entry={entry}
            isSelected={isSelected(entry)}
            onSelect={(isOn) => select(entry.findings, isOn)}
            onOpen={onOpen}
          />
        ))}
      </ul>
      {shown.length > limit && (
        <Button size="sm" className="m-3 self-center" onClick={() => setLimit(limit + PAGE)}>
          Show more
        </Button>
      )}
      {selected.length > 0 && (
        <div className="sticky bottom-0 mt-auto flex items-center justify-between gap-2 border-t bg-raised px-3 py-1.5">
          <Checkbox
            label={`Select all ${dismissible.length}`}
            checked={selected.length === dismissible.length}
            onChange={(isOn) => select(dismissible, isOn)}
          />
          <Button size="sm" icon={BellOff} onClick={() => setDismissing(selected)}>
            Dismiss {plural(selected.length, 'finding')}…
          </Button>
        </div>
      )}
      {dismissing && <DismissDialog findings={dismissing} onClose={() => setDismissing(undefined)} />}
    </Tabs>
  );
}
