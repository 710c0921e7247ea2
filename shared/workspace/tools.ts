import { z } from 'zod';
import { parameterValueSchema } from './parameters.ts';
import { bundleUseSchema } from './uses.ts';

const jsonObject = z.record(z.string(), z.unknown());
const toolName = z.string().min(1);

export const effectSchema = z.enum(['read', 'write', 'external']);
export const policySchema = z.enum(['allow', 'ask', 'deny']);

/** A credential is named here; its value lives with the user. */
export const secretOrTextSchema = z.union([
  z.string(),
  z.object({ secret: z.string().min(1), prefix: z.string().optional() }),
]);

/** The first reply whose `when` is a subset of the arguments wins. `error` injects a failure. */
export const replySchema = z.object({
  when: jsonObject.optional(),
  result: z.unknown().optional(),
  error: z.string().optional(),
});

const behaviour = z.object({
  description: z.string().optional(),
  effect: effectSchema.optional(),
  policy: policySchema.optional(),
  /** What an audience reads while the tool runs. `{argument}` is filled in. */
  phrase: z.string().optional(),
  replies: z.array(replySchema).optional(),
});

/** For kinds that give several tools: behaviour by tool name. */
const overrides = z.record(z.string(), behaviour).optional();
const filter = z.record(z.string(), parameterValueSchema).optional();

export const toolSchema = z.discriminatedUnion('kind', [
  behaviour.extend({ kind: z.literal('canned'), name: toolName, input: jsonObject.optional() }),
  behaviour.extend({
    kind: z.literal('files'),
    folder: z.string().optional(),
    mount: z.string().optional(),
    overrides,
  }),
  behaviour.extend({
    kind: z.literal('knowledge'),
    name: toolName,
    folder: z.string(),
    /** Matched against each document's front matter. */
    filter,
    /** `connection/model`; adds semantic search. */
    embedding: z.string().optional(),
  }),
  behaviour.extend({
    kind: z.literal('table'),
    name: toolName,
    file: z.string(),
    sheet: z.string().optional(),
    filter,
  }),
  behaviour.extend({ kind: z.literal('calculator'), name: toolName.default('calculate') }),
  behaviour.extend({ kind: z.literal('ask'), name: toolName.default('ask_user') }),
  behaviour.extend({
    kind: z.literal('subagent'),
    name: toolName,
    prompt: z.string().default(''),
    bundles: z.array(bundleUseSchema).default([]),
    input: jsonObject.optional(),
  }),
  behaviour.extend({
    kind: z.literal('http'),
    name: toolName,
    method: z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD']).default('GET'),
    /** `{argument}` is filled in. */
    url: z.string(),
    hosts: z.array(z.string()).optional(),
    headers: z.record(z.string(), secretOrTextSchema).optional(),
    input: jsonObject.optional(),
  }),
  behaviour.extend({
    kind: z.literal('mcp'),
    name: toolName,
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    env: z.record(z.string(), secretOrTextSchema).optional(),
    url: z.string().optional(),
    headers: z.record(z.string(), secretOrTextSchema).optional(),
    overrides,
  }),
  behaviour.extend({ kind: z.literal('script'), name: toolName, code: z.string(), input: jsonObject.optional() }),
]);

export type Effect = z.infer<typeof effectSchema>;
export type Policy = z.infer<typeof policySchema>;
export type Reply = z.infer<typeof replySchema>;
export type ToolDefinition = z.infer<typeof toolSchema>;
export type ToolKind = ToolDefinition['kind'];
export type ToolOfKind<K extends ToolKind> = Extract<ToolDefinition, { kind: K }>;

export const FILE_TOOL_NAMES = ['list_files', 'grep_files', 'read_file', 'write_file', 'edit_file'] as const;

/** The names a definition gives, as far as they are known without starting anything. */
export function declaredToolNames(tool: ToolDefinition): string[] {
  if (tool.kind === 'files') return [...FILE_TOOL_NAMES];
  if (tool.kind === 'mcp') return Object.keys(tool.overrides ?? {});
  return [tool.name];
}
