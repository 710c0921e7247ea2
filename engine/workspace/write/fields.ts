import type { z } from 'zod';
import { StudioError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import { agentFrontMatterSchema } from '#shared/workspace/agent.ts';
import { bundleFileSchema } from '#shared/workspace/bundle.ts';
import type { Field } from '#shared/workspace/edits.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { paths } from '#shared/workspace/paths.ts';
import { parseAgent, splitAgentFile } from '../read/agent-file.ts';
import { plainValue } from '../read/plain-values.ts';
import { inlineSuiteSchema, suiteFrom } from '../read/suite-file.ts';
import { refuseMergeMarkers, withPlainLineEnds } from '../text-file.ts';
import { carryOver } from './carry-over.ts';
import { settingsOf } from './settings-block.ts';
import { patchSuite, setCases, suiteSource } from './suite-edits.ts';
import type { Transaction } from './transaction.ts';

/** One field of one object, wherever in the files it lives. */
interface FieldSlot {
  file: string;
  /** As `load` would give it. */
  current: unknown;
  /** How `load` would give this value back, so that two spellings of one value compare equal. */
  normalise(value: unknown): unknown;
  set(value: unknown): void;
}

function asText(value: unknown): string {
  if (typeof value === 'string' || value === undefined) return withPlainLineEnds(value ?? '');
  throw new StudioError('invalid', 'A prompt or instructions must be text.');
}

function normaliser(schema: z.ZodType, field: Field): FieldSlot['normalise'] {
  return (value) => schema.safeParse(plainValue(value ?? undefined, [field])).data ?? value;
}

function promptSlot(tx: Transaction, id: string): FieldSlot {
  const file = paths.agent(id);
  const text = tx.readText(file) ?? '';
  return {
    file,
    current: parseAgent(id, text).agent.prompt,
    normalise: asText,
    set(value) {
      const { opening, frontMatter, closing } = splitAgentFile(file, text);
      const prompt = asText(value);
      // Without a settings block, a prompt that starts with a rule would be taken for one.
      const head = opening ? `${opening}${frontMatter}${closing.replace(/\n?$/, '\n')}` : '';
      const next = (head || (/^\s*---/.test(prompt) ? '---\n---\n' : '')) + (prompt && `${prompt}\n`);
      refuseMergeMarkers(file, next);
      tx.writeText(file, next);
    },
  };
}

function instructionsSlot(tx: Transaction, id: string): FieldSlot {
  const file = paths.instructions(id);
  return {
    file,
    current: tx.readText(file) ?? '',
    normalise: asText,
    set(value) {
      refuseMergeMarkers(file, asText(value));
      tx.writeText(file, asText(value));
    },
  };
}

function suiteSlot(tx: Transaction, ref: ObjectRef, field: 'threshold' | 'cases'): FieldSlot {
  const source = suiteSource(tx, ref);
  const suite = suiteFrom(source, tx.readText);
  return {
    file: (field === 'cases' && suite.casesFile) || source.file,
    current: suite[field],
    normalise: normaliser(inlineSuiteSchema.shape[field], field),
    set(value) {
      if (field === 'threshold') return patchSuite(tx, source, { threshold: value });
      if (value !== undefined && !Array.isArray(value)) throw new StudioError('invalid', 'The cases must be a list.');
      setCases(tx, ref, source, plainValue(value ?? [], [field]) as unknown[]);
    },
  };
}

function settingSlot(tx: Transaction, ref: ObjectRef, field: Field): FieldSlot {
  const schema: z.ZodObject = ref.kind === 'agent' ? agentFrontMatterSchema : bundleFileSchema;
  const fieldSchema = schema.shape[field] as z.ZodType | undefined;
  if (!fieldSchema) throw new StudioError('invalid', `No ${ref.kind} has a field “${field}”.`);
  const { source, update } = settingsOf(tx, ref);
  const seen = source.as(schema)[field];
  const normalise = normaliser(fieldSchema, field);
  const fallback = field === 'name' && ref.kind === 'agent' ? ref.id : undefined;
  return {
    file: source.file,
    current: fallback ? seen || fallback : seen,
    normalise: (value) => (fallback ? normalise(value) || fallback : normalise(value)),
    set(value) {
      const written = carryOver((source.value as JsonObject)[field], seen, plainValue(value, [field]), field);
      update({ [field]: written }).as(schema);
    },
  };
}

export function fieldSlot(tx: Transaction, ref: ObjectRef, field: Field): FieldSlot {
  if (field === 'prompt' && ref.kind === 'agent') return promptSlot(tx, ref.id);
  if (field === 'instructions' && ref.kind === 'bundle') return instructionsSlot(tx, ref.id);
  return field === 'threshold' || field === 'cases' ? suiteSlot(tx, ref, field) : settingSlot(tx, ref, field);
}
