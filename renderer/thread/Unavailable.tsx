import { MessageSquareOff } from 'lucide-react';
import { messageOf } from '#shared/errors.ts';
import { navigate } from '../client/route.ts';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Loading } from '../ui/Progress.tsx';

/** Stands in for a thread that is still loading, or that cannot be shown. */
export function Unavailable({ error }: { error: unknown }) {
  if (!error) return <Loading />;
  const action = <Button onClick={() => navigate({ screen: 'threads' })}>New thread</Button>;
  return (
    <EmptyState icon={MessageSquareOff} title="This thread cannot be shown" action={action}>
      {messageOf(error)}
    </EmptyState>
  );
}
