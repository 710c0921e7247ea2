import type { RouteOf } from '../client/route.ts';
import { CompareView } from './CompareView.tsx';
import { NewThread } from './NewThread.tsx';
import { ThreadList } from './ThreadList.tsx';
import { ThreadView } from './ThreadView.tsx';

export function ThreadsScreen({ route: { thread, agent, compare } }: { route: RouteOf<'threads'> }) {
  if (thread && compare) return <CompareView key={thread + compare} ids={[thread, compare]} />;
  return (
    <div className="flex min-h-0 flex-1">
      <ThreadList current={thread} agent={agent} />
      <div className="flex min-w-0 flex-1 flex-col">
        {thread ? <ThreadView key={thread} id={thread} /> : <NewThread agent={agent} />}
      </div>
    </div>
  );
}
