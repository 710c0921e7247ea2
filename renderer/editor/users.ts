import type { Agent } from '#shared/workspace/agent.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';

/** The agents in whose composed prompt an object's text stands. */
export function agentsOf({ agents }: Workspace, { kind, id }: ObjectRef): Agent[] {
  return agents.filter((agent) => (kind === 'agent' ? agent.id === id : agent.bundles.some(({ use }) => use === id)));
}
