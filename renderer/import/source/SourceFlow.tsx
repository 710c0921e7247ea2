import { useQuery } from '@tanstack/react-query';
import { rpc } from '../../client/api.ts';
import { Loading } from '../../ui/Progress.tsx';
import { SourceResults } from './SourceResults.tsx';
import { SourceSetup } from './SourceSetup.tsx';

/** The work goes on in the engine, so the user can leave this screen and come back. */
export function SourceFlow() {
  const { data: onboarding, isPending } = useQuery(rpc.exchange.onboarding.state.queryOptions());
  if (isPending) return <Loading />;
  return onboarding ? <SourceResults onboarding={onboarding} /> : <SourceSetup />;
}
