import { keepPreviousData, useQueries, useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { formatAge } from '#shared/format.ts';
import { rpc } from '../client/api.ts';
import { navigate, type RouteOf } from '../client/route.ts';
import { ArrowList } from '../ui/ArrowList.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { SearchInput } from '../ui/Input.tsx';
import { ListButton } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';
import { workflowsBeside } from '#shared/workflows/resolve.ts';
import type { WorkflowStatus } from '#shared/workflows/run.ts';
import { RunBadge } from '../workflows/RunBadge.tsx';
import { useWorkspace } from '../workspace/useWorkspace.ts';

const LIMIT = 50;

interface Recording {
  title: string;
  time: number;
  opens: Pick<RouteOf<'present'>, 'thread' | 'run' | 'replay'>;
  /** Of a workflow's run that has not ended, which opens live. */
  status?: WorkflowStatus;
}

export function Recordings({ agent, onClose }: { agent: string; onClose: () => void }) {
  const [search, setSearch] = useState('');
  const { data, error } = useQuery(
    rpc.threads.list.queryOptions({ input: { agent, search, limit: LIMIT }, placeholderData: keepPreviousData }),
  );
  const workflows = workflowsBeside(useWorkspace(), agent);
  const runs = useQueries({
    queries: workflows.map(({ id }) => rpc.workflows.runs.queryOptions({ input: { workflow: id } })),
  }).flatMap(({ data: own = [] }, index) =>
    own.map(({ id, title, status, foreign, job }): Recording => {
      const name = [...new Set([workflows[index]?.name, title])].join(': ');
      const isOver = foreign || status === 'completed' || status === 'cancelled';
      return {
        title: name,
        time: job.updatedAt,
        opens: { run: id, replay: isOver },
        status: isOver ? undefined : status,
      };
    }),
  );
  const recordings = [
    ...(data ?? []).flatMap(({ id, title, updatedAt, eventCount }): Recording[] =>
      eventCount > 0 ? [{ title, time: updatedAt, opens: { thread: id, replay: true } }] : [],
    ),
    ...runs.filter(({ title }) => title.toLowerCase().includes(search.trim().toLowerCase())),
  ]
    .sort((a, b) => b.time - a.time)
    .slice(0, LIMIT);
  const open = (opens: Recording['opens']) => {
    navigate({ screen: 'present', agent, ...opens });
    onClose();
  };
  return (
    <Dialog open onOpenChange={onClose} title="Recordings" description="A replay calls no model and needs no network.">
      <SearchInput label="Search recordings" value={search} onChange={({ target }) => setSearch(target.value)} />
      <ErrorNotice error={error} />
      <ArrowList className="h-72 overflow-y-auto">
        {recordings.map(({ title, time, opens, status }) => (
          <ListButton key={opens.run ?? opens.thread} className="py-2" onClick={() => open(opens)}>
            <Play className="text-faint" />
            <span className="min-w-0 flex-1 truncate text-base">{title}</span>
            {status && <RunBadge status={status} />}
            <span className="text-xs text-faint">{formatAge(time)}</span>
          </ListButton>
        ))}
        {data && recordings.length === 0 && (
          <p className="py-10 text-center text-muted">
            {search ? 'No recording matches.' : 'Every conversation with this agent will be here to replay.'}
          </p>
        )}
      </ArrowList>
    </Dialog>
  );
}
