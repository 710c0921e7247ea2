import { z } from 'zod';
import { behaviour, jsonObject, seconds, toolName } from '../fields.ts';
import type { KindEntry } from './kind.ts';

const schema = behaviour.extend({
  kind: z.literal('script'),
  name: toolName,
  code: z.string(),
  input: jsonObject.optional(),
  timeout: seconds,
});

export const script = {
  schema,
  tools: ({ name }) => [{ name }],
  data: () => [],
  uses: () => [],
  isGroup: false,
  reachesOutside: false,
  discoversTools: false,
  authorSetsEffect: true,
  isStandIn: false,
} satisfies KindEntry<typeof schema>;
