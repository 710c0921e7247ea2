import { create } from 'zustand';
import { useShallow } from 'zustand/shallow';
import { useWorkspace } from './useWorkspace.ts';

/** Bundle ids by agent id. A quick try, so it is never saved. */
export const useSwitches = create<Record<string, string[]>>(() => ({}));

/** The agent's bundles that new threads leave out. */
export function useSwitchedOff(agentId: string): string[] {
  const uses = useWorkspace().agents.find(({ id }) => id === agentId)?.bundles ?? [];
  return useSwitches(
    useShallow((switches) => uses.map(({ use }) => use).filter((id) => switches[agentId]?.includes(id))),
  );
}

/** Switches the bundle off for all these agents, or on again if it is off for all of them. */
export function toggleBundle(bundleId: string, agentIds: string[]): void {
  useSwitches.setState((switches) => {
    const isOff = agentIds.every((agent) => switches[agent]?.includes(bundleId));
    const others = (agent: string) => switches[agent]?.filter((id) => id !== bundleId) ?? [];
    return Object.fromEntries(agentIds.map((agent) => [agent, isOff ? others(agent) : [...others(agent), bundleId]]));
  });
}
