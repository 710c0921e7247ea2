import type { Situation } from './situation.ts';

/** What one comparer takes from a clause. Two claims are compared when one seeks a key that the other is filed under. */
export interface Claim {
  situation: Situation;
  filedUnder: string[];
  seeks: string[];
}
