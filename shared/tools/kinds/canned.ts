import { z } from 'zod';
import { behaviour, bind, jsonObject, toolName } from '../fields.ts';
import type { KindEntry } from './kind.ts';

const schema = behaviour.extend({ kind: z.literal('canned'), name: toolName, input: jsonObject.optional(), bind });

export const canned = {
  schema,
  tools: ({ name }) => [{ name }],
  data: () => [],
  uses: () => [],
  binds: 'argument',
  isGroup: false,
  reachesOutside: false,
  discoversTools: false,
  authorSetsEffect: true,
  isStandIn: true,
} satisfies KindEntry<typeof schema>;
