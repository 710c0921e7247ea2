import { service } from '#runtime/base/scope.ts';
import { isDamagedHistory } from '#shared/storage-faults.ts';
import type { Studio } from '../studio/studio.ts';

/** Checking a whole database is too slow for start-up, so damage inside one is known from the query that met it. */
export const damageIn = service<Studio, { error?: unknown }>(() => ({}));

export function noteDamage(studio: Studio, error: unknown): void {
  if (damageIn(studio).error || !isDamagedHistory(error)) return;
  damageIn(studio).error = error;
  studio.host.changed('app');
}
