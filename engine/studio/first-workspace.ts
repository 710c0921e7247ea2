import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readPreferences, rememberWorkspace } from './preferences.ts';
import { createWorkspace, isWorkspace } from './starter.ts';

/** A copy that was cut short, or that the user has taken apart, is left as it is. */
function ownStarter(home: string): string {
  for (let number = 1; ; number++) {
    const root = join(home, number === 1 ? 'Starter' : `Starter ${number}`);
    if (!existsSync(root)) createWorkspace(root, 'starter');
    if (isWorkspace(root)) return root;
  }
}

/** The folder asked for; otherwise the last one opened; otherwise the user's own copy of the starter. */
export function firstWorkspace(home: string, requested?: string): string {
  const root = requested ? resolve(requested) : (readPreferences(home).recent.find(isWorkspace) ?? ownStarter(home));
  if (isWorkspace(root)) rememberWorkspace(home, root);
  return root;
}
