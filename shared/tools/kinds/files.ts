import { z } from 'zod';
import { type Contract, object, offset, text } from '../contracts.ts';
import { behaviour, overrides } from '../fields.ts';
import type { KindEntry } from './kind.ts';

export const FILE_TOOL_NAMES = ['list_files', 'grep_files', 'read_file', 'write_file', 'edit_file'] as const;
export type FileToolName = (typeof FILE_TOOL_NAMES)[number];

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

const schema = behaviour.extend({
  kind: z.literal('files'),
  folder: z.string().optional(),
  mount: z.string().optional(),
  overrides,
});

export const files = {
  schema,
  tools: () => FILE_TOOL_NAMES.map((name) => ({ name, ...FILE_CONTRACTS[name] })),
  data: ({ folder }) => (folder === undefined ? [] : [folder]),
  uses: () => [],
  binds: null,
  isGroup: true,
  reachesOutside: false,
  discoversTools: false,
  authorSetsEffect: false,
  isStandIn: false,
} satisfies KindEntry<typeof schema>;
