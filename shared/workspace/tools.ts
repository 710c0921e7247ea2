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
  z.object({
    secret: z.string().min(1),
    prefix: z.string().optional(),
    /** While it has no value, the header or variable is left out instead of failing the call. */
    optional: z.boolean().optional(),
  }),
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
  /** What an outside effect answers while it is simulated. */
  simulated: z.unknown().optional(),
});

/** For kinds that give several tools: behaviour by tool name. */
const overrides = z.record(z.string(), behaviour).optional();
const filter = z.record(z.string(), parameterValueSchema).optional();
const secretsOrTexts = z.record(z.string(), secretOrTextSchema).optional();
const seconds = z.number().positive().max(86_400).optional();

export const HTTP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD'] as const;

/** Marks a request as starting work that ends later. In its URLs `{field}` comes from the first response. */
const jobSchema = z.object({
  /** Where to ask how it is going. Default: the first response's Location header. */
  url: z.string().optional(),
  /** The field that holds the state, with dots for nesting. Default: `status`. */
  status: z.string().optional(),
  done: z.array(parameterValueSchema).optional(),
  failed: z.array(parameterValueSchema).optional(),
  /** Seconds between two polls. */
  every: seconds,
  /** Seconds after which the run stops waiting. */
  timeout: seconds,
  cancel: z.object({ method: z.enum(HTTP_METHODS).default('DELETE'), url: z.string() }).optional(),
});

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
    /** Stands in for front matter, by path inside the folder: a PDF has none. */
    labels: z.record(z.string(), z.record(z.string(), parameterValueSchema)).optional(),
    /** `connection/model`; adds semantic search. */
    embedding: z.string().optional(),
  }),
  behaviour.extend({
    kind: z.literal('table'),
    name: toolName,
    file: z.string(),
    sheet: z.string().optional(),
    /** For a CSV file whose encoding is detected wrongly. */
    encoding: z.string().optional(),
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
    method: z.enum(HTTP_METHODS).default('GET'),
    /** `{argument}` is filled in. */
    url: z.string(),
    hosts: z.array(z.string()).optional(),
    headers: secretsOrTexts,
    /** Added to every request's query. */
    query: secretsOrTexts,
    input: jsonObject.optional(),
    /** Where an argument goes. Default: the query for GET, HEAD and DELETE, otherwise a field of the body. */
    send: z.record(z.string(), z.enum(['query', 'header', 'field', 'body'])).optional(),
    format: z.enum(['json', 'form']).optional(),
    timeout: seconds,
    job: jobSchema.optional(),
  }),
  behaviour.extend({
    kind: z.literal('mcp'),
    name: toolName,
    command: z.string().optional(),
    args: z.array(secretOrTextSchema).optional(),
    env: secretsOrTexts,
    url: z.string().optional(),
    headers: secretsOrTexts,
    query: secretsOrTexts,
    /** The server's tools to offer. Default: all. */
    only: z.array(z.string()).optional(),
    timeout: seconds,
    overrides,
  }),
  behaviour.extend({
    kind: z.literal('script'),
    name: toolName,
    code: z.string(),
    input: jsonObject.optional(),
    timeout: seconds,
  }),
]);

export type Effect = z.infer<typeof effectSchema>;
export type Policy = z.infer<typeof policySchema>;
export type Behaviour = z.infer<typeof behaviour>;
export type SecretOrText = z.infer<typeof secretOrTextSchema>;
export type Reply = z.infer<typeof replySchema>;
export type ToolDefinition = z.infer<typeof toolSchema>;
export type ToolKind = ToolDefinition['kind'];
export type ToolOfKind<K extends ToolKind> = Extract<ToolDefinition, { kind: K }>;

export const FILE_TOOL_NAMES = ['list_files', 'grep_files', 'read_file', 'write_file', 'edit_file'] as const;

/** The names a definition gives, as far as they are known without starting anything. */
export function declaredToolNames(tool: ToolDefinition): string[] {
  if (tool.kind === 'files') return [...FILE_TOOL_NAMES];
  if (tool.kind === 'mcp') return tool.only ?? Object.keys(tool.overrides ?? {});
  return [tool.name];
}
