import { z } from 'zod';
import { type Contract, limit, object, offset, text } from '../contracts.ts';
import { behaviour, bind, filter, toolName } from '../fields.ts';
import type { KindEntry } from './kind.ts';

const CONTRACT: Contract = {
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
};

const schema = behaviour.extend({
  kind: z.literal('table'),
  name: toolName,
  file: z.string(),
  sheet: z.string().optional(),
  /** For a CSV file that is not UTF-8 and has no byte-order mark. */
  encoding: z.string().optional(),
  filter,
  bind,
});

export const table = {
  schema,
  tools: ({ name }) => [{ name, ...CONTRACT }],
  data: ({ file }) => [file],
  uses: () => [],
  binds: 'column',
  isGroup: false,
  reachesOutside: false,
  discoversTools: false,
  authorSetsEffect: false,
  isStandIn: false,
} satisfies KindEntry<typeof schema>;
