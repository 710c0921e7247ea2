import { z } from 'zod';
import { themeSchema } from '#shared/api/app.ts';
import { settingsFile } from './settings-file.ts';

const MAX_RECENT = 8;

const preferencesSchema = z.looseObject({
  recent: z.array(z.string()).default([]),
  theme: themeSchema.default('system'),
  seen: z.array(z.string()).default([]),
});

export function preferencesIn(home: string) {
  return settingsFile(home, 'preferences.json', preferencesSchema);
}

export function rememberWorkspace(home: string, root: string): void {
  preferencesIn(home).update((preferences) => ({
    ...preferences,
    recent: [...new Set([root, ...preferences.recent])].slice(0, MAX_RECENT),
  }));
}
