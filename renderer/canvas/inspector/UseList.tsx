import { ArrowDown, ArrowUp, ChevronRight, GripVertical, X } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import type { Finding } from '#shared/conflicts/finding.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { BundleUse } from '#shared/workspace/uses.ts';
import { Badge } from '../../ui/Badge.tsx';
import { BundleChip } from '../../ui/BundleChip.tsx';
import { Button, IconButton } from '../../ui/Button.tsx';
import { cn } from '../../ui/cn.ts';
import { moved } from '../../ui/moved.ts';
import { Switch } from '../../ui/Toggles.tsx';
import { setField } from '../../workspace/drafts.ts';
import { useField } from '../../workspace/useField.ts';
import { toggleBundle, useSwitchedOff } from '../../workspace/useSwitchedOff.ts';
import { nameOf, useWorkspace } from '../../workspace/useWorkspace.ts';
import { disconnect, select } from '../actions.ts';
import { FindingBadges } from '../FindingBadges.tsx';
import { FindingList } from './FindingList.tsx';
import { UseSettings } from './UseSettings.tsx';

const bringIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

export interface UseListProps {
  target: ObjectRef;
  openBundle?: string;
  findings: Finding[];
}

/** An agent's bundles. Opening a row selects its edge, so the canvas and the keys act on it too. */
export function UseList({ target, openBundle, findings }: UseListProps) {
  const workspace = useWorkspace();
  const [uses, setUses] = useField(target, 'bundles');
  const off = useSwitchedOff(target.id);
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  if (uses.length === 0)
    return <p className="text-xs text-muted">None yet. Add one here, or drag one onto the card.</p>;

  const move = (from: number, to: number) => {
    if (!uses[from] || !uses[to] || from === to) return;
    setField(target, 'bundles', moved(uses, from, to), `Reorder bundles of ${nameOf(workspace, target)}`);
  };
  const moveByKey = (event: KeyboardEvent, from: number) => {
    const step = event.altKey && { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    move(from, from + step);
  };

  const row = (use: BundleUse, index: number) => {
    const id = use.use;
    const bundle = workspace.bundles.find((candidate) => candidate.id === id);
    const name = bundle?.name ?? id;
    const isOpen = openBundle === id;
    const own = findings.filter(({ places }) => places.some(({ origin }) => origin === id));
    const values = Object.values(use.with ?? {}).map(String);
    return (
      <li
        key={uses.findIndex((other) => other.use === id) === index ? id : `${id}/${index}`}
        className={cn(
          'rounded-lg border border-transparent',
          isOpen && 'border-line bg-sunken',
          drag?.from === index && 'opacity-40',
          drag?.to === index && drag.from > index && 'rounded-t-none border-t-accent',
          drag?.to === index && drag.from < index && 'rounded-b-none border-b-accent',
        )}
        onDragOver={(event) => {
          event.preventDefault();
          if (drag && drag.to !== index) setDrag({ ...drag, to: index });
        }}
        onDrop={() => drag && move(drag.from, index)}
      >
        <div
          draggable
          className={cn('flex items-center gap-1 rounded-lg pr-2', !isOpen && 'hover:bg-hover')}
          onDragStart={() => setDrag({ from: index, to: index })}
          onDragEnd={() => setDrag(undefined)}
        >
          <GripVertical className="ml-0.5 size-3.5! cursor-grab text-faint" />
          <button
            type="button"
            aria-expanded={isOpen}
            aria-keyshortcuts="Alt+ArrowUp Alt+ArrowDown"
            className="flex h-8 min-w-0 flex-1 items-center gap-1.5 rounded text-left"
            onClick={() => select(target, isOpen ? undefined : id)}
            onKeyDown={(event) => moveByKey(event, index)}
          >
            <BundleChip id={id} className={cn(off.includes(id) && 'text-faint line-through')}>
              {name}
            </BundleChip>
            <span className="min-w-0 flex-1 basis-0 truncate text-xs text-faint">
              {[...values, ...(use.load === 'on-demand' ? ['on demand'] : [])].join(' · ')}
            </span>
            {!bundle && <Badge tone="danger">Missing</Badge>}
            <FindingBadges findings={own} form="worst" />
            <ChevronRight className={cn('size-3.5! text-faint', isOpen && 'rotate-90')} />
          </button>
          <span title="Switch off for a quick try. It is not saved." className="flex">
            <Switch
              label={`Use ${name} in new threads`}
              hideLabel
              checked={!off.includes(id)}
              onChange={() => toggleBundle(id, [target.id])}
            />
          </span>
        </div>
        {isOpen && (
          <div ref={bringIntoView} className="flex scroll-mt-12 flex-col gap-3 px-3 pt-1.5 pb-2">
            {bundle && <UseSettings bundle={bundle} use={use} onChange={(next) => setUses(uses.with(index, next))} />}
            <FindingList findings={own} />
            <div className="-mx-1.5 flex items-center">
              <IconButton
                size="sm"
                icon={ArrowUp}
                label="Move up"
                shortcut="Alt+ArrowUp"
                disabled={index === 0}
                onClick={() => move(index, index - 1)}
              />
              <IconButton
                size="sm"
                icon={ArrowDown}
                label="Move down"
                shortcut="Alt+ArrowDown"
                disabled={index === uses.length - 1}
                onClick={() => move(index, index + 1)}
              />
              <Button
                size="sm"
                variant="ghost"
                icon={X}
                className="ml-auto"
                onClick={() => disconnect({ agent: target.id, bundle: id })}
              >
                Remove from agent
              </Button>
            </div>
          </div>
        )}
      </li>
    );
  };
  return (
    <ol aria-label="Bundles in order" className="-mx-2 flex flex-col">
      {uses.map(row)}
    </ol>
  );
}
