import { type Gate, gatesOf } from '../claims/gates.ts';
import { canMeet } from '../claims/situation.ts';
import { nested, quoted, type Terms } from '../claims/terms.ts';
import { coveredBy } from '../vocabulary/action-kinds.ts';
import type { Comparer } from './comparer.ts';

export const approval: Comparer<Gate> = {
  claimsOf: gatesOf,
  compare(free, gated) {
    if (free.isPreparation && !gated.isPreparation) return undefined;
    const act = gated.act.map((term) => free.act.find((other) => coveredBy(term).has(other)) ?? term);
    const within = (gate: Gate, terms: Terms) => ({ ...gate.situation, terms: [...gate.situation.terms, ...terms] });
    const onlyGated = act.filter((term) => !free.act.includes(term));
    if (!nested(free.act, act) || !canMeet(free.situation, within(gated, onlyGated))) return undefined;
    return {
      kind: 'approval',
      message: `One sentence needs approval for ${quoted(gated.words)}, and the other goes ahead without it.`,
    };
  },
};
