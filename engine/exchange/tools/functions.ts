import { StudioError } from '#shared/errors.ts';
import { canonicalJson, isJsonObject, type JsonObject, objectIn } from '#shared/json.ts';
import { jsonOrText } from '#shared/tools/exact-json.ts';
import { standardSchema } from '#shared/tools/schema.ts';
import type { ToolOfKind } from '#shared/workspace/tools.ts';
import { type Draft, textIn } from './draft.ts';
import { jsonValues } from './json-values.ts';

/** Where requests, data sets and SDKs keep definitions: OpenAI, Berkeley, Gemini, Bedrock and MCP. */
const CONTAINERS = [
  'tools',
  'functions',
  'function',
  'function_declarations',
  'functionDeclarations',
  'toolConfig',
  'toolSpec',
  'result',
  'body',
];
const SCHEMA_KEYS = ['parameters', 'input_schema', 'inputSchema', 'parametersJsonSchema'];

function candidates(value: unknown): unknown[] {
  if (Array.isArray(value)) return value.flatMap(candidates);
  if (!isJsonObject(value) || SCHEMA_KEYS.some((key) => key in value)) return [value];
  // Data sets often hold the list as a string of JSON.
  const inner = CONTAINERS.map((key) => value[key]).map((item) => (typeof item === 'string' ? jsonOrText(item) : item));
  const containers = inner.filter((item) => typeof item === 'object' && item !== null);
  return containers.length > 0 ? containers.flatMap(candidates) : [value];
}

function inputOf(definition: JsonObject): JsonObject | undefined {
  const found =
    SCHEMA_KEYS.map((key) => definition[key]).find((schema) => schema !== undefined && schema !== null) ?? {};
  const written = typeof found === 'string' ? jsonOrText(found) : (objectIn(found).json ?? found);
  if (!isJsonObject(written)) return undefined;
  const values = Object.values(written);
  const isFieldMap = values.length > 0 && values.every((field) => typeof objectIn(field).type === 'string');
  const schema = standardSchema(isFieldMap ? { properties: written } : written);
  return (schema.type ?? 'object') === 'object' ? { type: 'object', properties: {}, ...schema } : undefined;
}

function toTool(candidate: unknown): ToolOfKind<'canned'> | string {
  const definition = objectIn(candidate);
  const [name, type] = [textIn(definition.name), textIn(definition.type)];
  const hasSchema = SCHEMA_KEYS.some((key) => key in definition);
  if (type && type !== 'function' && !hasSchema) return `It is a tool of type “${type}”, not a function.`;
  if (!name) return 'It is not a function definition: it has no name.';
  if (!hasSchema && !type && Object.keys(definition).some((key) => !['name', 'description', 'strict'].includes(key))) {
    return 'It is not a function definition: it has no parameters.';
  }
  const input = inputOf(definition);
  if (!input) return 'Its parameters are not the JSON Schema of an object.';
  const description = typeof definition.description === 'string' ? definition.description : undefined;
  return { name, kind: 'canned', description, input };
}

/** Function definitions, in JSON or JSON Lines, as canned tools. */
export function readFunctions(text: string, name: string): Draft {
  const tools = new Map<string, ToolOfKind<'canned'>>();
  const skipped: Draft['skipped'] = [];
  const values = jsonValues(text, name);
  for (const { line, value } of values) {
    if (value === undefined) {
      skipped.push({ item: `line ${line}`, reason: 'It is not valid JSON.' });
      continue;
    }
    for (const [index, candidate] of candidates(value).entries()) {
      const where = values.length > 1 ? `line ${line}` : `item ${index + 1}`;
      const tool = toTool(candidate);
      if (typeof tool === 'string') skipped.push({ item: where, reason: tool });
      else if (!tools.has(tool.name)) tools.set(tool.name, tool);
      else if (canonicalJson(tools.get(tool.name)) !== canonicalJson(tool)) {
        skipped.push({ item: `${tool.name} (${where})`, reason: 'An earlier, different definition has this name.' });
      }
    }
  }
  if (tools.size > 0) return { tools: [...tools.values()], skipped };
  const first = skipped[0] ? ` See ${skipped[0].item}: ${skipped[0].reason}` : '';
  throw new StudioError('invalid', `${name} holds no function definitions.${first}`);
}
