import { z } from 'zod';
import { settingsFile } from '#runtime/host/settings-file.ts';
import { themeSchema } from '#shared/api/app.ts';
import { messageOf } from '#shared/errors.ts';

const MAX_RECENT = 8;

const preferencesSchema = z.looseObject({
  recent: z.array(z.string()).default([]),
  theme: themeSchema.default('system'),
  seen: z.array(z.string()).default([]),
});

export function preferencesIn(home: string) {
  return settingsFile(home, 'preferences.json', preferencesSchema);
}

/** The studio opens with the defaults if the file is damaged. Changing a preference then says what is wrong. */
export function readPreferences(home: string): z.infer<typeof preferencesSchema> {
  try {
    return preferencesIn(home).read();
  } catch {
    return preferencesSchema.parse({});
  }
}

export function rememberWorkspace(home: string, root: string): void {
  // Saves most launches a wait for the disk.
  if (readPreferences(home).recent[0] === root) return;
  try {
    preferencesIn(home).update((preferences) => ({
      ...preferences,
      recent: [...new Set([root, ...preferences.recent])].slice(0, MAX_RECENT),
    }));
  } catch (error) {
    // A full disk must not keep a workspace from opening.
    console.error(`The list of recent workspaces was not saved. ${messageOf(error)}`);
  }
}
