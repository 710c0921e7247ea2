import { useQuery } from '@tanstack/react-query';
import { showError } from '../ui/toast.ts';
import { api, rpc } from './api.ts';

export function useAppState() {
  return useQuery(rpc.app.state.queryOptions()).data;
}

/** A hint that is shown until the user closes it once. */
export function useOneTimeHint(id: string): { show: boolean; close: () => void } {
  const seen = useAppState()?.seen;
  return {
    show: seen !== undefined && !seen.includes(id),
    close: () => void api.app.markSeen({ id }).catch(showError),
  };
}
