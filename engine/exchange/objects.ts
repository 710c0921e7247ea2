import { StudioError } from '#shared/errors.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import type { Studio } from '../studio/studio.ts';
import { workspaceOf } from '../workspace/workspace.ts';

/** With those of broken objects, whose files must not be overwritten either. */
export function takenIds(workspace: Workspace, kind: ObjectRef['kind']): string[] {
  const objects = kind === 'agent' ? workspace.agents : workspace.bundles;
  return [...objects, ...workspace.broken.filter((ref) => ref.kind === kind)].map(({ id }) => id);
}

function missing(workspace: Workspace, ref: ObjectRef): StudioError {
  const problem = workspace.problems.find(({ object }) => object && objectKey(object) === objectKey(ref));
  if (problem) return new StudioError('invalid', `${problem.place.file}:${problem.place.line}: ${problem.message}`);
  const known = takenIds(workspace, ref.kind).join(', ') || 'none';
  return new StudioError('not-found', `There is no ${ref.kind} “${ref.id}”. This workspace has: ${known}.`);
}

export function bundleIn(workspace: Workspace, id: string): Bundle {
  const bundle = workspace.bundles.find((each) => each.id === id);
  if (!bundle) throw missing(workspace, { kind: 'bundle', id });
  return bundle;
}

export async function requireObject(studio: Studio, ref: ObjectRef): Promise<void> {
  const workspace = await workspaceOf(studio).load();
  const objects = ref.kind === 'agent' ? workspace.agents : workspace.bundles;
  if (!objects.some(({ id }) => id === ref.id)) throw missing(workspace, ref);
}
