import { z } from 'zod';
import { idSchema } from '../workspace/ids.ts';
import type { ToolDefinition } from '../workspace/tools.ts';
import type { SecretState } from './reach.ts';

export const toolImportSchema = z.object({
  format: z.enum(['tools', 'openapi', 'mcp']),
  /** The file's name, for messages and as the new bundle's name. */
  name: z.string(),
  /** Joins this bundle, which is created if need be. Default: a new one. */
  bundle: idSchema.optional(),
  /** The tools to take, by name. Default: all. */
  only: z.array(z.string()).optional(),
  /** Replaces an OpenAPI document's own server address. */
  server: z.string().optional(),
  /** Default: UTF-8, or what a byte-order mark says. */
  encoding: z.string().optional(),
  dryRun: z.boolean().optional(),
});

export type ToolImport = z.infer<typeof toolImportSchema>;

export interface ToolImportReport {
  bundle: string;
  /** Each as it stands in bundle.yaml. */
  tools: ToolDefinition[];
  /** How many the bundle had already. */
  toolsBefore: number;
  skipped: { item: string; reason: string }[];
  /** `moved`: the file held its value, which does not go into the workspace. */
  secrets: (SecretState & { moved: boolean })[];
  warnings: string[];
}

/** What OpenAI accepts in one request. */
const MAX_TOOLS = 128;

export function toolCountWarning(count: number): string[] {
  if (count <= MAX_TOOLS) return [];
  return [`Many models take at most ${MAX_TOOLS} tools at once. Choose fewer, or split them between bundles.`];
}
