import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { GitFork, Pin, SquarePen } from 'lucide-react';
import { useState } from 'react';
import { formatAge } from '#shared/format.ts';
import type { ThreadSummary } from '#shared/runs/thread.ts';
import { DRY_RUN_MODEL } from '#shared/workspace/agent.ts';
import { rpc } from '../client/api.ts';
import { useCommands } from '../client/commands.ts';
import { navigate } from '../client/route.ts';
import { ArrowList } from '../ui/ArrowList.tsx';
import { Button, IconButton } from '../ui/Button.tsx';
import { SearchInput } from '../ui/Input.tsx';
import { ListButton } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { nameOf, useWorkspace } from '../workspace/useWorkspace.ts';
import { titleOf } from './actions.ts';
import { StatusIcon } from './ThreadLabels.tsx';
import { ThreadMenu, useThreadCommands } from './ThreadMenu.tsx';

const PAGE = 60;
const NEW_SHORTCUT = 'Mod+T';

function Row({ thread, selected }: { thread: ThreadSummary; selected: boolean }) {
  const { commands, dialog } = useThreadCommands(thread);
  const agent = nameOf(useWorkspace(), { kind: 'agent', id: thread.agent });
  return (
    <li className="group relative">
      <ListButton
        selected={selected}
        className="flex-col items-stretch gap-0"
        onClick={() => navigate({ screen: 'threads', thread: thread.id })}
      >
        <span className="flex items-center gap-1.5">
          {thread.forkedFrom && <GitFork role="img" aria-label="Fork" className="size-3 text-muted" />}
          <span className="min-w-0 flex-1 truncate font-medium">{titleOf(thread)}</span>
          <StatusIcon status={thread.status} />
          {thread.pinned && <Pin role="img" aria-label="Pinned" className="size-3 text-muted" />}
        </span>
        <span className="truncate pr-6 text-2xs text-muted">
          {[agent, thread.model === DRY_RUN_MODEL && 'Dry run', formatAge(thread.updatedAt)]
            .filter(Boolean)
            .join(' · ')}
        </span>
      </ListButton>
      <ThreadMenu
        thread={thread}
        commands={commands}
        className="absolute right-0.5 bottom-0.5 size-6 px-0 opacity-0 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
      />
      {dialog}
    </li>
  );
}

export function ThreadList({ current, agent }: { current: string | undefined; agent: string | undefined }) {
  const [search, setSearch] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const { data: threads, error } = useQuery(
    rpc.threads.list.queryOptions({ input: { search, limit }, placeholderData: keepPreviousData }),
  );
  const start = () => navigate({ screen: 'threads', agent: threads?.find(({ id }) => id === current)?.agent ?? agent });
  useCommands([
    {
      id: 'new-thread',
      title: 'New thread',
      group: 'Thread',
      icon: SquarePen,
      shortcut: NEW_SHORTCUT,
      whileTyping: true,
      run: start,
    },
  ]);
  return (
    <aside aria-label="Threads" className="flex w-56 shrink-0 flex-col border-r bg-surface xl:w-64">
      <div className="flex h-12 shrink-0 items-center gap-1 border-b px-2">
        <SearchInput
          label="Search threads"
          className="flex-1"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <IconButton icon={SquarePen} label="New thread" shortcut={NEW_SHORTCUT} onClick={start} />
      </div>
      <div className="flex min-h-0 flex-1 flex-col gap-1 overflow-y-auto p-1.5">
        <ErrorNotice error={error} />
        <ArrowList as="ul" className="flex flex-col gap-px">
          {threads?.map((thread) => (
            <Row key={thread.id} thread={thread} selected={thread.id === current} />
          ))}
        </ArrowList>
        {threads?.length === 0 && (
          <p className="p-3 text-center text-xs text-muted">
            {search ? 'No thread mentions that.' : 'No threads yet.'}
          </p>
        )}
        {threads?.length === limit && (
          <Button size="sm" variant="ghost" onClick={() => setLimit(limit + PAGE)}>
            Show more
          </Button>
        )}
      </div>
    </aside>
  );
}
