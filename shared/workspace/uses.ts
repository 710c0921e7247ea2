import { z } from 'zod';
import { parameterValuesSchema } from './parameters.ts';

const fullUse = z.object({
  use: z.string().min(1),
  with: parameterValuesSchema.optional(),
  load: z.enum(['always', 'on-demand']).optional(),
});

/** One entry of a `bundles` list. A bare id is short for `{ use: id }`. */
export const bundleUseSchema = z.preprocess((entry) => (typeof entry === 'string' ? { use: entry } : entry), fullUse);

export type BundleUse = z.infer<typeof fullUse>;
