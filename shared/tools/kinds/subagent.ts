import { z } from 'zod';
import { bundleUseSchema } from '../../workspace/uses.ts';
import { type Contract, object, text } from '../contracts.ts';
import { behaviour, jsonObject, toolName } from '../fields.ts';
import type { KindEntry } from './kind.ts';

const CONTRACT: Contract = {
  description: 'Hands a task to a sub-agent and returns its answer.',
  input: object({ task: text('The whole task. The sub-agent sees nothing else of this conversation.') }, 'task'),
  effect: 'read',
};

const schema = behaviour.extend({
  kind: z.literal('subagent'),
  name: toolName,
  prompt: z.string().default(''),
  bundles: z.array(bundleUseSchema).default([]),
  input: jsonObject.optional(),
});

export const subagent = {
  schema,
  tools: ({ name }) => [{ name, ...CONTRACT }],
  data: () => [],
  uses: ({ bundles }) => bundles,
  binds: null,
  isGroup: false,
  reachesOutside: false,
  discoversTools: false,
  authorSetsEffect: true,
  isStandIn: false,
} satisfies KindEntry<typeof schema>;
