import type { JsonObject } from '../json.ts';
import type { Effect, FILE_TOOL_NAMES } from '../workspace/tools.ts';

/** What the model is told of a tool whose author did not say. */
export interface Contract {
  description: string;
  input: JsonObject;
  effect: Effect;
  phrase?: string;
}

export type FileToolName = (typeof FILE_TOOL_NAMES)[number];

function object(properties: JsonObject, ...required: string[]): JsonObject {
  return { type: 'object', properties, ...(required.length > 0 && { required }), additionalProperties: false };
}

const text = (description: string) => ({ type: 'string', description });
const offset = { type: 'integer', minimum: 0, description: 'How many to skip, for the next page.' };
const limit = (maximum: number) => ({ type: 'integer', minimum: 1, maximum });
const path = text('Relative to the file area, such as notes/draft.md.');
const folder = text('A folder or file to keep to. Default: everything.');

export const FILE_CONTRACTS: Record<FileToolName, Contract> = {
  list_files: {
    description: 'Lists the files in the file area, with their sizes.',
    input: object({ path: folder, offset }),
    effect: 'read',
    phrase: 'Looking through the files',
  },
  grep_files: {
    description: 'Finds the lines of files that match a regular expression, ignoring case.',
    input: object({ pattern: { type: 'string', minLength: 1 }, path: folder, offset }, 'pattern'),
    effect: 'read',
    phrase: 'Searching the files for “{pattern}”',
  },
  read_file: {
    description: 'Reads a file. PDF and Word documents come back as text.',
    input: object({ path, offset: { ...offset, description: 'Lines to skip, for the next page.' } }, 'path'),
    effect: 'read',
    phrase: 'Reading {path}',
  },
  write_file: {
    description: 'Creates a file, or replaces one that you have read.',
    input: object({ path, content: { type: 'string' } }, 'path', 'content'),
    effect: 'write',
    phrase: 'Writing {path}',
  },
  edit_file: {
    description: 'Replaces one passage of a file that you have read.',
    input: object(
      {
        path,
        old: { ...text('The exact text to replace. It must occur once.'), minLength: 1 },
        new: text('What to put in its place.'),
        all: { type: 'boolean', description: 'Replace every occurrence.' },
      },
      'path',
      'old',
      'new',
    ),
    effect: 'write',
    phrase: 'Editing {path}',
  },
};

export const KIND_CONTRACTS = {
  knowledge: {
    description: 'Searches the documents and returns the best passages, each with an id to cite.',
    input: object({ query: { ...text('What to look for.'), minLength: 1 }, limit: limit(20), offset }, 'query'),
    effect: 'read',
    phrase: 'Searching for “{query}”',
  },
  table: {
    description: 'Looks up and filters the rows of a table.',
    input: object({
      query: text('Words to find anywhere in a row.'),
      where: {
        type: 'object',
        description: 'Column name to an exact value, or to an object with any of: contains, not, gt, gte, lt, lte.',
        additionalProperties: true,
      },
      columns: { type: 'array', items: { type: 'string' }, description: 'The columns to return. Default: all.' },
      sort_by: text('A column name.'),
      descending: { type: 'boolean' },
      limit: limit(200),
      offset,
    }),
    effect: 'read',
    phrase: 'Looking in the table',
  },
  calculator: {
    description:
      'Calculates with exact decimals: + - * / ^ %, round(x, places), sum, avg, min, max, abs, floor, ceil, sqrt.',
    input: object({ expression: text('Such as round(1250.50 * 19%, 2). No thousands separators.') }, 'expression'),
    effect: 'read',
    phrase: 'Calculating {expression}',
  },
  ask: {
    description: 'Asks the user a question and waits for the answer.',
    input: object(
      {
        question: { type: 'string', minLength: 1 },
        options: { type: 'array', items: { type: 'string' }, description: 'Answers to choose from, if there are few.' },
      },
      'question',
    ),
    effect: 'read',
  },
  subagent: {
    description: 'Hands a task to a sub-agent and returns its answer.',
    input: object({ task: text('The whole task. The sub-agent sees nothing else of this conversation.') }, 'task'),
    effect: 'read',
  },
} satisfies Record<string, Contract>;

export const JOB_DEFAULTS = {
  status: 'status',
  done: ['done', 'completed', 'complete', 'succeeded', 'success', 'finished'],
  failed: ['failed', 'error', 'cancelled', 'canceled', 'expired'],
  every: 2,
  timeout: 600,
};

/** The time limit of one call, unless the author sets another. */
export const SECONDS = { script: 5, http: 30, mcp: 60 };
