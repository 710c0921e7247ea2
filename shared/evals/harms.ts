import { listAll, plural } from '../format.ts';
import type { Broken, Cell, SuiteResult } from './measurements.ts';

export const ALPHA = 0.05;
/** A drop smaller than this blocks nothing. */
export const MATERIAL_DROP = 0.1;
/** A drop this large keeps the gate open even when it is significant only before correction. */
export const SUSPECT_DROP = 0.2;
/** Fewer broken cases than this are taken for luck. */
export const LEAST_BROKEN = 3;

type Finding = Pick<Cell, 'finding' | 'effect'>;

export function isBlockingHarm({ finding, effect }: Finding): boolean {
  return finding === 'harms' && effect !== null && effect <= -MATERIAL_DROP;
}

/** Broken cases hold the gate whatever the statistics say. */
export function hasCostlyBreaks({ broken }: Pick<Cell, 'broken'>): boolean {
  return broken !== undefined && broken.net >= MATERIAL_DROP - 1e-9;
}

function isSuspectDrop({ finding, effect, p, unspecific }: Finding & Pick<Cell, 'p' | 'unspecific'>): boolean {
  return finding === 'unclear' && !unspecific && effect !== null && effect <= -SUSPECT_DROP && p !== null && p <= ALPHA;
}

/** It does not fail the gate, but holds it open. */
export function isSuspectedHarm(cell: Finding & Pick<Cell, 'p' | 'unspecific' | 'broken'>): boolean {
  return !isBlockingHarm(cell) && (hasCostlyBreaks(cell) || isSuspectDrop(cell));
}

/** “Leaving out Search repairs these 6 cases, and nothing else does.” */
export function describeRepairs(
  removed: string,
  { cases, alsoBy }: Broken,
  names: Record<string, string>,
  suite?: string,
): string {
  const who = [removed, ...(alsoBy ? [alsoBy] : [])].map((id) => names[id] ?? id).join(' or ');
  const where = suite === undefined ? '' : ` of ${names[suite] ?? suite}`;
  return `Leaving out ${who} repairs these ${plural(cases.length, 'case')}${where}, and nothing else does.`;
}

/** “3 errored trials and 1 unsure verdict”, or nothing. */
export function describeMissing({
  errors,
  unscored,
  unsure,
}: Pick<SuiteResult, 'errors' | 'unscored' | 'unsure'>): string {
  const counts = [
    errors > 0 && plural(errors, 'errored trial'),
    unscored > 0 && plural(unscored, 'unscored trial'),
    unsure > 0 && plural(unsure, 'unsure verdict'),
  ];
  return listAll(counts.filter((count) => count !== false));
}
