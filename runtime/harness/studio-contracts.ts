import { LOAD_BUNDLE_TOOL } from '#shared/config/compose.ts';
import type { JsonObject } from '#shared/json.ts';
import type { ToolDescription } from '#shared/tools/describe.ts';

export const READ_REFERENCE_TOOL = 'read_reference';
export const READ_ARTIFACT_TOOL = 'read_artifact';
export const SEARCH_ARTIFACT_TOOL = 'search_artifact';
export const STUDIO_TOOL_NAMES = [
  LOAD_BUNDLE_TOOL,
  READ_REFERENCE_TOOL,
  READ_ARTIFACT_TOOL,
  SEARCH_ARTIFACT_TOOL,
] as const;

export type StudioToolName = (typeof STUDIO_TOOL_NAMES)[number];

const text = (description: string) => ({ type: 'string', description });
const offset = { type: 'integer', minimum: 0, description: 'The character to start at. Default: 0.' };
const artifactId = text('The id of the artifact. Its first 8 characters are enough.');

function contract(description: string, phrase: string, properties: JsonObject, required: string[]) {
  return { description, phrase, input: { type: 'object', properties, required } };
}

const CONTRACTS = {
  [LOAD_BUNDLE_TOOL]: contract(
    'Loads one of the listed capabilities: returns its instructions and adds its tools.',
    'Getting ready for {id}',
    { id: text('An id from the list of capabilities.') },
    ['id'],
  ),
  [READ_REFERENCE_TOOL]: contract(
    'Reads a reference file. Use it when you need that detail.',
    'Reading {path}',
    { path: text('The path of the reference file.'), offset },
    ['path'],
  ),
  [READ_ARTIFACT_TOOL]: contract(
    'Reads one page of an artifact: a long result or an attached file.',
    'Reading further',
    { id: artifactId, offset },
    ['id'],
  ),
  [SEARCH_ARTIFACT_TOOL]: contract(
    'Finds a piece of text in an artifact, ignoring case. Returns each match with its offset.',
    'Looking for {text}',
    { id: artifactId, text: { ...text('The exact text to find.'), minLength: 1 }, offset },
    ['id', 'text'],
  ),
};

/** One of the studio's own tools. `more` is added to its description. */
export function studioContract(name: StudioToolName, more = ''): ToolDescription {
  const { description, ...rest } = CONTRACTS[name];
  return { name, description: `${description} ${more}`.trim(), ...rest, effect: 'read', policy: 'allow' };
}

/** A tool as the model is shown it, for counting tokens. */
export function schemaText(name: string, { description, input }: ToolDescription): string {
  return JSON.stringify({ name, description, parameters: input });
}
