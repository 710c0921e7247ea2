import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { useState } from 'react';
import { formatAge } from '#shared/format.ts';
import { rpc } from '../client/api.ts';
import { navigate } from '../client/route.ts';
import { ArrowList } from '../ui/ArrowList.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { SearchInput } from '../ui/Input.tsx';
import { ListButton } from '../ui/Layout.tsx';
import { ErrorNotice } from '../ui/Notice.tsx';

const LIMIT = 50;

export function Recordings({ agent, onClose }: { agent: string; onClose: () => void }) {
  const [search, setSearch] = useState('');
  const { data, error } = useQuery(
    rpc.threads.list.queryOptions({ input: { agent, search, limit: LIMIT }, placeholderData: keepPreviousData }),
  );
  const threads = data?.filter(({ eventCount }) => eventCount > 0);
  const replay = (thread: string) => {
    navigate({ screen: 'present', agent, thread, replay: true });
    onClose();
  };
  return (
    <Dialog open onOpenChange={onClose} title="Recordings" description="A replay calls no model and needs no network.">
      <SearchInput label="Search recordings" value={search} onChange={({ target }) => setSearch(target.value)} />
      <ErrorNotice error={error} />
      <ArrowList className="h-72 overflow-y-auto">
        {threads?.map(({ id, title, updatedAt }) => (
          <ListButton key={id} className="py-2" onClick={() => replay(id)}>
            <Play className="text-faint" />
            <span className="min-w-0 flex-1 truncate text-base">{title}</span>
            <span className="text-xs text-faint">{formatAge(updatedAt)}</span>
          </ListButton>
        ))}
        {threads?.length === 0 && (
          <p className="py-10 text-center text-muted">
            {search ? 'No recording matches.' : 'Every conversation with this agent will be here to replay.'}
          </p>
        )}
      </ArrowList>
    </Dialog>
  );
}
