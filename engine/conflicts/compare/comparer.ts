import type { Claim } from '../claims/claim.ts';
import type { Clause } from '../parse/clause.ts';

export interface Clash {
  kind: string;
  message: string;
  /** One author would mean the narrower rule as an exception, so it counts only between different texts. */
  needsTwoAuthors?: boolean;
}

export interface Comparer<C extends Claim> {
  claimsOf(clause: Clause): C[];
  compare(seeker: C, found: C): Clash | undefined;
}
