import type { z } from 'zod';
import { StudioError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json.ts';
import type { Field } from '#shared/workspace/edits.ts';
import type { ObjectRef } from '#shared/workspace/ids.ts';
import { OBJECT_KINDS } from '#shared/workspace/object-kinds.ts';
import { STORAGE } from '../kinds/kinds.ts';
import { plainValue } from '../read/plain-values.ts';
import { inlineSuiteSchema, suiteFrom } from '../read/suite-file.ts';
import { carryOver } from './carry-over.ts';
import type { FieldSlot } from './field-slot.ts';
import { settingsOf } from './settings-block.ts';
import { patchSuite, setCases, suiteSource } from './suite-edits.ts';
import type { Transaction } from './transaction.ts';

function normaliser(schema: z.ZodType, field: Field): FieldSlot['normalise'] {
  return (value) => schema.safeParse(plainValue(value ?? undefined, [field])).data ?? value;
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
  const schema: z.ZodObject = OBJECT_KINDS[ref.kind].schema;
  const fieldSchema = schema.shape[field] as z.ZodType | undefined;
  if (!fieldSchema) throw new StudioError('invalid', `No ${ref.kind} has a field “${field}”.`);
  const { source, update } = settingsOf(tx, ref);
  const seen = source.as(schema)[field];
  const normalise = normaliser(fieldSchema, field);
  // Where a name may be left out, the id stands in for it.
  const fallback = field === 'name' && fieldSchema.safeParse(undefined).success ? ref.id : undefined;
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
  const textSlot = STORAGE[ref.kind].texts[field];
  if (textSlot) return textSlot(tx, ref.id);
  return field === 'threshold' || field === 'cases' ? suiteSlot(tx, ref, field) : settingSlot(tx, ref, field);
}
