import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { ONBOARDING_QUESTIONS, REVIEW_OUTCOMES } from '../exchange/onboarding.ts';
import type { Need } from '../exchange/sourcing.ts';
import { capSchema, type SpendEstimate } from '../jobs/job.ts';
import { action } from './action.ts';

const need = z.object({ need: z.string() });
const source = need.extend({ site: z.string() });
const cap = capSchema.optional();
const note = z.string().trim().max(2000);
const questions = z.number().int().min(ONBOARDING_QUESTIONS.least).max(ONBOARDING_QUESTIONS.most);
const done = type<void>();

const newNeed = z.object({
  name: z.string().trim().min(1).max(100),
  text: note.min(1),
  agent: z.string(),
  /** One that has a web tool with a choice of domains. Default: a new one. */
  bundle: z.string().optional(),
  model: z.string(),
  cap,
});
const newDocuments = newNeed.pick({ name: true, model: true, cap: true }).extend({
  upload: z.string(),
  questions,
  /** Default: one that has only these documents. */
  agent: z.string().optional(),
});
const estimated = z.discriminatedUnion('work', [
  z.object({ work: z.enum(['need', 'pre-review']), model: z.string() }),
  z.object({ work: z.enum(['onboarding', 'site-test']), model: z.string(), agent: z.string().optional(), questions }),
]);
const siteTest = source.extend({ questions, cap, signOff: note.optional() });

export type NewNeed = z.infer<typeof newNeed>;
export type NewDocuments = z.infer<typeof newDocuments>;
export type Estimated = z.infer<typeof estimated>;
export type SourceRef = z.infer<typeof source>;
export type SiteTestRequest = z.infer<typeof siteTest>;

export const sourcingContract = {
  board: oc.output(type<Need[]>()),
  /** One for each model that the work calls. */
  estimate: oc.input(estimated).output(type<SpendEstimate[]>()),
  /** Fetches nothing. */
  propose: action.input(newNeed).output(type<{ need: string }>()),
  addDocuments: action.input(newDocuments).output(type<SourceRef>()),
  add: oc.input(source).output(done),
  /** The person's agreement that the site is fetched. */
  preReview: action.input(source.extend({ cap })).output(done),
  /** `signOff` is the person's note, which may be empty. Only a source that was signed off before needs none. */
  test: action.input(siteTest).output(done),
  reviewCase: action.input(source.extend({ index: z.number().int(), outcome: z.enum(REVIEW_OUTCOMES) })).output(done),
  accept: action.input(source).output(done),
  reject: action.input(source.extend({ reason: note })).output(done),
  /** What was accepted stays in the workspace. */
  remove: oc.input(need).output(done),
};
