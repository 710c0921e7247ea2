import { z } from 'zod';
import { capSchema } from '#shared/jobs/job.ts';
import { modelFactsSchema } from '#shared/models/capabilities.ts';
import { connectionSchema } from '#shared/models/connection.ts';
import { service } from '../base/scope.ts';
import type { Host } from '../host/host.ts';
import { settingsFile } from '../host/settings-file.ts';

const settingsSchema = z.looseObject({
  defaultModel: z.string().nullable().default(null),
  /** For each action that is given no cap of its own. */
  cap: capSchema.optional(),
  connections: z.array(connectionSchema).default([]),
  /** The user's corrections, by `connection/model`. */
  overrides: z.record(z.string(), modelFactsSchema).default({}),
  /** The user's own GGUF files, for the built-in runtime. */
  files: z
    .array(
      z.object({
        id: z.string(),
        path: z.string(),
        purpose: z.enum(['chat', 'embedding']),
        contextWindow: z.number(),
        thinks: z.boolean().nullable().default(null),
        callsTools: z.boolean().optional(),
      }),
    )
    .default([]),
});

export type ModelsSettings = z.infer<typeof settingsSchema>;

export const modelsSettingsOf = service((host: Host) => settingsFile(host.home, 'models.json', settingsSchema));
