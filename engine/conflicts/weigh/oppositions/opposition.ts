import { quoted } from '../../claims/terms.ts';
import type { Term } from '../gist.ts';

/** Signs that hold, by name. */
export type Signs = Record<string, boolean>;

/** Two clauses pull opposite ways. Whether they are about the same thing is still to be weighed. */
export interface Opposition {
  family: 'setting' | 'amount' | 'consent' | 'effort' | 'ban' | 'order' | 'value';
  kind: string;
  message: () => string;
  /** The words that are opposed, which are no part of the topic. */
  cues: Term[];
  signs: Signs;
}

export function said(terms: Term[]): string {
  return quoted([...new Map(terms.map(({ word }) => [word.written, word])).values()]);
}
