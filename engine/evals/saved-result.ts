import { z } from 'zod';
import { measurementsSchema, planSchema } from '#shared/evals/measurements.ts';
import { parseVersioned } from '#shared/evals/release.ts';
import { usageSchema } from '#shared/jobs/job.ts';
import { reviewItemSchema } from '#shared/evals/trial.ts';
import { reasoningSchema } from '#shared/workspace/agent.ts';
import { paths } from '#shared/workspace/paths.ts';
import type { Studio } from '../studio/studio.ts';
import { cachedFile } from './file-cache.ts';

export const RESULT_FORMAT = 1;

export const aboutEvalSchema = z.object({
  plan: planSchema,
  trials: z.number(),
  ownModel: z.boolean(),
  /** A hash of the files that its commands could read. */
  commandFiles: z.string().optional(),
  fingerprint: z.record(z.string(), z.string()),
  /** The release that it was compared with. */
  lastRelease: z.number().nullable(),
  notices: z.array(z.string()),
});

/** results/<agent>.json. The verdict is there for people reading the file: the studio works it out again. */
const savedResultSchema = z.object({
  format: z.literal(RESULT_FORMAT),
  id: z.string(),
  verdict: z.string(),
  model: z.string(),
  reasoning: reasoningSchema.optional(),
  dryRun: z.boolean(),
  startedAt: z.number(),
  updatedAt: z.number(),
  usage: usageSchema,
  about: aboutEvalSchema,
  measurements: measurementsSchema,
  decisions: z.array(reviewItemSchema),
});

export type SavedResult = z.infer<typeof savedResultSchema>;

const resultFile = cachedFile((bytes, path) =>
  parseVersioned(savedResultSchema, RESULT_FORMAT, bytes.toString(), path),
);

export function savedResultOf(studio: Studio, agent: string): Promise<SavedResult | null> {
  return resultFile(studio, paths.result(agent));
}
