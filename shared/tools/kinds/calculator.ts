import { z } from 'zod';
import { type Contract, object, text } from '../contracts.ts';
import { behaviour, toolName } from '../fields.ts';
import type { KindEntry } from './kind.ts';

const CONTRACT: Contract = {
  description:
    'Calculates with exact decimals: + - * / ^ %, round(x, places), sum, avg, min, max, abs, floor, ceil, sqrt.',
  input: object({ expression: text('Such as round(1250.50 * 19%, 2). No thousands separators.') }, 'expression'),
  effect: 'read',
  phrase: 'Calculating {expression}',
};

const schema = behaviour.extend({ kind: z.literal('calculator'), name: toolName.default('calculate') });

export const calculator = {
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
