import { z } from 'zod';
import { capSchema, type Charged } from '../jobs/job.ts';

export const asYouWriteSchema = z.object({
  model: z.string().min(1),
  /** For one day. */
  cap: capSchema.refine(({ cost, tokens }) => (cost ?? tokens) !== undefined, 'Set a cap in dollars or in tokens.'),
});

export type AsYouWrite = z.infer<typeof asYouWriteSchema>;

export interface AsYouWriteState {
  /** Null while it is off. */
  setting: AsYouWrite | null;
  spentToday: Charged;
}
