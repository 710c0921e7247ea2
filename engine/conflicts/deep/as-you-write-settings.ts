import { join } from 'node:path';
import { z } from 'zod';
import { hashOf } from '#runtime/base/hash.ts';
import type { Host } from '#runtime/host/host.ts';
import { settingsFile } from '#runtime/host/settings-file.ts';
import { type AsYouWrite, asYouWriteSchema, type AsYouWriteState } from '#shared/conflicts/as-you-write.ts';
import type { Charged } from '#shared/jobs/job.ts';
import type { Studio } from '../../studio/studio.ts';
import type { Opinion } from './opinion.ts';

const MAX_OPINIONS = 1000;
const settingsSchema = z.object({
  asYouWrite: asYouWriteSchema.nullable().default(null),
  spent: z.object({ day: z.string(), tokens: z.number(), cost: z.number() }).optional(),
});
/** By a hash of the pair and the model. */
const opinionsSchema = z.record(z.string(), z.custom<Opinion>());

/** Among the user's own settings, because a workspace must not be able to spend their money. */
const settings = (host: Host) => settingsFile(host.home, 'conflicts.json', settingsSchema);
const opinionsFile = ({ host, root }: Studio) =>
  settingsFile(join(host.home, 'cache'), `opinions-${hashOf(root).slice(0, 12)}.json`, opinionsSchema);
const today = () => new Date().toDateString();

export function asYouWriteState(host: Host): AsYouWriteState {
  const { asYouWrite: setting, spent } = settings(host).read();
  const { tokens = 0, cost = 0 } = spent?.day === today() ? spent : {};
  return { setting, spentToday: { tokens, cost } };
}

export function setAsYouWrite(host: Host, asYouWrite: AsYouWrite | null): void {
  settings(host).update((current) => ({ ...current, asYouWrite }));
  host.changed('conflicts');
}

export function addSpending(host: Host, more: Charged): void {
  const { tokens, cost } = asYouWriteState(host).spentToday;
  const spent = { day: today(), tokens: tokens + more.tokens, cost: cost + more.cost };
  settings(host).update((current) => ({ ...current, spent }));
}

/** What the model has said about pairs as they were written. None while the setting is off. */
export function writtenOpinions(studio: Studio): Record<string, Opinion> {
  return settings(studio.host).read().asYouWrite ? opinionsFile(studio).read() : {};
}

export function saveOpinions(studio: Studio, opinions: [string, Opinion][]): void {
  opinionsFile(studio).update((known) =>
    Object.fromEntries([...Object.entries(known), ...opinions].slice(-MAX_OPINIONS)),
  );
}
