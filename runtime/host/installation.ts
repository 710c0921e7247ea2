import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { service } from '../base/scope.ts';
import type { Host } from './host.ts';
import { settingsFile } from './settings-file.ts';

const schema = z.object({ id: z.string().optional() });

/** Tells history made with this user's settings from history that arrived with a workspace. */
export const installationOf = service((host: Host): string => {
  const file = settingsFile(host.home, 'installation.json', schema);
  const known = file.read().id;
  if (known) return known;
  const fresh = randomUUID();
  return file.update(({ id }) => ({ id: id ?? fresh })).id ?? fresh;
});
