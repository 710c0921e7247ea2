import { create } from 'zustand';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import type { Problem } from '#shared/workspace/workspace.ts';

type WorkspaceDialog =
  /** `connectTo` is an object of the other kind. */
  | { purpose: 'create'; kind: ObjectRef['kind']; name?: string; connectTo?: string }
  | { purpose: 'rename'; target: ObjectRef }
  | { purpose: 'history'; target: ObjectRef }
  | { purpose: 'mend'; problem: Problem }
  | { purpose: 'deleted' };

export const useWorkspaceDialog = create<WorkspaceDialog | null>(() => null);

/** Works from any screen. */
export const openDialog = (dialog: WorkspaceDialog) => useWorkspaceDialog.setState(dialog, true);
export const closeDialog = () => useWorkspaceDialog.setState(null, true);
