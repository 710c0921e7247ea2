import { APPROVALS } from './approvals.ts';
import { CONTRACTIONS, FORCES, STRENGTHS } from './forces.ts';
import { LINKS } from './links.ts';
import { SETTINGS } from './settings.ts';
import { PHRASAL_VERBS } from './verbs.ts';

/** Many ways to say one thing, rewritten in this order to the one that the grammar knows. */
export const IDIOMS = [...CONTRACTIONS, ...FORCES, ...STRENGTHS, ...PHRASAL_VERBS, ...LINKS, ...APPROVALS, ...SETTINGS];
