import { z } from 'zod';
import { type Contract, object } from '../contracts.ts';
import { behaviour, toolName } from '../fields.ts';
import type { KindEntry } from './kind.ts';

const CONTRACT: Contract = {
  description: 'Asks the user a question and waits for the answer.',
  input: object(
    {
      question: { type: 'string', minLength: 1 },
      options: { type: 'array', items: { type: 'string' }, description: 'Answers to choose from, if there are few.' },
    },
    'question',
  ),
  effect: 'read',
};

const schema = behaviour.extend({ kind: z.literal('ask'), name: toolName.default('ask_user') });

export const ask = {
  schema,
  tools: ({ name }) => [{ name, ...CONTRACT }],
  data: () => [],
  uses: () => [],
  binds: null,
  isGroup: false,
  reachesOutside: false,
  discoversTools: false,
  authorSetsEffect: false,
  isStandIn: false,
} satisfies KindEntry<typeof schema>;
