import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import type { ConsentRequest } from '#shared/tools/consent.ts';
import { api, rpc } from '../../client/api.ts';

export type ToolName = Pick<ConsentRequest, 'bundle' | 'tool'>;

interface Review {
  /** The one tool to show. Default: the whole workspace. */
  only?: ToolName;
  onClose?: () => void;
}

export const useTrustDialog = create<{ review?: Review }>(() => ({}));

export function openTrustDialog(only?: ToolName, onClose?: () => void): void {
  useTrustDialog.setState({ review: { only, onClose } });
}

export function closeTrustDialog(): void {
  useTrustDialog.getState().review?.onClose?.();
  useTrustDialog.setState({ review: undefined });
}

export const isPending = ({ state }: ConsentRequest) => state !== 'granted';

export function requestsOf(requests: ConsentRequest[], only: ToolName | undefined): ConsentRequest[] {
  return requests.filter(({ bundle, tool }) => !only || (bundle === only.bundle && tool === only.tool));
}

export function useConsentRequests(): ConsentRequest[] {
  return useQuery(rpc.tools.consents.queryOptions()).data ?? [];
}

const useGrants = create(() => 0);

export const announceGrant = () => useGrants.setState((count) => count + 1, true);

/** Calls back when the user allows something, so that a refusal on screen does not outlive its cause. */
export function useOnGrant(callback: () => void): void {
  const onGrant = useEffectEvent(callback);
  useEffect(() => useGrants.subscribe(() => onGrant()), []);
}

export function useConsent(bundle: string, tool: string) {
  const only = { bundle, tool };
  const requests = requestsOf(useConsentRequests(), only);
  const isMissingNow = async () => requestsOf(await api.tools.consents(), only).some(isPending);
  return {
    isAsked: requests.length > 0,
    isMissing: requests.some(isPending),
    review: () => openTrustDialog(only),
    /** Asks the user if need be. Resolves to whether the saved tool may now be used. */
    async ask(): Promise<boolean> {
      if (!(await isMissingNow())) return true;
      await new Promise<void>((resolve) => openTrustDialog(only, resolve));
      return !(await isMissingNow());
    },
  };
}
