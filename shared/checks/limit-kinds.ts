import { z } from 'zod';
import { plural } from '../format.ts';
import { tokensOf, totalsOf } from '../runs/totals.ts';
import { defineCheck, noReferences } from './kind.ts';

const group = 'Limits';

export const LIMIT_KINDS = {
  max_calls: defineCheck({
    schema: z.number().int().min(0),
    label: 'At most … calls',
    group,
    blank: NaN,
    mayAskJudge: false,
    describe: (limit) => `At most ${plural(limit, 'tool call')}`,
    references: noReferences,
    test(limit, { events }) {
      const { toolCalls } = totalsOf(events);
      return toolCalls <= limit ? null : `It made ${plural(toolCalls, 'tool call')}.`;
    },
  }),
  max_tokens: defineCheck({
    schema: z.number().int().min(1),
    label: 'At most … tokens',
    group,
    blank: NaN,
    mayAskJudge: false,
    describe: (limit) => `At most ${plural(limit, 'token')}`,
    references: noReferences,
    test(limit, { events }) {
      const tokens = tokensOf(totalsOf(events).usage);
      if (tokens === null) return { unscored: 'The provider did not report how many tokens were used.' };
      return tokens <= limit ? null : `It used ${plural(tokens, 'token')}.`;
    },
  }),
};
