import { useQueries } from '@tanstack/react-query';
import { Command as Cmdk } from 'cmdk';
import { PackagePlus } from 'lucide-react';
import { useState } from 'react';
import type { Finding } from '#shared/conflicts/finding.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { findObject } from '#shared/workspace/object-kinds.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import { rpc } from '../client/api.ts';
import { cn } from '../ui/cn.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { controlClass } from '../ui/Input.tsx';
import { menuItemClass } from '../ui/Menu.tsx';
import { openDialog } from '../workspace/dialogs.ts';
import { nameOf, useWorkspace } from '../workspace/useWorkspace.ts';
import { connect } from './actions.ts';
import { ObjectIcon } from './cards/ObjectIcon.tsx';
import { FindingBadges } from './FindingBadges.tsx';
import { type Link, searchCards } from './graph.ts';

/** Each row costs a conflict check, and nobody reads further without searching. */
const MAX_ROWS = 30;

function candidates(workspace: Workspace, target: ObjectRef, search: string): { other: ObjectRef; link: Link }[] {
  return searchCards(workspace, search).flatMap((other) => {
    if (other.kind === target.kind || !findObject(workspace, other)) return [];
    const link =
      other.kind === 'bundle' ? { agent: target.id, bundle: other.id } : { agent: other.id, bundle: target.id };
    const isLinked = workspace.agents
      .find(({ id }) => id === link.agent)
      ?.bundles.some(({ use }) => use === link.bundle);
    return isLinked ? [] : [{ other, link }];
  });
}

function Choice({ other, brings, onSelect }: { other: ObjectRef; brings?: Finding[] | null; onSelect: () => void }) {
  const workspace = useWorkspace();
  const bundle = workspace.bundles.find(({ id }) => other.kind === 'bundle' && id === other.id);
  const agent = workspace.agents.find(({ id }) => other.kind === 'agent' && id === other.id);
  const worst = brings?.find(({ severity }) => severity !== 'warning') ?? brings?.[0];
  return (
    <Cmdk.Item
      value={objectKey(other)}
      onSelect={onSelect}
      className={cn(menuItemClass, 'group flex-wrap gap-x-2.5 gap-y-1.5 py-2')}
    >
      <ObjectIcon agent={agent} bundle={bundle} />
      <span className="min-w-0 flex-1 basis-0">
        <span className="block truncate font-medium">{nameOf(workspace, other)}</span>
        <span className="block truncate text-xs text-muted">{bundle?.summary ?? bundle?.owner}</span>
      </span>
      {brings && worst ? (
        <FindingBadges findings={brings} form="words" />
      ) : (
        <span className="text-xs text-muted">
          {brings ? 'No conflicts found' : brings === null ? 'Not checked' : 'Checking…'}
        </span>
      )}
      {worst && (
        <span className="w-full pl-10.5 text-xs text-muted">
          <span className="block text-ink">{worst.message}</span>
          {worst.places.map(({ text }, index) => (
            <q key={index} className="mt-1 block truncate border-l-2 pl-2">
              {text}
            </q>
          ))}
        </span>
      )}
    </Cmdk.Item>
  );
}

/** Chooses a bundle for an agent, or an agent for a bundle, showing beforehand what each choice would clash with. */
export function ConnectDialog({ target, onClose }: { target: ObjectRef; onClose: () => void }) {
  const workspace = useWorkspace();
  const [search, setSearch] = useState('');
  const all = candidates(workspace, target, search);
  const rows = all.slice(0, MAX_ROWS);
  const previews = useQueries({
    queries: rows.map(({ link }) =>
      rpc.conflicts.preview.queryOptions({ input: { agent: link.agent, bundles: [link.bundle] }, gcTime: 0 }),
    ),
  });
  const isForAgent = target.kind === 'agent';
  const name = nameOf(workspace, target);
  const label = isForAgent ? 'Search bundles' : 'Search agents';
  const closeAnd = (action: () => void) => () => {
    onClose();
    action();
  };
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={isForAgent ? `Add a bundle to ${name}` : `Add ${name} to an agent`}
      className="px-3 pb-3"
    >
      <Cmdk loop shouldFilter={false} vimBindings={false} label={label} className="flex flex-col gap-2">
        <div className="px-2">
          <Cmdk.Input
            value={search}
            onValueChange={setSearch}
            placeholder={label}
            className={cn(controlClass, 'h-8')}
          />
        </div>
        <Cmdk.List label={isForAgent ? 'Bundles' : 'Agents'} className="h-[min(24rem,55vh)] overflow-y-auto">
          {rows.map(({ other, link }, index) => (
            <Choice
              key={other.id}
              other={other}
              brings={previews[index]?.isError ? null : previews[index]?.data?.[link.bundle]}
              onSelect={closeAnd(() => connect(link))}
            />
          ))}
          <Cmdk.Item
            value="new"
            className={cn(menuItemClass, 'gap-2.5 py-2 text-muted')}
            onSelect={closeAnd(() =>
              openDialog({
                purpose: 'create',
                kind: isForAgent ? 'bundle' : 'agent',
                name: search.trim(),
                connectTo: target.id,
              }),
            )}
          >
            <span className="grid size-8 place-items-center rounded-lg border border-dashed border-line-strong">
              <PackagePlus />
            </span>
            New {isForAgent ? 'bundle' : 'agent'}
            {search.trim() && ` “${search.trim()}”`}…
          </Cmdk.Item>
        </Cmdk.List>
        {all.length > rows.length && (
          <p className="px-2 text-xs text-muted">Search to see the other {all.length - rows.length}.</p>
        )}
      </Cmdk>
    </Dialog>
  );
}
