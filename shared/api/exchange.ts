import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { type BundleImport, EXPORT_FORMATS, type ExportedFile } from '../exchange/bundles.ts';
import { type CasePreview, mappingSchema, readOptionsSchema } from '../exchange/cases.ts';
import { type ObjectRef, objectRefSchema } from '../workspace/ids.ts';
import { action } from './action.ts';
import { sourcingContract } from './sourcing.ts';

/** The files that a screen has sent under one id of its own choosing. */
const uploaded = z.object({ upload: z.string() });
const name = z.string().trim().min(1, 'Give it a name');

/** With no target, the cases go to a new bundle. */
const caseImport = uploaded.extend({
  file: z.string(),
  read: readOptionsSchema,
  mapping: mappingSchema,
  target: objectRefSchema.optional(),
});

export type CaseImportEvent = { share: number } | { imported: number; target: ObjectRef };

export const exchangeContract = {
  /** Appends to the file, so that a large one can travel in pieces. */
  upload: oc.input(uploaded.extend({ file: z.string(), base64: z.string() })).output(type<void>()),
  readText: oc.input(uploaded.extend({ file: z.string() })).output(type<string>()),
  previewCases: oc.input(caseImport).output(type<CasePreview>()),
  /** How far the preview under way has got, from 0 to 1. */
  previewShare: oc.output(type<number>()),
  importCases: oc.input(caseImport).output(type<AsyncIteratorObject<CaseImportEvent>>()),
  importPrompt: action
    .input(z.object({ name, prompt: z.string(), bundles: z.array(z.object({ name, instructions: z.string() })) }))
    .output(type<{ agent: string }>()),
  importBundles: action
    .input(uploaded.extend({ kind: z.enum(['skill', 'bundle']), dryRun: z.boolean(), agent: z.string().optional() }))
    .output(type<BundleImport>()),
  exportFile: oc
    .input(
      z.object({
        target: objectRefSchema,
        release: z.number().int().optional(),
        format: z.enum([...EXPORT_FORMATS.bundle, ...EXPORT_FORMATS.agent]),
      }),
    )
    .output(type<ExportedFile>()),
  sourcing: sourcingContract,
};
