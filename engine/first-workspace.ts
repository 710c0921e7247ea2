import { join, resolve } from 'node:path';
import { preferencesIn, rememberWorkspace } from './preferences.ts';
import { createWorkspace, isWorkspace } from './starter.ts';

/** The folder asked for; otherwise the last one opened; otherwise the user's own copy of the starter. */
export function firstWorkspace(home: string, requested?: string): string {
  const starter = join(home, 'Starter');
  const root = requested ? resolve(requested) : (preferencesIn(home).read().recent.find(isWorkspace) ?? starter);
  if (!requested && !isWorkspace(root)) createWorkspace(root, 'starter');
  if (isWorkspace(root)) rememberWorkspace(home, root);
  return root;
}
