import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { DeepEstimate, DeepStatus } from '../conflicts/deep-check.ts';
import type { Finding } from '../conflicts/finding.ts';
import { capSchema, type SpendEstimate } from '../jobs/job.ts';
import { objectRefSchema } from '../workspace/ids.ts';

/** An agent's prompt or a bundle's instructions as they stand in an editor, saved or not. */
const draftSchema = z.object({ target: objectRefSchema, text: z.string() });
export type Draft = z.infer<typeof draftSchema>;

/** Any `Finding` will do. */
const findingSchema = z.object({
  id: z.string().min(1),
  kind: z.string(),
  message: z.string(),
  agents: z.array(z.string()),
  places: z.array(z.object({ text: z.string() })),
});
export type FindingSummary = z.infer<typeof findingSchema>;

const rewriteRequestSchema = z.object({
  finding: findingSchema,
  place: z.number().int().min(0),
  model: z.string().optional(),
});
export type RewriteRequest = z.infer<typeof rewriteRequestSchema>;

/** Without `agents`, every agent. Without `model`, each agent's own. */
const deepTargetSchema = z.object({
  agents: z.array(z.string()).optional(),
  model: z.string().optional(),
  cap: capSchema.optional(),
});
export type DeepTarget = z.infer<typeof deepTargetSchema>;

export const conflictsContract = {
  /** Every finding in the workspace, errors first. Dismissed ones are included, with `dismissed` set. */
  findings: oc.input(z.object({ drafts: z.array(draftSchema).optional() })).output(type<Finding[]>()),
  /** By bundle id: the findings that adding that one bundle to the agent would bring. */
  preview: oc
    .input(z.object({ agent: z.string(), bundles: z.array(z.string()) }))
    .output(type<Record<string, Finding[]>>()),
  dismiss: oc
    .input(z.object({ finding: findingSchema, reason: z.string().trim().min(1, 'Say why this is not a problem') }))
    .output(type<void>()),
  restore: oc.input(z.object({ id: z.string() })).output(type<void>()),
  estimateRewrite: oc.input(rewriteRequestSchema).output(type<SpendEstimate>()),
  /** The model's replacement for `finding.places[place]`. Nothing is changed until the caller applies it. */
  suggestRewrite: oc.input(rewriteRequestSchema).output(type<{ text: string; model: string }>()),
  deepEstimate: oc.input(deepTargetSchema).output(type<DeepEstimate>()),
  /** Returns at once. Progress and failures show in `deepStatus`, results in `findings`. */
  deepStart: oc.input(deepTargetSchema).output(type<void>()),
  /** One entry per agent. */
  deepStatus: oc.output(type<DeepStatus[]>()),
};
