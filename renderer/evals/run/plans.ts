import type { Plan } from '#shared/evals/measurements.ts';

export const PLAN_WORDS: Record<Plan, { label: string; hint: string }> = {
  quick: {
    label: 'Quick',
    hint: 'Leaves each bundle out on the failing cases only, then confirms the likeliest harms on fresh trials.',
  },
  full: {
    label: 'Full',
    hint: 'Runs every suite with each bundle left out. Fills the whole matrix, at the highest cost.',
  },
  baseline: {
    label: 'Baseline',
    hint: 'Runs the whole config only. Gives scores but no effects, and cannot be released.',
  },
  pairs: {
    label: 'Pairs',
    hint: 'Leaves bundles out in combinations, to find two that do the same harm and so hide each other.',
  },
};
