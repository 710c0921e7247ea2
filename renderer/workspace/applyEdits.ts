import type { Edit } from '#shared/workspace/edits.ts';
import type { Direction } from '#shared/workspace/history.ts';
import { api, queryClient } from '../client/api.ts';
import { showError, toast } from '../ui/toast.ts';
import { inTurn, putDraft, saveDrafts } from './drafts.ts';
import { FIELD_NAMES } from './fields.ts';
import { workspaceQuery } from './useWorkspace.ts';

/** Runs a change after what is being typed has been saved, and returns once `useWorkspace` shows it. */
export function changeWorkspace<T>(change: () => Promise<T>): Promise<T> {
  void saveDrafts();
  return inTurn(async () => {
    const result = await change();
    await queryClient.invalidateQueries({ queryKey: workspaceQuery.queryKey });
    return result;
  });
}

/** Applies the edits as one step to undo. Gives false, having told the user why, if nothing was saved. */
export async function applyEdits(label: string, edits: Edit[]): Promise<boolean> {
  try {
    const outcome = await changeWorkspace(() => api.workspace.edit({ label, edits }));
    if (outcome.status === 'saved') return true;
    const [only] = edits.length === 1 ? edits : [];
    if (only?.op === 'set') {
      putDraft({
        target: only.target,
        field: only.field,
        label,
        value: only.value,
        base: only.base?.value,
        progress: outcome,
      });
    } else {
      showError(
        `Nothing was saved: the ${FIELD_NAMES[outcome.field]} in ${outcome.file} changed meanwhile. Try again.`,
      );
    }
  } catch (error) {
    showError(error);
  }
  return false;
}

export async function travel(direction: Direction): Promise<void> {
  const label = await changeWorkspace(() => api.workspace[direction]());
  const done = direction === 'undo' ? 'Undone' : 'Redone';
  toast(label === null ? `Nothing to ${direction}` : `${done}: ${label}`, {
    id: 'undo',
    action: undefined,
    duration: 2500,
  });
}

/** Says what was just done, in place of asking beforehand. */
export function offerUndo(message: string): void {
  toast(message, {
    id: 'undo',
    duration: 6000,
    action: { label: 'Undo', onClick: () => void travel('undo').catch(showError) },
  });
}
