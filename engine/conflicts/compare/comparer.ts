import type { Clause } from '../parse/clause.ts';
import type { Situation } from './situation.ts';

export interface Clash {
  kind: string;
  message: string;
  /** One author would mean the narrower rule as an exception, so it counts only between different texts. */
  needsTwoAuthors?: boolean;
}

/** What one comparer takes from a clause. Two claims are compared when one seeks a key that the other is filed under. */
export interface Claim {
  situation: Situation;
  filedUnder: string[];
  seeks: string[];
}

export interface Comparer<C extends Claim> {
  claimsOf(clause: Clause): C[];
  compare(seeker: C, found: C): Clash | undefined;
}
