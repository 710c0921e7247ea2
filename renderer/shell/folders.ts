import { useEffect, useRef } from 'react';
import { create } from 'zustand';
import { api } from '../client/api.ts';
import { desktop } from '../client/desktop.ts';
import { saveEverything } from '../client/saving.ts';
import { showError } from '../ui/toast.ts';

export const useFolderDialog = create<'open' | 'create' | null>(() => null);

let isReloading = false;

/** So that nothing of one workspace can leak into the next. */
function startAfresh(): void {
  if (isReloading) return;
  isReloading = true;
  history.replaceState(null, '');
  location.reload();
}

async function switchWorkspace(change: () => Promise<void>): Promise<void> {
  if (!(await saveEverything()))
    throw new Error('Some edits are not saved yet. Settle them before leaving this workspace.');
  await change();
  startAfresh();
}

/** Another tab may open another workspace, and this one's edits must not follow it there. */
export function useSameWorkspace(root: string | undefined): void {
  const shown = useRef(root);
  useEffect(() => {
    shown.current ??= root;
    if (root && root !== shown.current) startAfresh();
  }, [root]);
}

export const openWorkspace = (path: string) => switchWorkspace(() => api.app.open({ path }));

export const createWorkspace = (path: string, from: 'starter' | 'empty') =>
  switchWorkspace(() => api.app.create({ path, from }));

export const mendHistory = () => switchWorkspace(() => api.app.mendHistory());

export async function askForFolder(purpose: 'open' | 'create'): Promise<void> {
  if (purpose === 'create' || !desktop) return useFolderDialog.setState(purpose, true);
  const path = await desktop.choosePath('folder', 'Open a workspace');
  if (path) await openWorkspace(path);
}

export function folderName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}

desktop?.onOpenRequest((path) => void openWorkspace(path).catch(showError));
