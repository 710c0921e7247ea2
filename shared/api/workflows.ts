import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { capSchema } from '../jobs/job.ts';
import type { WorkflowRun, WorkflowRunDetails } from '../workflows/run.ts';
import { waitResponseSchema } from '../workflows/waits.ts';
import { parameterValuesSchema } from '../workspace/parameters.ts';
import { action } from './action.ts';

const run = z.object({ id: z.string() });
const done = type<void>();
const upload = z.object({ input: z.string(), name: z.string().min(1), mediaType: z.string(), base64: z.string() });

/** A run is paused, cancelled and resumed through `jobs`. */
export const workflowsContract = {
  /** Returns once the run has started. `files` are for the inputs of that type. */
  start: action
    .input(
      z.object({
        workflow: z.string(),
        inputs: z.record(z.string(), z.unknown()).default({}),
        files: z.array(upload).optional(),
        live: z.boolean().optional(),
        context: parameterValuesSchema.optional(),
        cap: capSchema.optional(),
      }),
    )
    .output(type<{ id: string }>()),
  /** Newest first. */
  runs: oc.input(z.object({ workflow: z.string() })).output(type<WorkflowRun[]>()),
  run: oc.input(run).output(type<WorkflowRunDetails>()),
  respond: action.input(run.extend(waitResponseSchema.shape)).output(done),
  /** The run keeps it until a step waits for it. With `wait`, only that one takes it. */
  sendEvent: action
    .input(run.extend({ name: z.string().trim().min(1), data: z.unknown().optional(), wait: z.string().optional() }))
    .output(done),
};
