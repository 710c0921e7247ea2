import { z } from 'zod';
import { parameterValuesSchema } from './parameters.ts';

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const toolCall = z.union([
  z.string(),
  z.object({ tool: z.string(), with: z.record(z.string(), z.unknown()).optional() }),
]);
const oneOrMany = z.union([z.string(), z.array(z.string()).min(1)]);

/** A check is an object with exactly one of these keys. */
export const checkValueSchemas = {
  calls: toolCall,
  calls_in_order: z.array(toolCall).min(1),
  never_calls: toolCall,
  /** The agent asked the user before it first called this tool; `true` means before any tool that changes something. */
  asks_before: z.union([z.string(), z.literal(true)]),
  /** Source paths, or parts of them, that a tool returned. */
  retrieves: oneOrMany,
  cites: oneOrMany,
  contains: text,
  contains_any: z.array(text).min(1),
  not_contains: text,
  starts_with: text,
  equals: text,
  matches: z.string(),
  number: z.union([z.number(), z.object({ value: z.number(), tolerance: z.number().min(0).optional() })]),
  /** A JSON Schema, or `true` for any JSON. */
  json: z.union([z.literal(true), z.record(z.string(), z.unknown())]),
  file: z.object({
    path: z.string(),
    exists: z.boolean().optional(),
    contains: text.optional(),
    not_contains: text.optional(),
    equals: text.optional(),
  }),
  max_calls: z.number().int().min(0),
  max_tokens: z.number().int().min(1),
  judge: z.string().min(1),
};

export type CheckKind = keyof typeof checkValueSchemas;
export type CheckValue<K extends CheckKind> = z.infer<(typeof checkValueSchemas)[K]>;
export type Check = { [K in CheckKind]: Record<K, CheckValue<K>> }[CheckKind];

export const checkSchema = z
  .strictObject(checkValueSchemas)
  .partial()
  .refine((check) => Object.keys(check).length === 1, 'A check has exactly one key, such as “contains” or “calls”')
  .transform((check) => check as Check);

export const caseSchema = z.object({
  id: text,
  input: z.union([text, z.array(text).min(1)]),
  when: parameterValuesSchema.optional(),
  expect: z.array(checkSchema).default([]),
  /** Replies to the agent's questions, in order. */
  answers: z.array(text).optional(),
  /** Tools whose calls are approved. Every other approval is declined. */
  approve: z.array(z.string()).optional(),
  /** Present on a case that a model wrote, with the passage it was written from. */
  generated: z.object({ model: z.string(), source: z.string(), passage: z.string() }).optional(),
});

export const DEFAULT_THRESHOLD = 0.8;

export type Case = z.infer<typeof caseSchema>;

export interface Suite {
  threshold: number;
  cases: Case[];
  /** The JSON Lines file that holds the cases, when they are not inline. */
  casesFile?: string;
}

export function turnsOf(testCase: Case): string[] {
  return Array.isArray(testCase.input) ? testCase.input : [testCase.input];
}
