import { z } from 'zod';
import { listAll } from '../format.ts';
import { PARAMETER_NAME, parameterValueSchema } from '../workspace/parameters.ts';
import { bundleUseSchema } from '../workspace/uses.ts';
import { conditionSchema } from './conditions.ts';

export const DEFAULT_ROUNDS = 3;
export const DEFAULT_PARALLEL = 4;
export const DEFAULT_ITEM = 'item';
export const MOST_ITEMS = 1000;

export const nameSchema = z
  .string()
  .max(100)
  .regex(PARAMETER_NAME, 'A name is letters, digits, hyphens and underscores, and starts with a letter');

const byName = z.record(z.string(), z.unknown());
const bundles = z.array(bundleUseSchema).optional();
/** What becomes of the run when a person declines, the rounds run out or no event comes. Default: it stops. */
const otherwise = z.enum(['stop', 'continue']).optional();
const steps: z.ZodType<Step[]> = z.lazy(() => z.array(stepSchema));
/** A bare number is read so that a finding can ask for its unit. */
const duration = z.union([z.string(), z.number()]).optional();

const common = {
  id: nameSchema,
  /** What an audience is told while the step is at work. */
  title: z.string().optional(),
};

const ask = z.object({
  ask: z.string(),
  type: z.enum(['text', 'number', 'boolean']).optional(),
  options: z.array(parameterValueSchema).optional(),
});
const agent = z.object({ agent: z.string(), message: z.string(), bundles, output: byName.optional() });
const tool = z.object({ tool: z.string(), with: byName.optional(), bundles, otherwise });
const approve = z.object({ approve: z.string(), show: z.string().optional(), otherwise });
const branch = z.object({ if: conditionSchema, then: steps, else: steps.optional() });
const repeat = z.object({
  repeat: steps,
  until: conditionSchema,
  limit: z.number().int().min(1).max(100).optional(),
  otherwise,
});
const each = z.object({
  for_each: z.union([z.string(), z.array(z.unknown())]),
  as: nameSchema.optional(),
  parallel: z.number().int().min(1).max(32).optional(),
  steps,
  /** What each item adds to the output. Default: the output of its last step. */
  collect: z.union([z.string(), byName]).optional(),
});
const wait = z.object({
  wait: z.strictObject({ for: duration, until: z.string().optional(), event: z.string().optional() }),
  otherwise,
});

/** A step is of the kind whose key it has. */
const KINDS = { ask, agent, tool, approve, if: branch, repeat, for_each: each, wait };

type Common = { id: string; title?: string };
type Condition = z.infer<typeof conditionSchema>;
type Otherwise = { otherwise?: 'stop' | 'continue' };

/** The kinds that hold steps are written out, because a type cannot be inferred from itself. */
export interface StepsByKind {
  ask: Common & z.infer<typeof ask>;
  agent: Common & z.infer<typeof agent>;
  tool: Common & z.infer<typeof tool>;
  approve: Common & z.infer<typeof approve>;
  if: Common & { if: Condition; then: Step[]; else?: Step[] };
  repeat: Common & Otherwise & { repeat: Step[]; until: Condition; limit?: number };
  for_each: Common & {
    for_each: string | unknown[];
    as?: string;
    parallel?: number;
    steps: Step[];
    collect?: string | Record<string, unknown>;
  };
  wait: Common & z.infer<typeof wait>;
}

export type StepKind = keyof StepsByKind;
export type Step = StepsByKind[StepKind];

export const STEP_KINDS = Object.keys(KINDS) as StepKind[];

function requireOneKind(step: Record<string, unknown>, context: z.RefinementCtx): void {
  const fault = (message: string, ...path: string[]) => context.addIssue({ code: 'custom', message, path });
  const [kind, ...others] = STEP_KINDS.filter((key) => step[key] !== undefined);
  if (!kind) return fault(`A step needs one of ${STEP_KINDS.join(', ')}`);
  if (others.length > 0) return fault(`A step does one thing, and this has ${listAll([kind, ...others])}`);
  const own: Record<string, z.ZodType> = { ...common, ...KINDS[kind].shape };
  for (const key of Object.keys({ ...own, ...step })) {
    if (!own[key]) fault(`A step with “${kind}” has no such key`, key);
    else if (step[key] === undefined && !own[key].safeParse(undefined).success)
      fault(`A step with “${kind}” needs it`, key);
  }
}

/** One object with the keys of every kind, because a union could not say which key is wrong. */
export const stepSchema = z
  .object({
    ...common,
    ...Object.fromEntries(Object.values(KINDS).flatMap((kind) => Object.entries(kind.partial().shape))),
  })
  .superRefine(requireOneKind) as unknown as z.ZodType<Step>;

export function stepKind(step: Step): StepKind {
  return STEP_KINDS.find((kind) => kind in step) ?? 'ask';
}

export const NESTED_KEYS = ['then', 'else', 'repeat', 'steps'] as const;
export type NestedKey = (typeof NESTED_KEYS)[number];

/** The lists of steps that a step holds. */
export function nestedSteps(step: Step): [key: NestedKey, steps: Step[]][] {
  if ('if' in step)
    return [
      ['then', step.then],
      ['else', step.else ?? []],
    ];
  if ('repeat' in step) return [['repeat', step.repeat]];
  return 'for_each' in step ? [['steps', step.steps]] : [];
}

/** In the order of the file. */
export function everyStep(list: readonly Step[]): Step[] {
  return list.flatMap((step) => [step, ...nestedSteps(step).flatMap(([, inner]) => everyStep(inner))]);
}

/** The step whose output is that of a whole list: an approval or a pause at the end does not replace the work. */
export function productStep(list: readonly Step[]): Step | undefined {
  const produces = (step: Step): boolean =>
    'if' in step
      ? [...step.then, ...(step.else ?? [])].some(produces)
      : !('approve' in step || ('wait' in step && step.wait.event === undefined));
  return list.findLast(produces) ?? list.at(-1);
}

/** The steps whose output is that of this one: itself, and each branch or loop that ends with it. */
export function stepsGiving(list: readonly Step[], id: string): Step[] {
  const gives = (step?: Step): boolean =>
    step !== undefined &&
    (step.id === id ||
      (!('collect' in step && step.collect) && nestedSteps(step).some(([, inner]) => gives(productStep(inner)))));
  return everyStep(list).filter(gives);
}

/** `mail/send` is the tool `send` of the bundle `mail`. */
export function splitToolRef(ref: string): { bundle: string; name: string } {
  const [bundle = '', ...name] = ref.split('/');
  return { bundle, name: name.join('/') };
}

export function stepTitle({ id, title }: Common): string {
  const words = id.replace(/[-_]+/g, ' ');
  return title?.trim() || words.charAt(0).toUpperCase() + words.slice(1);
}
