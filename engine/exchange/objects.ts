import { StudioError } from '#shared/errors.ts';
import type { Bundle } from '#shared/workspace/bundle.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { findObject, takenIds } from '#shared/workspace/object-kinds.ts';
import { objectKey, type Workspace } from '#shared/workspace/workspace.ts';
import type { Studio } from '../studio/studio.ts';
import { workspaceOf } from '../workspace/workspace.ts';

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
  if (!findObject(workspace, ref)) throw missing(workspace, ref);
}
