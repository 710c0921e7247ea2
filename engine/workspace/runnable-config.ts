import { type ResolvedConfig, resolveConfig } from '#shared/config/resolve.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Workspace } from '#shared/workspace/workspace.ts';
import { FileFault } from './file-fault.ts';

/** `resolveConfig`, which alone would report a broken file as a missing agent or bundle, with no line to look at. */
export function runnableConfig(workspace: Workspace, agent: string): ResolvedConfig {
  try {
    return resolveConfig(workspace, agent);
  } catch (error) {
    const uses = workspace.agents.find(({ id }) => id === agent)?.bundles.map(({ use }) => use) ?? [];
    const isNeeded = ({ kind, id }: ObjectRef) => (kind === 'agent' ? id === agent : uses.includes(id));
    const problems = workspace.problems.filter(({ object }) => object && isNeeded(object));
    throw problems.length > 0 ? new FileFault(...problems) : error;
  }
}
