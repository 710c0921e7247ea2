import { z } from 'zod';
import { recordingsPath } from '../data-paths.ts';
import { behaviour, bind, overrides, seconds, secretOrTextSchema, secretsOrTexts, toolName } from '../fields.ts';
import type { KindEntry } from './kind.ts';

const schema = behaviour.extend({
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
  /** No call depends on an earlier one, so all threads and trials may share one connection. */
  stateless: z.boolean().optional(),
  timeout: seconds,
  overrides,
  bind,
});

export const mcp = {
  schema,
  tools: ({ only, overrides = {} }) => (only ?? Object.keys(overrides)).map((name) => ({ name, effect: 'external' })),
  data: ({ name }) => [recordingsPath(name)],
  uses: () => [],
  binds: 'argument',
  isGroup: true,
  reachesOutside: true,
  discoversTools: true,
  authorSetsEffect: true,
  isStandIn: false,
} satisfies KindEntry<typeof schema>;
